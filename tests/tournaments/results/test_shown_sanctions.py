"""Wherever a result is shown, it says whether a sanction decided or changed it."""

import pytest

from tests.tournaments.results.referee import FEDERATION, PAIRS, give, rotating, table_of, win
from tournaments.models import Match
from tournaments.teams.fixture_list import title
from tournaments.web.sharing import contents

MARK = "<small>Sanction</small>"


def pictured(match):
    sides = contents.sides_of(Match.objects.detailed().get(pk=match["id"]))
    return sorted(map(contents.score_text, sides))


def test_a_pair_that_goes_on_by_a_sanction_is_marked_and_explained(api, client):
    pk = api.start(PAIRS[:2], format="single-elimination", **FEDERATION)
    match = table_of(api, pk, "Ada")
    win(api, match, "Ada", (210, 170))
    give(api, match, "Bo", points=40)
    for path in ("/", "/leagues/club/", f"/tournaments/{pk}/"):
        assert f"{MARK} 210" in client.get(path).text
    text = client.get(f"/matches/{match['id']}/").text
    assert "the place in the bracket goes to Cy + Di." in text
    assert "<small>Winner</small>" not in text
    assert "(Cy + Di went on by a sanction)" in title(Match.objects.detailed().get(pk=match["id"]))
    assert pictured(match) == ["170", "210 (sanction)"]


@pytest.mark.parametrize("sanction", [{"absent": True}, {"card": "red"}])
def test_a_side_whose_partner_wins_has_not_forfeited(api, league, client, sanction):
    pk = rotating(api)
    match = api.matches(pk)[0]
    name, partner = match["sides"][0]
    give(api, match, name, **sanction)
    own = league.players.get(name=partner).get_absolute_url()
    for path in (
        "/",
        "/leagues/club/",
        f"/tournaments/{pk}/?round=1",
        f"/matches/{match['id']}/",
        own,
    ):
        text = client.get(path).text
        assert MARK in text
        assert "Forfeit" not in text
    assert pictured(match) == ["", "Sanction"]


def test_what_changes_no_result_is_not_marked(api):
    first, second = api.matches(rotating(api, 8))[:2]
    api.put(first, scores=[200, 100])
    give(api, first, first["sides"][0][0], card="yellow")
    api.put(second, forfeit=[0])
    give(api, second, second["sides"][0][0], points=40)
    assert (pictured(first), pictured(second)) == (["100", "200"], ["", "Forfeit"])


def test_a_namesake_is_found_as_pages_write_the_name(api, league):
    pk = api.start([{"name": "Jo", "club": club} for club in "AB"], rules={"target": 100})
    give(api, api.matches(pk)[0], "Jo (A)", points=40)
    assert league.players.get(sanctions__points=40).club == "A"


def test_a_club_nights_desk_offers_no_sanction_until_it_has_one(api, visit):
    def offers(pk):
        return "data-offers-sanctions" in visit("organiser").get(f"/tournaments/{pk}/desk/").text

    pk = api.start(["Ada", "Bo"], rules={"target": 100})
    assert not offers(pk)
    give(api, api.matches(pk)[0], "Bo", points=40)
    assert offers(pk)
    assert offers(rotating(api))


def test_the_presets_table_and_prize_list_give_the_wins_once(api, client):
    pk = api.start(PAIRS[:2], **FEDERATION)
    win(api, table_of(api, pk, "Ada"), "Ada")
    text = client.get(f"/tournaments/{pk}/").text
    assert '<td class="wins decides">1</td>' in text
    assert ">W</abbr>" not in text
    assert "Wins 1 · Effectiveness +30 · " in client.get(f"/tournaments/{pk}/print/prizes/").text


@pytest.mark.parametrize(
    ("played", "sanction", "cell"),
    [
        ({"scores": [210, 170]}, {"points": 40}, "210–170*"),
        (None, {"absent": True}, "0–1*"),
        ({"scores": [210, 170]}, {"card": "yellow"}, "210–170"),
        ({"forfeit": [0]}, {"points": 40}, "0–1"),
    ],
)
def test_the_cross_table_stars_what_a_sanction_changed(api, client, played, sanction, cell):
    pk = api.start(PAIRS[:2], **FEDERATION)
    (match,) = api.matches(pk)
    if played:
        api.put(match, **played)
    give(api, match, match["sides"][0][0], **sanction)
    text = client.get(f"/tournaments/{pk}/").text
    assert f">{cell}</td>" in text
    assert ("* A sanction decided" in text) == cell.endswith("*")
