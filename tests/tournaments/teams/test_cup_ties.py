"""A level cup tie has a winner, and a page asks about a result that looks like a slip."""

import pytest

from tests.tournaments.pages import asked, form_with, press
from tests.tournaments.teams.pubs import SOLIHULL, legs, team
from tournaments.models import Player

CARD = [2] * 8
LEVEL = [61] * 4 + [40] * 4


@pytest.fixture
def cup(api):
    teams = list(map(team, ["Lion", "Swan", "Bull", "Crown"]))
    return api.start(teams, format="single-elimination", card=CARD)


def level_card(match):
    (home,), (away,) = match["sides"]
    return legs(match, CARD, {home: LEVEL, away: LEVEL[::-1]})


def reports_of(api, cup, match):
    """The address at which each side's captain sends a report."""
    links = api.get(f"/tournaments/{cup}/team-links")["items"]
    codes = {each["team"]: each["code"] for each in links}
    return [f"/captains/{codes[name]}/fixtures/{match['id']}" for (name,) in match["sides"]]


@pytest.mark.parametrize("winner", [0, 1])
def test_the_winner_goes_through_and_the_score_stays_level(api, cup, winner):
    tie, _other, final = api.matches(cup)
    assert "level at 4–4" in api.put(tie, 422, legs=level_card(tie))["detail"]
    stored = api.put(tie, legs=level_card(tie), winner=winner)
    assert (stored["scores"], stored["winner"]) == ([4, 4], winner)
    assert api.again(final)["sides"][0] == tie["sides"][winner]
    assert sum(row["won"] for row in api.table(cup, "by=player")) == 16


def test_correcting_only_the_winner_reseats_the_next_round(api, cup, visit):
    tie, _other, final = api.matches(cup)
    api.put(tie, legs=level_card(tie), winner=0)
    assert "won the decider" in api.put(tie, 409, scores=[4, 4], winner=1)["detail"]
    api.put(tie, legs=level_card(tie), winner=1, revision=1, reason="Misheard")
    assert api.again(final)["sides"][0] == tie["sides"][1]
    history = api.get(f"/matches/{tie['id']}/history")["items"]
    assert [each["winner"] for each in history] == [0, 1]
    page = visit("nobody").get(f"/matches/{tie['id']}/").text
    assert f"4–4 ({tie['sides'][1][0]} won the decider)" in page
    assert "4–4 (the home team won the decider)" in page


def test_a_level_final_has_a_champion(api, cup):
    for match in api.matches(cup):
        last = api.put(match, scores=[4, 4], winner=1)
    assert api.status(cup) == "finished"
    assert [api.table(cup)[0]["name"]] == last["sides"][1]


@pytest.mark.parametrize(
    "result",
    [{"scores": [5, 3]}, {"forfeit": [0, 1]}, {"void": True}, {"scores": [4, 4], "winner": 2}],
)
def test_a_winner_is_refused_unless_it_is_a_side_of_a_level_tie(api, cup, result):
    assert "winner" in api.put(api.matches(cup)[0], 422, **{"winner": 0} | result)["detail"]


@pytest.mark.parametrize("plan", [{"card": CARD}, {"format": "single-elimination"}])
def test_a_league_fixture_or_a_match_of_players_takes_no_winner(api, plan):
    (match,) = api.matches(api.start(**plan))
    assert "only if a knockout" in api.put(match, 422, scores=[4, 4], winner=0)["detail"]


def test_reports_that_differ_in_the_winner_are_a_dispute(api, cup):
    tie = api.matches(cup)[0]
    home, away = reports_of(api, cup, tie)
    api.send("PUT", f"{home}/card", {"legs": level_card(tie), "winner": 0})
    sent = api.send("PUT", f"{away}/card", {"legs": level_card(tie), "winner": 1})
    assert (sent["status"], [each["winner"] for each in sent["cards"]]) == ("disputed", [0, 1])
    agreed = api.send("POST", f"{home}/agreement", {"card": sent["cards"][1]["id"]})
    assert agreed["final"]["winner"] == api.again(tie)["winner"] == 1


def test_a_captain_names_the_winner_on_the_page(api, cup, visit):
    tie = api.matches(cup)[0]
    home, away = (f"{path}/" for path in reports_of(api, cup, tie))
    captain = visit("nobody")
    refused = press(captain.get(home), "Send the report", way="score", score_0=4, score_1=4)
    assert "say which team won the decider" in refused.text
    press(refused, "Send the report", winner=1)
    page = captain.get(away)
    assert f"{tie['sides'][1][0]} won the decider" in page.text
    assert form_with(page, "Send the report").fields["winner"] == "1"
    press(page, "Agree")
    assert api.again(tie)["winner"] == 1


@pytest.mark.parametrize("who", ["scorer", "captain"])
def test_a_page_asks_about_a_bare_score_that_leaves_legs_out(api, visit, who):
    pk = api.start(["Lion", "Swan"], card=SOLIHULL)
    (match,) = api.matches(pk)
    page, button = visit("scorer").get(f"/matches/{match['id']}/"), "Save the result"
    if who == "captain":
        page, button = visit("nobody").get(f"{reports_of(api, pk, match)[0]}/"), "Send the report"
    page = press(page, button, way="score", score_0=3, score_1=2)
    assert asked(page) == ["3–2 accounts for only 5 of the card's 9 legs."]
    assert api.again(match)["status"] == "ready"
    press(page, "Yes, that is right")
    if who == "captain":  # The captain who agrees it has not typed it, and is not asked.
        press(visit("nobody").get(f"{reports_of(api, pk, match)[1]}/"), "Agree")
    assert api.again(match)["scores"] == [3, 2]


def test_a_page_asks_about_one_player_in_every_singles_leg(api, visit):
    (match,) = api.matches(api.start([team("Lion"), team("Swan")], card=[1, 1]))
    (home,), (away,) = match["sides"]
    ids = dict(Player.objects.values_list("name", "pk"))
    typed = {}
    for leg in (1, 2):
        typed[f"leg{leg}"] = "home"
        typed[f"leg{leg}_player_0_0"] = ids[f"{home} {leg}"]
        typed[f"leg{leg}_player_1_0"] = ids[f"{away} 1"]
    page = press(visit("scorer").get(f"/matches/{match['id']}/"), "Save the result", **typed)
    assert asked(page) == [f"{away} 1 plays every singles leg for {away}."]
    press(page, "Yes, that is right")
    assert api.again(match)["scores"] == [2, 0]
