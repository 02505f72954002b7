"""What a kill or a full disk leaves on a real site."""

import json
import resource
import sqlite3
import urllib.error
import zipfile
from contextlib import closing

import psutil
import pytest

from tests.costly_visitors import launcher_with, query
from tests.programs import Site, wait_for
from tests.release.visitor import Visitor

pytestmark = pytest.mark.thorough

STOP_WHEN_STAGED = """
import time; from tournaments.imports import importing; from tournaments.leagues import hidden
hidden.BATCH, stage = 2, importing._stage
importing._stage = lambda *args: (stage(*args), print("Staged", flush=True), time.sleep(600))
"""
DIE_BEFORE_DELETING = """
from tournaments.leagues import hidden, manage; hidden._purge = die
manage.delete_league(manage.league_named("Club"))
"""


def count(site, table):
    return query(site, f"SELECT count(*) FROM tournaments_{table}")[0][0]


def hidden_leagues(site):
    return query(site, "SELECT slug FROM tournaments_league WHERE slug LIKE '_hidden-%'")


def start_with(site, patch, *args):
    site.launcher = launcher_with(patch)
    process = site.start(*args)
    site.launcher = Site.launcher
    return process


def test_only_what_was_killed_is_cleared_and_no_backup_holds_it(new_site, tmp_path):
    site, file, backup = new_site(), tmp_path / "night.csv", tmp_path / "backup.zip"
    site.serve("--workers", "0").start_tournament(entrants=["Removed", "Ben"])
    file.write_text("home,away,score\nStaged,Ben,2-1\nBen,Cleo,2-0\nCleo,Staged,3-1\n")
    importer = start_with(site, STOP_WHEN_STAGED, "import", file, "--league", "Other")
    assert importer.stdout.readline() == "Staged\n", site.log
    (stage,) = hidden_leagues(site)
    assert start_with(site, DIE_BEFORE_DELETING, "doctor").wait() == -9
    assert (len(hidden_leagues(site)), count(site, "match")) == (2, 4)

    site.run("backup", backup)
    with zipfile.ZipFile(backup) as archive:
        stored = b"".join(map(archive.read, archive.namelist()))
    assert [word in stored for word in (b"Other", b"Staged", b"Removed")] == [True, False, False]

    worker = site.start("worker", "--jobs", "1")
    wait_for(lambda: len(hidden_leagues(site)) < 2)
    assert (hidden_leagues(site), count(site, "match")) == ([stage], 3)
    importer.kill()
    importer.wait()
    worker.kill()
    site.start("worker", "--jobs", "1")
    wait_for(lambda: not hidden_leagues(site))
    assert (count(site, "match"), count(site, "player")) == (0, 0)
    assert not list(site.database.parent.glob("_hidden-*"))

    # A fresh site's own regular job is no data of its own.
    fresh = new_site().serve("--workers", "0")
    fresh.run("shell", "-c", "from tournaments.jobs import queue; queue.enqueue_expiry()")
    fresh.run("restore", backup)
    assert query(fresh, "SELECT name FROM tournaments_league") == [("Other",)]


def test_health_bears_a_long_write_and_fails_while_no_file_can_be_written(new_site):
    site = new_site().serve("--workers", "0")
    script, server = Visitor(site, token=site.token()), psutil.Process(site.server.pid)

    def answer(path, data=None):
        try:
            return 200, json.loads(script.open(path, data))
        except urllib.error.HTTPError as refusal:
            return refusal.code, json.load(refusal)

    with closing(sqlite3.connect(site.database, timeout=30)) as long_write:
        long_write.execute("BEGIN IMMEDIATE")
        assert answer("/healthz")[0] == 200
    usual = server.rlimit(resource.RLIMIT_FSIZE)
    server.rlimit(resource.RLIMIT_FSIZE, (1, usual[1]))
    assert answer("/api/v1/leagues", b'{"name": "Club"}')[0] == 503
    wait_for(lambda: answer("/healthz") == (503, {"detail": "The database cannot be written."}))
    server.rlimit(resource.RLIMIT_FSIZE, usual)
    wait_for(lambda: answer("/healthz")[0] == 200)
