from collections import Counter

import pytest
from django.db import connection
from django.db.models.functions import Now

from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments import limits
from tournaments.events import rounds, venues
from tournaments.formats import home_and_away
from tournaments.jobs import queue
from tournaments.leagues import manage
from tournaments.models import Job, Match, Season, Team, Tournament

PLAN = {"season": "2027", "card": [1], "starts": "2027-09-02", "matches_per_pair": 2}


def division(api, tier, pubs="abcd", status=None, **plan):
    teams = [{"name": f"{pub} {tier} {at}", "venue": pub} for at, pub in enumerate(pubs)]
    plan = PLAN | {"name": f"Division {tier}", "division": tier} | plan
    return api.create(teams, status, **plan).get("id")


@pytest.fixture
def path(api):
    """Three divisions, each of which shares two venues with each of the others."""
    for tier, pubs in enumerate(["abcd", "cdef", "efab"], 1):
        division(api, tier, pubs)
    return f"/leagues/club/seasons/{Season.objects.get().pk}/start"


@pytest.fixture
def plans(db, monkeypatch):
    """Lists, for each plan that is made, how deep in transactions it is."""
    made, schedule = [], home_and_away.schedule
    depth = len(connection.atomic_blocks)

    def counted(*arguments):
        made.append(len(connection.atomic_blocks) - depth)
        return schedule(*arguments)

    monkeypatch.setattr(home_and_away, "schedule", counted)
    return made


@pytest.fixture
def before(monkeypatch):
    """Does something just before the worker starts the division of that tier."""

    def hook(tier, act):
        next_round = rounds.next_round

        def hooked(tournament, *rest):
            if tournament.division == tier and rest:
                act()
            next_round(tournament, *rest)

        monkeypatch.setattr(rounds, "next_round", hooked)

    return hook


def statuses():
    return list(Tournament.objects.order_by("division").values_list("status", flat=True))


def is_whole_and_without_clashes():
    booked = Counter(Match.objects.values_list("venue", "date"))
    return booked.total() == len(booked) == 3 * 12


def fail():
    raise OSError("The worker's machine is in trouble.")


def work_after_the_pause():
    Job.objects.exclude(due_at=None).update(due_at=Now())
    work()


def test_a_worker_plans_the_season_once_and_outside_the_lock(api, path, plans):
    assert api.get(path)["state"] == "open"
    for _twice in range(2):
        answer = api.send("POST", path, status=202)
    assert answer == {"state": "starting", "done": 0, "total": 3, "refusals": []}
    assert Job.objects.filter(kind=Job.Kind.START_SEASON).count() == 1
    assert (statuses(), plans) == (["open"] * 3, [])
    work()
    assert api.get(path) == {"state": "started", "done": 3, "total": 3, "refusals": []}
    assert (statuses(), plans) == (["running"] * 3, [0])
    assert is_whole_and_without_clashes()


def test_divisions_that_start_one_at_a_time_still_fit(api, path):
    for pk in Tournament.objects.values_list("pk", flat=True):
        api.next_round(pk)
    assert is_whole_and_without_clashes()


def test_the_page_shows_the_progress(path, visit, before):
    browser, seen = visit("organiser"), []
    page = press(browser.get("/leagues/club/"), "Start the season")
    assert "0 of 3" in page.text
    assert "Start the season" not in page.text
    before(3, lambda: seen.append(browser.get("/leagues/club/").text))
    work()
    assert "2 of 3" in seen[0]
    assert "is starting" not in browser.get("/leagues/club/").text


def test_another_attempt_goes_on_where_the_first_failed(api, path, before, monkeypatch):
    api.send("POST", path)
    before(2, fail)
    with pytest.raises(OSError, match="trouble"):
        work()
    assert statuses() == ["running", "open", "open"]
    monkeypatch.undo()
    work_after_the_pause()
    assert api.get(path) == {"state": "started", "done": 3, "total": 3, "refusals": []}
    assert is_whole_and_without_clashes()


def test_a_start_that_was_given_up_says_so_and_can_be_made_again(api, path):
    api.send("POST", path)
    Job.objects.filter(kind=Job.Kind.START_SEASON).update(attempts=queue.ATTEMPTS)
    work()
    assert api.get(path)["state"] == "open"
    assert "Not every division could be started" in api.get(path)["refusals"][0]
    api.send("POST", path)
    work()
    assert api.get(path) == {"state": "started", "done": 3, "total": 3, "refusals": []}


def test_a_team_that_moves_meanwhile_is_planned_for(api, path, before, plans):
    api.send("POST", path)
    before(3, lambda: venues.move_team(Team.objects.latest("pk"), "new"))
    work()
    assert (len(plans), Match.objects.filter(venue="new").count()) == (2, 3)
    assert is_whole_and_without_clashes()


def test_a_division_started_by_hand_or_made_afterwards_is_left_alone(api, path, before):
    api.send("POST", path)
    division(api, 4, "wxyz")
    before(2, lambda: api.next_round(Tournament.objects.get(division=2).pk))
    work()
    assert statuses() == ["running", "running", "running", "open"]
    assert api.get(path)["refusals"] == []
    assert is_whole_and_without_clashes()


def test_a_league_that_is_removed_meanwhile_ends_the_job(api, league, path, before):
    api.send("POST", path)
    before(2, lambda: manage.delete_league(league))
    work()
    assert not Job.objects.filter(kind=Job.Kind.START_SEASON).exists()


def test_clashes_that_cannot_be_avoided_are_marked(api):
    division(api, 1, "aaaa")
    api.send("POST", f"/leagues/club/seasons/{Season.objects.get().pk}/start")
    work()
    assert Match.objects.filter(flaw=venues.CLASH).count() == 12


def test_a_season_grows_no_further_than_the_limits_but_still_starts(api, path, monkeypatch):
    monkeypatch.setattr(limits, "DIVISIONS", 2)
    monkeypatch.setattr(limits, "SEASON_TEAMS", 12)
    division(api, 4, status=422)
    cup = api.create(["X", "Y"], season="2027", card=[1])["id"]
    refused = api.send("PATCH", f"/tournaments/{cup}", {"division": 4}, 422)
    assert "4 divisions, and a season takes at most 2" in refused["detail"]
    top = Tournament.objects.get(division=1).pk
    refused = api.send("POST", f"/tournaments/{top}/entrants", {"entrants": ["Late"]}, 422)
    assert "13 teams, and a season takes at most 12" in refused["detail"]
    api.send("PATCH", f"/tournaments/{top}", {"name": "Premier"})
    api.send("POST", path)
    work()
    assert api.get(path)["state"] == "started"
