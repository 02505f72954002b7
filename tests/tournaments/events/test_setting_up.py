"""What a tournament is played by is shown, can be changed until it starts, and is never guessed."""

from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import strip_tags

from tests.tournaments.club import names
from tests.tournaments.pages import asked, form_with, press
from tests.tournaments.worker import claim, work
from tournaments.bots import contests
from tournaments.jobs import queue
from tournaments.models import Entrant, Job, Match, Tournament

NEW = "/leagues/club/tournaments/new/"
CREATE = "Create the tournament"


@pytest.fixture
def browser(visit):
    return visit("organiser")


def words(page):
    return " ".join(strip_tags(page.text).split())


def in_hours(hours):
    return timezone.now() + timedelta(hours=hours)


def pass_the_deadline():
    Tournament.objects.update(entries_close_at=in_hours(-1))
    Job.objects.filter(kind=Job.Kind.START).update(due_at=in_hours(-1))


def test_a_new_tournament_takes_no_season_or_rules_from_an_earlier_one(api, browser):
    api.create(season="2019", rules={"target": 50, "count": "net"})
    typed = {"name": "Night", "format": "rotating", "game": "partners"}
    page = press(browser.get(NEW), CREATE, entrants="\n".join(names(9)), **typed)
    assert "Partners · Target: 200 · No season · Rounds: 9 · Change these" in words(page)


def test_the_rounds_shown_are_for_those_checked_in(api, browser):
    pk = api.create(names(9), format="rotating", game="partners")["id"]
    Entrant.objects.filter(seed__lte=5).update(is_present=True)
    assert "Rounds: 5" in words(browser.get(f"/tournaments/{pk}/"))


def test_settings_change_the_game_until_the_start(api, browser):
    pk = api.create(names(8), format="swiss", rounds=7, rules={"target": 50})["id"]
    settings = f"/tournaments/{pk}/settings/"
    typed = {"game": "draw", "target": 150, "season": "2026", "rules": "count=net", "best_of": 3}
    page = press(browser.get(settings), "Save", rounds="", **typed)
    shown = (
        "Swiss · Draw · Target: 150 · Best of 3 games · "
        "Pips that the winner counts: The opponents&#x27; less their own · Season: 2026 · Rounds: 3"
    )
    assert shown in words(page)
    opened_before = browser.get(settings)
    api.next_round(pk)
    assert set(Match.objects.values_list("game", "rules__target")) == {("draw", 150)}
    assert "game and its rules cannot change" in press(opened_before, "Save", target=9).text
    assert "Final · Club" in press(opened_before, "Save", name="Final").text
    assert "target" not in form_with(browser.get(settings), "Save").fields
    assert Tournament.objects.get().rules == {"count": "net", "target": 150}


