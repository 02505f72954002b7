"""Removing a league keeps a copy first, within limits, and never goes on silently without one."""

import zipfile
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from tests.tournaments.backups.removed_leagues.steps import bring_back, remove
from tests.tournaments.pages import asked, press
from tournaments.accounts import users
from tournaments.backups import folder
from tournaments.backups.removed_leagues import copies, listing, removal
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.leagues import manage
from tournaments.models import League, User


def after_each_copy(monkeypatch, step):
    write = copies.write
    monkeypatch.setattr(copies, "write", lambda *args: (write(*args), step()))


@pytest.mark.django_db(transaction=True)
def test_a_result_that_arrives_during_the_copy_is_kept_and_waits_for_no_lock(api, monkeypatch):
    pk, was_locked = api.start(), []

    def enter_a_result():
        was_locked.append(connection.in_atomic_block)
        api.play_out(pk)

    after_each_copy(monkeypatch, enter_a_result)
    remove()
    bring_back()
    assert (was_locked, api.status(pk)) == ([False, False], "finished")


def test_bots_wait_while_the_copy_is_made(api, monkeypatch):
    api.start(bots=["random", "heavy"])
    due = []
    after_each_copy(monkeypatch, lambda: due.append(queue.due().filter(kind="play").exists()))
    remove()
    bring_back()
    assert (due, queue.due().filter(kind="play").exists()) == ([False], True)


def test_the_list_does_not_count_teams_as_players(api):
    api.start([{"name": "Lion", "players": ["Leo", "Lea", "Lou"]}, "Swan"], card=[1])
    remove()
    assert [each.players for each in listing.removed().leagues] == [3]


def test_a_second_removal_leaves_the_copy_of_the_first(api, league):
    api.play_out(api.start())
    remove()
    with pytest.raises(Conflict, match="has been removed"):
        removal.remove(league, users.ensure_owner())
    assert [each.matches for each in listing.removed().leagues] == [1]


def test_a_refused_removal_leaves_no_copy(league, monkeypatch):
    def refuse(league):
        raise Conflict("No")

    monkeypatch.setattr(manage, "delete_league", refuse)
    with pytest.raises(Conflict, match="No"):
        remove()
    assert list(removal.path().iterdir()) == []


def test_a_copy_holds_no_other_league_and_no_account_s_details(league, organiser):
    User.objects.update(email="zq@example.org", password="zq-hash", username="zq-name")
    manage.create_league("zq-league", organiser).players.create(name="zq-player")
    league.players.create(name="Ana")
    remove()
    with zipfile.ZipFile(removal.kept()[0].path) as copy:
        stored = b"".join(map(copy.read, copy.namelist()))
    assert (b"Ana" in stored, b"zq" in stored) == (True, False)


@pytest.mark.parametrize("cause", ["disk", "site", "size", "folder"])
def test_without_a_copy_it_asks_first(league, visit, monkeypatch, free_bytes, cause):
    if cause == "disk":
        free_bytes(400_000_000)
    elif cause == "site":
        monkeypatch.setattr(removal, "BYTES_FOR_THE_SITE", 0)
    elif cause == "size":
        monkeypatch.setattr(removal, "_room", lambda by: 100)
    else:
        removal.path().write_text("A file is in the folder's place.")
    page = press(visit("owner").get("/leagues/club/remove/"), "Yes")
    assert "No copy of Club can be kept" in asked(page)[0]
    assert League.objects.exists()
    press(page, "Remove it without a copy")
    assert not League.objects.exists()
    assert list(removal.path().glob("*")) == []


def test_one_account_cannot_take_the_room_of_others_or_push_anything_out(
    league, organiser, person, monkeypatch
):
    monkeypatch.setattr(removal, "BYTES_FOR_AN_ACCOUNT", 2_000_000)
    backup = folder.make(folder.Reason.AUTOMATIC)
    for name in "abc":
        manage.create_league(name, organiser)
    remove("a", organiser)
    remove("b", organiser)
    with pytest.raises(Conflict, match="No copy of c"):
        remove("c", organiser)
    remove("club", person("owner"))
    assert [each.slug for each in listing.removed().leagues] == ["club", "b", "a"]
    assert folder.kept() == [backup]


def test_a_copy_goes_after_thirty_days_and_so_does_what_a_crash_left(league, monkeypatch):
    remove()
    (copy,) = removal.kept()
    (removal.path() / f".{copy.path.name}.part").touch()
    monkeypatch.setattr(timezone, "now", lambda: copy.made + timedelta(days=30, seconds=-1))
    removal.clear_expired()
    assert list(removal.path().iterdir()) == [copy.path]
    monkeypatch.setattr(timezone, "now", lambda: copy.made + timedelta(days=30))
    assert listing.removed().leagues == []
    removal.clear_expired()
    assert not copy.path.exists()
