"""The card's form, and the pages of captains, organisers and teams."""

import re
from datetime import timedelta

import pytest

from tests.tournaments.pages import asked, form_with, forms, press
from tests.tournaments.teams.pubs import fixture, play
from tests.tournaments.teams.test_captains import CARD, TEAMS, Night
from tournaments.hall.table_codes import table_codes
from tournaments.models import Match, Player, Tournament


@pytest.fixture
def night(api):
    return Night(api)


def typed(night, **changes):
    """The home team wins the first leg by a tap, loses the second on scores and the third."""
    fields = {"leg1": "home", "leg2_score_0": "40", "leg2_score_1": "61", "leg3": "home-concedes"}
    for side, (name,) in enumerate(night.match["sides"]):
        for leg in (1, 2):
            fields[f"leg{leg}_player_{side}_0"] = str(Player.objects.get(name=f"{name} {leg}").pk)
    return fields | changes


def match_page(visit, night, who="scorer"):
    return visit(who).get(f"/matches/{night.match['id']}/")


def captain_page(visit, night, team):
    return visit("nobody").get(f"/captains/{night.codes[team]}/fixtures/{night.match['id']}/")


def test_a_scorer_enters_a_card_and_corrects_it_with_a_reason(api, visit, night):
    new = {"leg1_player_0_0": "new", "leg1_player_0_0_new": "<b>Eva"}
    press(match_page(visit, night), "Save", **typed(night, **new))
    saved = api.again(night.match)
    assert [leg["scores"] for leg in saved["legs"]] == [[1, 0], [40, 61], None]
    assert (saved["scores"], saved["legs"][0]["sides"][0]) == ([1, 2], ["<b>Eva"])
    assert "already stored" in press(match_page(visit, night), "Save").text
    refused = press(match_page(visit, night), "Save", leg1="level")
    assert "give a reason" in refused.text
    press(refused, "Save", reason="It was level")
    assert api.again(night.match)["scores"] == [0, 2]
    page = match_page(visit, night, "player").text
    assert (page.count('<table class="legs">'), page.count("&lt;b&gt;Eva")) == (2, 2)


@pytest.mark.parametrize(
    ("changes", "refusal"),
    [
        ({"leg1": ""}, "Leg 1: Give the two scores, or say who won."),
        ({"leg2": "home"}, "Leg 2: The scores do not match who won."),
        ({"leg2_score_1": ""}, "Leg 2: Give both teams"),
        ({"leg2_score_1": "-1"}, "Leg 2: Ensure this value"),
        ({"leg3": "away"}, "Leg 3: A player of"),
        ({"leg2_player_1_0": "new", "leg2_player_1_0_new": "Bull"}, "Leg 2: “Bull” is a team"),
    ],
)
def test_a_wrong_card_names_its_leg_keeps_what_was_typed_and_adds_nobody(
    visit, night, changes, refusal
):
    fields = typed(night, leg1_player_0_0="new", leg1_player_0_0_new="Eva", **changes)
    page = press(match_page(visit, night), "Save", **fields)
    assert refusal in page.text
    assert form_with(page, "Save").fields.items() >= {x for x in fields.items() if x[1]}
    assert not Player.objects.filter(name="Eva").exists()


@pytest.mark.parametrize(
    ("fields", "scores"),
    [
        ({"way": "score", "score_0": "2", "score_1": "1", "leg1_score_0": "-1"}, [2, 1]),
        ({"way": "walkover", "forfeit": "0", "score_0": "-1"}, [0, 3]),
        ({"way": "void"}, None),
    ],
)
def test_the_other_ways_pass_over_what_is_hidden(api, visit, night, fields, scores):
    press(match_page(visit, night), "Save", **fields)
    assert (api.again(night.match)["scores"], api.again(night.match)["revision"]) == (scores, 1)


def test_a_tap_follows_a_game_that_the_low_score_wins(api, visit, night, monkeypatch):
    monkeypatch.setattr(Tournament, "rules_of", lambda *_args: {"target": 100, "wins": "lowest"})
    press(match_page(visit, night), "Save", **typed(night))
    assert [leg["winner"] for leg in api.again(night.match)["legs"]] == [0, 0, 1]


def test_where_points_are_added_up_a_tap_is_not_enough(api, visit):
    night = Night(api, card_score="points")
    assert "Leg 1: Give both" in press(match_page(visit, night), "Save", **typed(night)).text


