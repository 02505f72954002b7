import pytest
from django.test import Client

from tests.tournaments.club import Api
from tests.tournaments.federations.events import play, rated, unsettled, weigh
from tests.tournaments.pages import asked, press
from tournaments.leagues import manage
from tournaments.models import Affiliation, League, SettledLicence, Weight


def join(api, slug="east", federation="club", status=None):
    return api.send("PATCH", f"/leagues/{slug}", {"federation": federation}, status)


def test_a_request_counts_for_nothing_until_it_is_accepted(api, stranger):
    play(stranger, "east", ["Ana", "Ben"])
    assert join(stranger)["federation_requested"] == "club"
    assert rated(api) == []
    assert api.get("/leagues/club/players")["count"] == 0
    assert "federation_requested" not in Api().get("/leagues/east")
    stranger.send("PUT", "/leagues/club/clubs/east", status=403)
    (request,) = api.get("/leagues/club/clubs")["items"]
    assert request == {"slug": "east", "name": "East", "accepted": False}
    api.send("PUT", "/leagues/club/clubs/east")
    assert rated(api) == [("Ana", 1), ("Ben", 1)]
    assert Api().get("/leagues/east")["federation"] == "club"
    assert stranger.send("PATCH", "/leagues/east", {"name": "Orient"})["federation"] == "club"
    assert join(stranger)["federation"] == "club"
    api.send("PATCH", "/leagues/east", {"name": "Taken"}, 403)


@pytest.mark.parametrize("how", ["club", "federation", "removal"])
def test_either_can_end_it(api, stranger, how):
    pk = play(stranger, "east", ["Ana", "Ben", "Zoe"])
    join(stranger)
    api.send("PUT", "/leagues/club/clubs/east")
    weigh(api, pk, 1)
    api.send("PUT", f"/leagues/club/licences/{unsettled(api)[0]['player']['id']}", {"new": True})
    assert len(rated(api)) == 3
    if how == "club":
        assert "federation" not in join(stranger, federation=None)
    elif how == "federation":
        api.send("DELETE", "/leagues/club/clubs/east")
    else:
        manage.delete_league(League.objects.get(slug="east"))
    assert rated(api) == []
    assert not any(each.objects.exists() for each in (Affiliation, SettledLicence, Weight))


def test_a_club_outlasts_its_federation(api, league, north):
    pk = play(api, "north", ["Ana", "Ben"])
    weigh(api, pk, 1)
    rated(api)
    manage.delete_league(league)
    assert "federation" not in api.get("/leagues/north")
    assert [row["name"] for row in api.table(pk)] == ["Ana", "Ben"]


def test_who_may_not_join(api, north, stranger):
    assert "itself" in join(stranger, federation="east", status=422)["detail"]
    assert "is itself a club" in join(stranger, federation="north", status=409)["detail"]
    assert "clubs of its own" in join(api, "club", "east", 409)["detail"]
    join(stranger, federation="_bots", status=404)
    League.objects.filter(slug="east").update(is_sample=True)
    assert "Sample data" in join(stranger, status=422)["detail"]
    api.send("PATCH", "/leagues/club", {"public": False})
    join(stranger, status=404)
    assert "federation" not in stranger.get("/leagues/north")


def test_a_request_cannot_be_accepted_once_the_federation_is_a_club(api, organiser, stranger):
    join(stranger)
    manage.create_league("World", organiser)
    join(api, "club", "world")
    api.send("PUT", "/leagues/club/clubs/east", status=409)


def test_a_refusal_leaves_the_other_settings_alone(stranger):
    stranger.send("PATCH", "/leagues/east", {"name": "Orient", "federation": "east"}, 422)
    assert stranger.get("/leagues/east")["name"] == "East"


def test_a_private_league_is_told(api, stranger, visit):
    stranger.send("PATCH", "/leagues/east", {"public": False})
    browser = Client()
    browser.force_login(stranger.user)
    page = browser.get("/leagues/east/federation/")
    page = press(page, "Ask to join", federation="http://testserver/leagues/club/?season=2")
    assert "East is private" in asked(page)[0]
    assert not Affiliation.objects.exists()
    assert "has yet to answer" in press(page, "Join all the same").text
    press(visit("organiser").get("/leagues/club/clubs/"), "Accept")
    assert "will count in the pages of Club" in stranger.get("/leagues/east")["notice"]


def test_a_plain_league_shows_none_of_it(api, visit):
    assert not {"federation", "best_results", "notice"} & api.get("/leagues/club").keys()
    assert "Clubs" not in visit("owner").get("/leagues/club/").text
