"""Captains' links and cards, through the API."""

from datetime import UTC, date, datetime

import pytest

from tests.tournaments.club import Api
from tests.tournaments.teams.pubs import fixture, legs, team
from tournaments.models import League, Match, Player, Registration

CARD = [1, 1, 2]
TEAMS = [team("Lion"), team("Swan"), team("Bull")]


def codes(api, pk):
    return {x["team"]: x["code"] for x in api.get(f"/tournaments/{pk}/team-links")["items"]}


class Night:
    """Lion against Swan in a private league, and their captains, who have no accounts."""

    def __init__(self, api, **plan):
        self.pk = api.start(TEAMS, card=CARD, season="2026", **plan)
        api.send("PATCH", "/leagues/club", {"public": False})
        self.match, self.codes = fixture(api, self.pk, "Lion", "Swan"), codes(api, self.pk)
        self.lion = self.match["sides"].index(["Lion"])

    def card(self, lion=(61, 61, 40), new=None):
        card = legs(self.match, CARD, {"Lion": lion, "Swan": [50] * 3})
        if new:
            card[0]["sides"][self.lion][0] = card[2]["sides"][self.lion][0] = new
        return card

    def act(self, who, what, status=None, **body):
        path = f"/captains/{self.codes[who]}/fixtures/{self.match['id']}/{what}"
        return Api().send("PUT" if what == "card" else "POST", path, body, status)

    def send(self, who, **card):
        return self.act(who, "card", legs=self.card(**card))["cards"][-1]["id"]


@pytest.fixture
def night(api):
    return Night(api)


def test_a_card_counts_once_the_other_captain_agrees(api, night):
    card = night.send("Lion")
    assert api.again(night.match)["status"] == "submitted"
    assert not any(row["played"] for row in api.table(night.pk))
    assert "your own report" in night.act("Lion", "agreement", 409, card=card)["detail"]
    for _twice in range(2):
        assert night.act("Swan", "agreement", card=card)["final"]["team"] == "Lion"
    assert api.again(night.match)["winner"] == night.lion
    assert "is final" in night.act("Swan", "card", 409, scores=[0, 3])["detail"]
    night.act("Swan", "dispute", 409, card=card, note="Too late")


def test_only_the_card_that_was_seen_is_agreed(night):
    seen = night.send("Lion", lion=(0, 0, 0))
    assert night.send("Lion", lion=(0, 0, 0)) == seen
    night.send("Lion")
    assert "replaced" in night.act("Swan", "agreement", 409, card=seen)["detail"]


def test_a_note_disputes_a_card_until_it_is_replaced(night):
    card = night.send("Lion")
    night.act("Swan", "dispute", 422, card=card, note=" ")
    answer = night.act("Swan", "dispute", card=card, note="We won leg 2")
    assert (answer["status"], answer["cards"][0]["objection"]) == ("disputed", "We won leg 2")
    assert night.act("Lion", "card", legs=night.card())["status"] == "disputed"
    assert night.act("Lion", "card", legs=night.card((61, 0, 0)))["status"] == "submitted"


def test_different_cards_are_a_dispute_and_the_same_are_final(night):
    night.send("Lion", new="Eva")
    assert night.act("Swan", "card", legs=night.card())["status"] == "disputed"
    assert night.act("Swan", "card", legs=night.card(new="eva"))["status"] == "finished"


def test_a_bare_score_does_not_dispute_a_card_that_has_it(night):
    scores = night.act("Lion", "card", legs=night.card())["cards"][0]["scores"]
    assert night.act("Swan", "card", scores=scores)["status"] == "submitted"


