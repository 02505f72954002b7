"""Writes that are planned before the lock is taken, with a batch of only two matches."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.db import connection

from analytics.files import read_results
from tests.tournaments.club import Api, confirmed, names
from tests.tournaments.worker import expire
from tournaments import access
from tournaments.accounts import users
from tournaments.errors import Conflict
from tournaments.events import draws, entrants, planning, rounds
from tournaments.hall.table_codes import table_codes
from tournaments.imports import batches, importing
from tournaments.leagues import hidden, lock, manage
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Job, League, Match, Player, Result, Seat, TableCode, Tournament, bulk
from tournaments.results.entering import enter_result
from tournaments.results.entries import Entry

NIGHT = "home,away,home score,away score\nAna,Ben,100,50\nBen,Cleo,100,60\nCleo,Ana,100,70\n"


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(hidden, "BATCH", 2)


@pytest.fixture
def meanwhile(monkeypatch):
    """Runs a step once, just after the first call of a function."""

    def arrange(module, name, step):
        real = getattr(module, name)

        def then_step(*args):
            monkeypatch.setattr(module, name, real)
            answer = real(*args)
            step()
            return answer

        monkeypatch.setattr(module, name, then_step)

    return arrange


def store(league, text=NIGHT, **options):
    found = read_results(text.encode(), "night.csv")
    batch = batches.from_results(found, "night.csv", batches.Destination(game="block"))
    return importing.store(league, batch, **options)


def seated(api, pk, status=None):
    sides = [side for match in api.matches(pk, status) for side in match["sides"]]
    return {name for side in sides for name in side}


def counts():
    return [model.objects.count() for model in (League, Tournament, Match, Seat, Result, Player)]


def test_an_import_is_out_of_sight_until_it_is_whole(api, league, meanwhile):
    owner, seen = users.ensure_owner(), []

    def look():
        seen.extend([Match.objects.count(), league.players.count(), league.tournaments.count()])
        seen.append(list(access.visible_leagues(owner)))
        Api(owner).get(f"/matches/{Match.objects.first().pk}", 404)

    meanwhile(importing, "_stage", look)
    store(league)
    assert seen == [3, 0, 0, [league]]
    assert counts() == [1, 1, 3, 6, 3, 3]
    matches = api.matches(league.tournaments.get().pk)
    assert [(m["sides"], m["scores"]) for m in matches][-1] == ([["Cleo"], ["Ana"]], [100, 70])
    assert league.players.count() == 3


def test_an_import_that_is_refused_at_the_end_leaves_nothing(league):
    def refuse(report):
        raise Conflict("No.")

    with pytest.raises(Conflict, match="No"):
        store(league, before_writing=refuse)
    assert counts() == [1, 0, 0, 0, 0, 0]


def test_an_import_finds_the_players_who_were_added_while_it_planned(api, league, meanwhile):
    meanwhile(importing, "_stage", lambda: api.create(["Ana", "Ben"]))
    assert [player.name for player in store(league).names.new] == ["Cleo"]
    assert counts() == [1, 2, 3, 6, 3, 3]


def test_two_imports_of_one_file_at_once_store_it_once(league, meanwhile):
    meanwhile(importing, "_stage", lambda: store(League.objects.get(pk=league.pk)))
    assert store(league).counts["unchanged"] == 3
    assert counts() == [1, 1, 3, 6, 3, 3]


def test_an_import_into_a_league_that_is_deleted_meanwhile_is_refused(api, league, meanwhile):
    api.create(["Ana", "Ben"])
    meanwhile(importing, "_stage", lambda: manage.delete_league(league))
    with pytest.raises(Conflict, match="removed"):
        store(league)
    assert counts() == [0, 0, 0, 0, 0, 0]


def test_a_draw_leaves_out_someone_who_withdrew_while_it_was_planned(api, meanwhile):
    pk = api.create(names(5))["id"]
    meanwhile(draws, "stage", lambda: api.confirming.withdraw(pk, "P5"))
    api.next_round(pk)
    assert seated(api, pk) == set(names(4))
    assert counts()[:4] == [1, 1, 6, 12]


def test_two_starts_at_once_draw_once(api, meanwhile):
    pk = api.create(names(4))["id"]
    meanwhile(draws, "stage", lambda: api.next_round(pk))
    api.next_round(pk, 409)
    assert counts()[:4] == [1, 1, 6, 12]


def test_a_second_withdrawal_during_replanning_gives_one_schedule_without_either(api, meanwhile):
    pk = api.start(names(6), format="rotating", game="partners", rounds=4, pairing="schedule")
    meanwhile(draws, "stage", lambda: api.confirming.withdraw(pk, "P2"))
    api.confirming.withdraw(pk, "P1")
    assert [match["round"] for match in api.matches(pk, "waiting")] == [2, 3, 4]
    assert seated(api, pk, "waiting") == {"P3", "P4", "P5", "P6"}
    assert League.objects.count() == 1


def test_scores_that_keep_coming_do_not_spoil_a_new_schedule(api, meanwhile, monkeypatch):
    pk = api.start(names(12), format="rotating", game="partners", rounds=3, pairing="schedule")
    first, *_others, last = api.matches(pk, "ready")

    def score():
        api.put(last, scores=[200, 100])
        monkeypatch.setattr(draws, "prepare", lambda *args: pytest.fail("It was planned again."))

    meanwhile(draws, "stage", score)
    api.confirming.withdraw(pk, first["sides"][0][0])
    assert len(seated(api, pk, "waiting")) == 11


def test_a_round_is_paired_from_a_correction_made_while_it_was_planned(api, meanwhile):
    pk = api.start(names(4), format="swiss")
    api.play_out(pk)
    first, second = api.matches(pk)
    turned = first["scores"][::-1]
    meanwhile(draws, "stage", lambda: api.put(first, scores=turned, revision=1, reason="Misread"))
    api.next_round(pk)
    winners = sorted([max(first["sides"]), min(second["sides"])])
    assert winners in [sorted(match["sides"]) for match in api.matches(pk, "ready")]


def test_a_schedule_that_a_crash_lost_is_planned_at_the_next_round(api, monkeypatch):
    pk = api.start(names(5), format="rotating", game="partners", rounds=3, pairing="schedule")
    monkeypatch.setattr(rounds, "afterwards", lambda step: None)
    api.confirming.withdraw(pk, "P1")
    api.play_out(pk)
    api.next_round(pk)
    assert [match["round"] for match in api.matches(pk, "ready")] == [2]
    assert [match["round"] for match in api.matches(pk, "waiting")] == [3]


def test_a_league_that_keeps_changing_is_planned_under_the_lock(league):
    plans = []

    def plan():
        with lock.lock_league(league.pk):
            plans.append(len(plans) + 1)
        return plans[-1]

    with lock.plan_then_lock(league.pk, plan) as used:
        assert used == lock.PLANS_WITHOUT_THE_LOCK + 1


def test_a_step_left_for_afterwards_is_dropped_with_its_write(league):
    done = []

    def undone_write():
        with lock.lock_league(league.pk):
            lock.afterwards(lambda: done.append("undone"))
            raise Conflict

    with lock.lock_league(league.pk):
        lock.afterwards(lambda: done.append("kept"))
        with pytest.raises(Conflict):
            undone_write()
        assert not done
    assert done == ["kept"]


@pytest.mark.slow
@pytest.mark.postgresql
@pytest.mark.django_db(transaction=True)
def test_planning_and_deleting_in_batches_hold_no_transaction(api, monkeypatch):
    held = {}

    def watch(module, name):
        real = getattr(module, name)

        def watched(*args, **options):
            held.setdefault(name, set()).add(connection.in_atomic_block)
            return real(*args, **options)

        monkeypatch.setattr(module, name, watched)

    for module, name in ((draws, "prepare"), (importing, "_stage"), (hidden, "_purge")):
        watch(module, name)
    monkeypatch.setattr("tournaments.models.bulk._ROWS_IN_A_TURN", 5)
    pk = api.start(names(8), format="rotating", game="partners", pairing="schedule")
    with confirmed():
        entrants.withdraw(Tournament.objects.get(pk=pk), PlayerRef("P1"))
    store(league := League.objects.get())
    manage.delete_league(league)
    assert held == {"prepare": {False}, "_stage": {False}, "_purge": {False}}
    assert counts() == [0, 0, 0, 0, 0, 0]


def test_an_undone_match_takes_no_result_while_it_waits_to_be_deleted(api, monkeypatch):
    pk = api.start(names(3))
    match, purges = Match.objects.select_related("tournament__league").first(), []
    monkeypatch.setattr(hidden, "afterwards", purges.append)
    rounds.undo_round(Tournament.objects.get(pk=pk))
    assert (api.status(pk), api.matches(pk)) == ("open", [])
    with pytest.raises(Conflict):
        enter_result(match, Entry(scores=[100, 50]), None)
    purges.pop()()
    assert counts()[:4] == [1, 1, 0, 0]


def test_deleting_a_tournament_of_bots_deletes_its_jobs(api):
    api.start(bots=["random", "heavy", "tidy"])
    assert Job.objects.filter(kind=Job.Kind.PLAY).exists()
    planning.delete_tournament(Tournament.objects.get())
    assert not Job.objects.filter(kind=Job.Kind.PLAY).exists()


def test_deleting_a_tournament_leaves_the_others_and_the_players(api):
    gone, kept = api.start(names(4)), api.start(names(3))
    for pk in (gone, kept):
        api.play_out(pk)
    planning.delete_tournament(Tournament.objects.get(pk=gone))
    assert counts() == [1, 1, 3, 6, 3, 4]
    assert api.status(kept) == "finished"


def test_what_a_crash_leaves_is_out_of_reach_and_goes_with_the_regular_job(
    api, league, monkeypatch
):
    pk = api.start(names(4))
    table_codes(Tournament.objects.get())
    room = api.send("POST", f"/matches/{api.matches(pk)[0]['id']}/room")
    with monkeypatch.context() as crash:
        crash.setattr(hidden, "afterwards", lambda step: None)
        manage.delete_league(league)
    for visitor in (Api(), api, Api(users.ensure_owner())):
        visitor.get(f"/tournaments/{pk}", 404)
        assert visitor.get("/leagues")["items"] == []
    assert api.client.get(f"/rooms/{room['seats'][0]['token']}/").status_code == 404
    assert (manage.league_named("Club"), TableCode.objects.count()) == (None, 0)
    with pytest.raises(Conflict, match="removed"):
        rounds.undo_round(Tournament.objects.get())
    again = manage.create_league("Club", None)
    assert again.slug == "club"
    manage.delete_league(again)
    League.objects.create(slug=f"{League.HIDDEN}staged-abandoned")
    with hidden.staging() as new_stage:
        in_use = new_stage()
        expire()
        assert list(League.objects.all()) == [in_use]
    assert counts() == [0, 0, 0, 0, 0, 0]


def test_an_import_whose_stage_was_taken_for_abandoned_stores_nothing(
    league, meanwhile, monkeypatch
):
    monkeypatch.setattr("tournaments.leagues.stage_locks.is_held", lambda slug: False)
    meanwhile(importing, "_stage", lambda: list(hidden.left_behind()))
    with pytest.raises(Conflict, match="interrupted"):
        store(league)
    expire()
    assert counts() == [1, 0, 0, 0, 0, 0]


@pytest.mark.django_db(transaction=True)
def test_an_import_stops_while_the_disk_still_has_space_to_delete_it(
    league, meanwhile, monkeypatch
):
    def fill_the_disk():
        assert Match.objects.count() == 3
        monkeypatch.setattr("shutil.disk_usage", lambda path: SimpleNamespace(free=1_000_000))

    meanwhile(bulk, "_insert", fill_the_disk)
    is_sqlite = connection.vendor == "sqlite"  # The disk of PostgreSQL is not ours to see.
    with pytest.raises(Conflict, match="nearly full") if is_sqlite else nullcontext():
        store(league)
    assert counts()[:3] == ([1, 0, 0] if is_sqlite else [1, 1, 3])
