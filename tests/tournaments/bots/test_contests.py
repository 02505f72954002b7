"""Authors find tournaments, enter them and leave them. A benched bot plays in none."""

from datetime import timedelta

import pytest
from django.utils import timezone

from tests.tournaments.club import CRASHES, FIRST, Api
from tests.tournaments.worker import work
from tournaments.bots import checks, ladders
from tournaments.leagues.lock import lock_league
from tournaments.models import BotVersion, Entrant, League, Match, Tournament


@pytest.fixture(autouse=True)
def no_ladder_matches(monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)


@pytest.fixture
def author(person, visit):
    Api(person("outsider")).upload(FIRST)
    work()
    return visit("outsider")


@pytest.fixture
def cup(api):
    deadline = (timezone.now() + timedelta(hours=1)).isoformat()
    return api.create(bots=["tidy", "heavy"], entries_close_at=deadline, name="Open Cup")["id"]


def playing(pk):
    return [str(each) for each in Entrant.objects.filter(tournament=pk, has_withdrawn=False)]


@pytest.mark.parametrize("path", ["/bots/", "/bots/mine/"])
def test_an_author_is_shown_the_open_tournaments_that_they_may_see(author, cup, path):
    assert "Open Cup" in author.get(path).text
    League.objects.filter(slug="club").update(is_public=False)
    assert "Open Cup" not in author.get(path).text
    League.objects.update(is_public=True)
    Tournament.objects.filter(pk=cup).update(entries_close_at=timezone.now())
    assert "Open Cup" not in author.get(path).text


def test_an_author_withdraws_until_the_deadline(author, cup):
    page, form = f"/tournaments/{cup}/", {"bot": "mine"}
    assert "Withdraw mine" in author.post(f"{page}entries/", form, follow=True).text
    assert "Enter mine" in author.post(f"{page}entries/withdraw/", form, follow=True).text
    assert playing(cup) == ["tidy", "heavy"]
    author.post(f"{page}entries/", form)
    Tournament.objects.filter(pk=cup).update(entries_close_at=timezone.now())
    assert "Entries are closed" in author.post(f"{page}entries/withdraw/", form, follow=True).text
    assert playing(cup) == ["tidy", "heavy", "mine"]


def test_the_api_withdraws_only_a_bot_of_your_own(api, author, person, cup):
    author.post(f"/tournaments/{cup}/entries/", {"bot": "mine"})
    path = f"/api/v1/tournaments/{cup}/entries/mine"
    assert api.client.delete(path).status_code == 403
    assert Api(person("outsider")).client.delete(path).status_code == 204
    assert playing(cup) == ["tidy", "heavy"]


def test_a_bot_with_no_active_version_is_not_offered(person, visit, cup):
    Api(person("outsider")).upload(CRASHES)
    work()
    page = visit("outsider").get(f"/tournaments/{cup}/").text
    assert "Enter mine" not in page
    assert "mine cannot play until it has an active version." in page


def test_a_benched_entry_is_not_drawn(api, author, cup):
    author.post(f"/tournaments/{cup}/entries/", {"bot": "mine"})
    author.post("/bots/mine/bench/")
    api.confirming.next_round(cup)
    work()
    assert [sorted(match["sides"]) for match in api.matches(cup)] == [[["heavy"], ["tidy"]]]


def test_the_next_version_takes_a_benched_entrys_place(author, person, cup):
    author.post(f"/tournaments/{cup}/entries/", {"bot": "mine"})
    with lock_league(ladders.arena().pk):
        for _ in range(checks.FORFEITS_TO_BENCH):
            checks.note_ladder_match(BotVersion.objects.get(bot__slug="mine"), "It crashed.")
    assert playing(cup) == ["tidy", "heavy"]
    Api(person("outsider")).upload(FIRST)
    work()
    assert playing(cup) == ["tidy", "heavy", "mine v2"]


@pytest.mark.slow
@pytest.mark.parametrize("format", ["round-robin", "single-elimination", "swiss", "rotating"])
def test_a_tournament_under_way_ends_without_a_benched_bot(api, author, format):
    pk = api.start(bots=["mine", "tidy", "heavy", "random"], format=format)
    author.post("/bots/mine/bench/")
    work()
    assert api.status(pk) == "finished"
    its_matches = Match.objects.filter(tournament=pk, seats__player__name="mine")
    assert not its_matches.filter(results__record__gt="").exists()


def test_a_benched_bot_leaves_a_leagues_own_ladder(api, author):
    pk = api.start(bots=["mine", "tidy"], format="ladder")
    author.post("/bots/mine/bench/")
    assert playing(pk) == ["tidy"]


@pytest.mark.parametrize(("who", "is_offered"), [("anyone", True), ("organisers", False)])
def test_submitting_is_offered_only_to_those_who_may(author, visit, cup, settings, who, is_offered):
    settings.WHO_SUBMITS_BOTS = who
    for path in ("/bots/", f"/tournaments/{cup}/"):
        for client in (author, visit("nobody")):
            page = client.get(path).text
            assert ("/bots/new/" in page) == is_offered
            assert ("Only some accounts may submit bots" in page) != is_offered
    assert ("/bots/new/" in author.get("/bots/mine/").text) == is_offered