@pytest.mark.parametrize("way", ["card", "own result", "desk"])
def test_the_organiser_settles_a_dispute(api, night, visit, way):
    card = night.send("Lion", new="Eva")
    night.act("Swan", "card", forfeit=[night.lion])
    if way == "card":
        api.send("POST", f"/matches/{night.match['id']}/settlement", {"card": card})
    elif way == "desk":
        assert visit("scorer").get(f"/tournaments/{night.pk}/desk/").status_code == 200
        visit("scorer").post(f"/tournaments/{night.pk}/desk/confirm/", {"results": card})
    else:
        api.put(night.match, legs=night.card(new="Eva"))
    assert api.again(night.match)["legs"][0]["sides"][night.lion] == ["Eva"]
    assert api.get(f"/tournaments/{night.pk}/cards")["count"] == 0


def test_new_names_join_only_from_the_final_card_and_merging_goes_on(api, night):
    before = Player.objects.count(), Registration.objects.count()
    for number in range(13):
        night.send("Lion", new=f"Typo {number}")
    card = night.send("Lion", new="Eva")
    assert (Player.objects.count(), Registration.objects.count()) == before
    assert api.get(f"/matches/{night.match['id']}/history")["count"] == 11
    api.send("POST", "/leagues/club/merges", {"keep": "Lion 6", "drop": "Lion 2"})
    final = night.act("Swan", "agreement", card=card)["final"]
    assert [leg["sides"][night.lion][0] for leg in final["legs"]] == ["Eva", "Lion 6", "Eva"]
    assert Registration.objects.get(player__name="Eva").team.player.name == "Lion"


def test_a_new_player_on_two_waiting_cards_is_one_person(api, night):
    card = night.send("Lion", new="Eva")
    other = fixture(api, night.pk, "Lion", "Bull")
    played = legs(other, CARD, {"Lion": [1] * 3, "Bull": [0] * 3})
    played[0]["sides"][other["sides"].index(["Lion"])] = ["Eva"]
    api.put(other, legs=played)
    night.act("Swan", "agreement", card=card)
    assert Player.objects.filter(name="Eva").count() == 1


def test_a_wrong_card_is_refused_with_its_leg(night):
    said = night.act("Lion", "card", 422, legs=night.card(new="Swan 5"))["detail"]
    assert said.startswith("Leg 1: Swan 5 is in the squad of Swan")
    stranger = {"id": Player.objects.get(name="Bull 1").pk}
    assert "Bull" not in night.act("Lion", "card", 422, legs=night.card(new=stranger))["detail"]


def test_a_link_has_its_own_teams_fixtures_in_the_season_until_it_is_revoked(api, night):
    cup = api.start(TEAMS[:2], card=CARD, season="2026", format="single-elimination", name="KO")
    api.start(TEAMS[:2], card=CARD, season="2027", name="Later")
    assert codes(api, cup)["Lion"] == night.codes["Lion"]
    listed = Api().get(f"/captains/{night.codes['Lion']}/fixtures")["items"]
    assert {each["tournament"] for each in listed} == {"Cup", "KO"}
    assert all("Lion" in each["teams"] for each in listed)
    night.act("Bull", "card", 404, scores=[2, 1])
    lion = Player.objects.get(name="Lion").pk
    new = api.send("DELETE", f"/tournaments/{cup}/team-links/{lion}")["code"]
    night.act("Lion", "card", 404, scores=[2, 1])
    assert codes(api, night.pk) == night.codes | {"Lion": new}


@pytest.mark.parametrize(("zone", "overdue"), [("UTC", 1), ("America/Havana", 0)])
def test_a_card_is_overdue_the_day_after_in_the_leagues_zone(
    api, night, monkeypatch, zone, overdue
):
    League.objects.update(time_zone=zone)
    Match.objects.filter(pk=night.match["id"]).update(date=date(2026, 3, 2))
    now = datetime(2026, 3, 3, 2, tzinfo=UTC)
    monkeypatch.setattr(
        "django.utils.timezone.localdate", lambda timezone: now.astimezone(timezone).date()
    )
    assert api.get(f"/tournaments/{night.pk}/cards")["count"] == overdue