def test_the_api_changes_the_game_until_the_start_if_the_entrants_suit_it(api):
    pk = api.create([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")["id"]
    path = f"/tournaments/{pk}"
    assert "Ana + Ben” is a pair" in api.send("PATCH", path, {"game": "block"}, 422)["detail"]
    assert "did you mean" in api.send("PATCH", path, {"rules": {"targt": 5}}, 422)["detail"]
    assert api.send("PATCH", path, {"game": "block", "rules": {"teams": True}})["game"] == "block"
    api.next_round(pk)
    api.send("PATCH", path, {"best_of": 3}, 409)


@pytest.mark.parametrize("teams", ["sí", 1, ""])
def test_the_game_other_takes_only_yes_or_no_for_teams(api, teams):
    body = {"name": "Night", "format": "swiss", "entrants": [], "game": "other"}
    body["rules"] = {"teams": teams}
    assert "yes or no" in api.send("POST", "/leagues/club/tournaments", body, 422)["detail"]
    path = f"/tournaments/{api.create(game='other', rules={'teams': 'yes'})['id']}"
    assert "yes or no" in api.send("PATCH", path, {"rules": {"teams": teams}}, 422)["detail"]


def test_a_tournament_stored_with_another_value_for_teams_goes_on(api, browser):
    pk = api.create(names(4), game="other")["id"]
    Tournament.objects.update(rules={"teams": "sí"})
    assert "Play in pairs: No" in words(browser.get(f"/tournaments/{pk}/"))
    api.send("PATCH", f"/tournaments/{pk}", {"best_of": 3})
    api.next_round(pk)
    assert Match.objects.exists()


def test_groups_then_a_knockout_is_a_choice_of_format(api, browser):
    typed = {"name": "Cup", "format": "groups", "entrants": "\n".join(names(8))}
    assert "at least two groups" in press(browser.get(NEW), CREATE, groups=1, **typed).text
    page = press(press(browser.get(NEW), CREATE, **typed), "Start")
    assert "Groups, then a knockout · Partners" in words(page)
    assert "0 of 15 matches" in words(page)
    assert api.get("/leagues/club/tournaments")["items"][0]["format"] == "round-robin"
    assert form_with(browser.get(NEW), CREATE).fields["format"] == "groups"


def test_start_names_those_who_are_alone_among_pairs(api, browser):
    entrants = [["Ana", "Ben"], "Pepe+Luis", ["Cleo", "Dev"], "Rosa"]
    pk = api.create(entrants, game="partners")["id"]
    page = press(browser.get(f"/tournaments/{pk}/"), "Start")
    assert "without a partner: Pepe+Luis; Rosa." in asked(page)[0]
    assert api.status(pk) == "open"
    press(page, "Start anyway")
    assert (
        api.status(pk) == api.status(api.confirming.start(entrants, game="partners")) == "running"
    )
    teams = api.create(["La Tranca", "El Capicú"], game="partners")["id"]
    assert not asked(press(browser.get(f"/tournaments/{teams}/"), "Start"))


def test_a_tournament_that_missed_its_start_says_why_and_can_be_extended(api, browser, visit):
    pk = api.create(bots=["tidy"], entries_close_at=in_hours(1))["id"]
    seen = {"Seen-Revision": str(browser.get(f"/tournaments/{pk}/").context["league"].version)}
    pass_the_deadline()
    queue.finish(claim(kind=Job.Kind.START), contests.start_at_deadline(pk))
    page = visit("nobody").get(f"/tournaments/{pk}/", headers=seen)
    assert "Play could not start. A tournament needs at least two entrants." in words(page)
    settings = browser.get(f"/tournaments/{pk}/settings/")
    assert press(settings, "Save", name="Open").context["tournament"].name == "Open"
    assert "Give a deadline" in press(settings, "Save", entries_close_at="").text
    later = in_hours(5).replace(second=0, microsecond=0)
    page = press(settings, "Save", entries_close_at=f"{later:%Y-%m-%dT%H:%M}")
    assert "Open for bot entries" in page.text
    assert Job.objects.get(kind=Job.Kind.START).due_at == later


def test_the_job_of_an_old_deadline_does_not_start_the_tournament(api):
    pk = api.create(bots=["tidy", "heavy"], entries_close_at=in_hours(1))["id"]
    pass_the_deadline()
    claimed = claim(kind=Job.Kind.START)
    api.send("PATCH", f"/tournaments/{pk}", {"entries_close_at": in_hours(-2)}, 422)
    api.send("PATCH", f"/tournaments/{pk}", {"entries_close_at": in_hours(2)})
    queue.finish(claimed, contests.start_at_deadline(pk))
    assert api.status(pk) == "open"
    pass_the_deadline()
    work()
    assert api.status(pk) == "finished"
    api.send("PATCH", f"/tournaments/{pk}", {"entries_close_at": in_hours(2)}, 409)


@pytest.mark.parametrize("form", ["round-robin", "ladder"])
def test_start_asks_before_it_closes_entries_early(api, browser, form):
    plan = {"format": form, "bots": ["tidy", "heavy"], "entries_close_at": in_hours(1)}
    pk = api.create(**plan)["id"]
    page = press(browser.get(f"/tournaments/{pk}/"), "Start")
    assert "no more bots can enter" in asked(page)[0]
    assert api.status(pk) == "open"
    press(page, "Close entries and start")
    assert api.status(pk) == api.status(api.confirming.start(**plan)) == "running"