def test_captains_dispute_and_agree_and_see_nothing_else(api, visit, night):
    sent = press(captain_page(visit, night, "Lion"), "Send the report", **typed(night))
    assert "waiting for the other captain" in sent.text
    home = visit("nobody").get(f"/captains/{night.codes['Swan']}/")
    assert "Waiting for you" in home.text
    stale = captain_page(visit, night, "Swan")
    own = press(stale, "Send the report", leg1="away")
    assert own.text.count("Differs") == 2
    assert "Differs" in visit("organiser").get(f"/tournaments/{night.pk}/cards/").text
    press(sent, "Send the report", leg1="level")
    fresh = press(stale, "Agree")
    assert "has been replaced" in fresh.text
    final = press(fresh, "Agree")
    assert (api.again(night.match)["scores"], forms(final)[1:]) == ([0, 2], [])
    for page in (sent, home, own, final):
        text = re.sub(r'href="[^"]*calendar.ics\?key=', "", page.text)  # The link's key opens it.
        assert not re.search(r'href="/(leagues|tournaments|matches|players)/\w|Club', text)
        assert "Bull 1" not in page.text


def test_a_captain_says_that_a_new_player_is_a_namesake(api, visit, night):
    name = f"leg1_player_{night.lion}_0"
    fields = typed(night, **{name: "new", f"{name}_new": "Swan 6"})
    page = press(captain_page(visit, night, "Lion"), "Send the report", **fields)
    assert asked(page)
    press(page, "Someone else")
    press(captain_page(visit, night, "Swan"), "Agree")
    both = Player.objects.filter(name="Swan 6").values_list(
        "registrations__team__player__name", flat=True
    )
    assert sorted(both) == ["Lion", "Swan"]


def test_the_organiser_sees_overdue_cards_and_prints(visit, night, league):
    Match.objects.filter(pk=night.match["id"]).update(date=league.today - timedelta(2), venue="Inn")
    client, path = visit("organiser"), f"/tournaments/{night.pk}"
    assert "Overdue reports (1)" in client.get(f"{path}/cards/").text
    assert client.get(f"{path}/print/team-links/").text.count("data:image/svg") == 3
    assert "Lion" not in client.get(f"{path}/print/blank-card/").text
    blank = client.get(f"{path}/print/blank-card/?match={night.match['id']}").text
    assert all(word in blank for word in ("Lion", "Swan", "Inn", "Pairs"))
    assert "Blank card" in client.get(f"{path}/print/sheets/", follow=True).text


def test_a_teams_page_has_its_next_fixture_last_result_place_and_averages(api, visit, league):
    pk = api.start(TEAMS, card=CARD, season="2026")
    cup = api.start(TEAMS[:2], card=CARD, season="2026", format="single-elimination", name="KO")
    play(api, pk, CARD, "Bull", 2, "Lion")
    for tournament, days in ((pk, 9), (cup, 2)):
        match = Match.objects.filter(pk=fixture(api, tournament, "Lion", "Swan")["id"])
        match.update(date=league.today + timedelta(days))
    lion = Player.objects.get(name="Lion").pk
    page = visit("nobody").get(f"/tournaments/{pk}/teams/{lion}/")
    assert page.context["next"].match.tournament_id == cup
    assert "Lost 1–2" in page.text
    averages = {player.name: (row.played, row.won) for player, row in page.context["squad"]}
    assert (len(averages), averages["Lion 1"], averages["Lion 3"]) == (6, (1, 0), (1, 1))
    from_the_cup = visit("nobody").get(f"/tournaments/{cup}/teams/{lion}/")
    assert from_the_cup.context["place"].tournament.pk == pk
    rank = next(row["rank"] for row in api.table(pk) if row["name"] == "Lion")
    assert f"Place {rank} of 3" in from_the_cup.text


def test_fixtures_without_two_teams_have_pages_and_no_form(api, visit):
    cup = api.start(TEAMS, card=CARD, format="single-elimination")
    code = api.get(f"/tournaments/{cup}/team-links")["items"][1]["code"]
    for each in api.get(f"/captains/{code}/fixtures")["items"]:
        for path in (f"/matches/{each['id']}/", f"/captains/{code}/fixtures/{each['id']}/"):
            page = visit("scorer").get(path)
            assert ("report-form" in page.text) == (each["status"] == "ready")


def test_the_desk_takes_a_bare_score_and_a_table_sends_no_sheet(api, visit, night):
    match = Match.objects.filter(tournament=night.pk, status="ready").in_order().first()
    code = table_codes(Tournament.objects.get())[match.table - 1].code
    page = visit("nobody").get(f"/t/{code}/")
    assert "A captain sends its report" in page.text
    sheet = {"match": match.pk, "revision": 0, "sender": "a", "lines": [[2, 1]]}
    sent = page.client.post(f"/t/{code}/sheet/", sheet, content_type="application/json")
    assert sent.status_code == 422
    fields = {"round": match.round, "table": match.table, "score_0": 2, "score_1": 1}
    visit("scorer").post(f"/tournaments/{night.pk}/desk/scores/", fields)
    assert api.get(f"/matches/{match.pk}")["scores"] == [2, 1]
