"""A private club gives a federation's visitors sums and ratings, and no single match."""

import pytest

from tests.tournaments.club import Api, refit
from tests.tournaments.federations.events import play
from tests.tournaments.pages import press
from tournaments.leagues import claims, manage

HIDDEN = "Matches in a private club count here, but are not listed."


@pytest.fixture
def ana(api, league, north):
    """The federation's Ana, who has beaten Ben in the private club North."""
    play(api, "north", ["Ana", "Ben"])
    api.send("PATCH", "/leagues/north", {"public": False})
    refit()
    return league.players.get(name="Ana")


@pytest.fixture
def member(client, organiser):
    client.force_login(organiser)
    return client


def test_only_the_clubs_members_get_what_tells_its_matches_apart(ana, member, visit):
    visitor, page, race = visit("nobody"), ana.get_absolute_url(), "/leagues/club/dashboards/race/"
    day = str(ana.league.today)
    for path in (f"{page}?csv=form", f"{page}?csv=history", f"{race}?csv=race"):
        assert member.get(path)["Content-Type"].startswith("text/csv")
        assert visitor.get(path).status_code == 404
    for path in (f"{page}?since={day}", f"/leagues/club/dashboards/head-to-head/?until={day}"):
        refusal = visitor.get(path)
        assert "Leave the dates empty" in refusal.text
        assert refusal.context["panels"] == []
        assert "Leave the dates empty" not in member.get(path).text
    assert "would give away single matches" in visitor.get(race).text
    assert "Ben,1,1" in visitor.get(f"{page}?csv=opponents-{ana.pk}").text


def test_recent_form_keeps_the_matches_of_a_public_club(api, ana, south, visit, member):
    play(api, "south", ["Ana", "Cleo"])
    refit()
    path = f"{ana.get_absolute_url()}?csv=form"
    assert [each.get(path).text.count("Ana") for each in (visit("nobody"), member)] == [1, 2]


def test_hidden_matches_are_not_said_to_be_none(ana, member, visit):
    ben = ana.league.players.get(name="Ben")
    for rest in ("", "matches/", f"matches/?with={ben.pk}"):
        text = visit("nobody").get(ana.get_absolute_url() + rest).text
        assert HIDDEN in text
        assert "No matches yet" not in text
        assert "have not played" not in text
        assert HIDDEN not in member.get(ana.get_absolute_url() + rest).text


def test_my_page_has_the_clubs_matches_or_says_that_they_are_hidden(api, ana, organiser, stranger):
    for user, reader, count in ((organiser, api, 1), (stranger.user, stranger, 0)):
        claims.answer(claims.ask(ana, user), accept=True)
        assert len(reader.get("/me")["players"][0]["latest"]) == count
        claims.unlink(user, ana.pk)


@pytest.mark.parametrize("is_removed", [False, True])
def test_its_ratings_go_with_it_at_once(api, ana, north, is_removed):
    before = Api().get("/leagues/club/ratings")
    assert (before["count"], before["behind"]) == (2, False)
    if is_removed:
        manage.delete_league(north)
    else:
        api.send("DELETE", "/leagues/club/clubs/north")
    assert Api().get("/leagues/club/ratings") == {"items": [], "count": 0, "behind": True}


def test_a_request_to_join_is_answered_on_my_page(api, league, stranger, member):
    stranger.send("PATCH", "/leagues/east", {"federation": "club"})
    assert api.get("/me")["clubs_to_answer"] == [{"club": "east", "federation": "club"}]
    assert stranger.get("/me")["clubs_to_answer"] == []
    page = member.get("/me/")
    assert "East asks to join Club." in page.text
    press(page, "Accept")
    assert stranger.get("/leagues/east")["federation"] == "club"
    assert "asks to join" not in member.get("/me/").text
