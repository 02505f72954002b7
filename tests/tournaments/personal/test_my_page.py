"""Whoever signs in lands on their own dominoes."""

from datetime import timedelta

import pytest
from django.test import Client

from tests.tournaments.club import FIRST, Api, refit
from tests.tournaments.pages import press
from tests.tournaments.teams.pubs import play, team
from tournaments.accounts import users
from tournaments.leagues import manage
from tournaments.models import League, Match, Rating, RoomSeat, User

PASSWORD = "a long enough phrase"


@pytest.mark.parametrize(
    ("query", "lands"), [("", "/me/"), ("?next=/", "/me/"), ("?next=/bots/", "/bots/")]
)
def test_signing_in_or_up_lands_on_my_page_unless_another_was_asked_for(db, query, lands):
    form = {"username": "ana", "password1": PASSWORD, "password2": PASSWORD}
    assert Client().post(f"/sign-up/{query}", form).url == lands
    assert Client().post(f"/sign-in/{query}", form | {"password": PASSWORD}).url == lands


def test_the_owner_of_an_empty_site_is_led_to_start_a_league(db, client):
    page = client.post(users.sign_in_path(users.ensure_owner()), follow=True)
    assert page.request["PATH_INFO"] == "/me/"
    assert '<a class="button" href="/leagues/new/">New league</a>' in page.text
    assert page.text.index("New league") < page.text.index("Find yourself")
    assert "You have no password yet" in page.text


def test_the_sites_owner_is_given_only_the_leagues_that_nobody_runs(league):
    manage.create_league("Imported", None)
    assert Api(users.ensure_owner()).get("/me")["leagues"] == ["imported"]


def test_an_organiser_has_their_leagues_and_may_start_another(league, organiser, client):
    client.force_login(organiser)
    text = client.get("/me/").text
    assert 'href="/leagues/club/"' in text
    assert text.count("New league") == 1


def test_an_empty_page_says_how_to_find_yourself_and_is_never_kept(browser_of_ana):
    page = browser_of_ana.get("/me/")
    assert "Find yourself" in page.text
    for section in ("Your leagues", "Your bots", "Your rooms", "Your players", "New league"):
        assert section not in page.text
    assert "no-store" in page["Cache-Control"]
    assert "You have asked" in press(page, "Ask to start a league").text
    assert Client().get("/me/").url == "/sign-in/?next=/me/"
    Api().get("/me", 401)


def test_the_next_seat_follows_the_rounds(api, league, link, as_ana, browser_of_ana):
    pk = api.start(
        [["Ana", "Ben"], ["Cleo", "Dev"], ["Eva", "Fay"], ["Gus", "Hal"]], game="partners"
    )
    link(league)
    own = [match for match in api.matches(pk) if ["Ana", "Ben"] in match["sides"]]
    for match in sorted(own, key=lambda each: each["round"]):
        (other,) = (" + ".join(side) for side in match["sides"] if "Ana" not in side)
        (shown,) = as_ana.get("/me")["players"][0]["next"]
        assert (shown["match"], shown["table"]) == (match["id"], match["table"])
        assert (shown["partners"], shown["opponents"]) == (["Ben"], [other])
        assert f"<b>Table {match['table']}</b>" in browser_of_ana.get("/me/").text
        api.put(match, scores=[200, 50])
    assert as_ana.get("/me")["players"][0]["next"] == []
    assert "Your next match" not in browser_of_ana.get("/me/").text


def test_a_teams_next_fixture_is_one_to_come_while_the_player_is_in_its_squad(
    api, league, link, as_ana, browser_of_ana
):
    starts = league.today - timedelta(days=3)
    teams = [team("Lion", "The Lion"), team("Swan", "The Swan")]
    pk = api.start(teams, card=[1], matches_per_pair=3, starts=starts.isoformat())
    player = link(league, "Lion 1")
    _overdue, second, third = Match.objects.filter(tournament=pk).order_by("date")

    def coming():
        return [
            (e["match"], e["team"], e["opponents"]) for e in as_ana.get("/me")["players"][0]["next"]
        ]

    assert coming() == [(second.pk, "Lion", ["Swan"])]
    assert second.venue in {"The Lion", "The Swan"}
    assert second.venue in browser_of_ana.get("/me/").text
    Match.objects.filter(pk=second.pk).update(date=None, is_postponed=True)
    assert coming() == [(third.pk, "Lion", ["Swan"])]
    player.registrations.update(left=third.date)
    assert coming() == []


def test_a_leg_is_among_the_latest(api, league, link, as_ana):
    pk = api.start([team("Lion"), team("Swan")], card=[1])
    play(api, pk, [1], "Lion", 1, "Swan")
    link(league, "Lion 1")
    (latest,) = as_ana.get("/me")["players"][0]["latest"]
    assert (latest["outcome"], latest["opponents"][0]["names"]) == ("won", ["Swan 1"])


def test_the_latest_five_and_the_rating(api, league, link, as_ana, browser_of_ana):
    pk = api.start([], format="ladder", game="other", rules={"wins": "lowest"})
    for score in range(6):
        api.send(
            "POST", f"/tournaments/{pk}/matches", {"sides": ["Ana", "Ben"], "scores": [score, 100]}
        )
    player = link(league)
    refit()
    (shown,) = as_ana.get("/me")["players"]
    assert [(e["score"], e["outcome"]) for e in shown["latest"]] == [
        (n, "won") for n in (5, 4, 3, 2, 1)
    ]
    assert [(e["game"], e["rank"], e["played"]) for e in shown["ratings"]] == [("other", 1, 6)]
    text = browser_of_ana.get("/me/").text
    assert f"<b>{Rating.objects.get(player=player)}</b>" in text
    assert "5–100" in text
    assert "Find yourself" not in text


def test_bots_and_rooms_are_the_accounts_own(league, as_ana, browser_of_ana, visit, settings):
    as_ana.upload(FIRST, name="mine")
    as_ana.send("POST", "/rooms", {"game": "block", "seats": ["person", "person"]})
    own, guest = (seat.token for seat in RoomSeat.objects.order_by("number"))
    text = browser_of_ana.get("/me/").text
    assert ("/bots/mine/" in text, own in text, guest in text) == (True, True, False)
    other = visit("outsider").get("/me/").text
    assert ("/bots/mine/" in other, own in other) == (False, False)
    settings.ROOMS_ARE_ON = False
    assert as_ana.get("/me")["rooms"] == []


def test_a_league_that_can_no_longer_be_read_is_left_out(
    api, league, link, another_league, ana, as_ana
):
    api.create()
    link(league)
    other = another_league("Other")
    as_ana.send("POST", f"/players/{other.players.get().pk}/claims")
    User.objects.get(pk=ana.pk).memberships.all().delete()  # As the admin's pages can.
    League.objects.update(is_public=False)
    for path in ("/me", "/me/data"):
        assert (as_ana.get(path)["players"], as_ana.get(path)["claims"]) == ([], [])


def test_the_next_matches_of_all_leagues_come_first(
    api, league, link, another_league, browser_of_ana
):
    later = another_league("Zenith")
    api.start(["Ana", "Ben"])
    plan = {"name": "Cup", "format": "round-robin", "game": "block", "entrants": ["Ana", "Zoe"]}
    api.next_round(api.send("POST", "/leagues/zenith/tournaments", plan)["id"])
    link(league)
    link(later)
    opening = browser_of_ana.get("/me/").text.partition("<h2>Club</h2>")[0]
    assert all(each in opening for each in ("Your next matches", "Ben", "Zoe", "Zenith · Cup"))
