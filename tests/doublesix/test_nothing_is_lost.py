"""Real processes that back up, restore and migrate, some of them killed at a chosen statement."""

import signal
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from pathlib import Path

import psycopg
import pytest
from django.core.files.base import ContentFile

from tests.programs import wait_for
from tests.release.visitor import Visitor

pytestmark = pytest.mark.thorough

OLDER = Path(__file__).parent / "backups" / "format-1_0022.zip"
PAGE = "/owner/backups/"
KILLED_AT = """
import os, re, signal, sys
from django.db.backends.signals import connection_created
from doublesix.cli import main

def watch(execute, sql, params, *rest):
    if re.search(sys.argv[1], f"{sql} {params}"):
        os.kill(os.getpid(), signal.SIGKILL)
    return execute(sql, params, *rest)

def connected(connection, **_):
    connection.execute_wrappers.append(watch)

connection_created.connect(connected)
main(sys.argv[2:])
"""
AS_AN_OLDER_SITE = f"""
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from tournaments.backups import archives, upgrades
file = open({str(OLDER)!r}, "rb")
with archives.opened(file) as archive, upgrades.all_or_nothing():
    MigrationExecutor(connection).migrate([("tournaments", archive.migration)])
    archives.load(archive)
"""
BACK_UP = "from tournaments.backups import folder; folder.make(folder.Reason.BY_HAND)"
RESTORE = """
from tournaments.backups import folder, restoring
from tournaments.models import User
restoring.replace_site(folder.kept()[0].path, User(username="owner"), "", lambda owner: None)
"""


def kill(site, statement, *args):
    command = [sys.executable, "-c", KILLED_AT, statement, *args]
    done = subprocess.run(command, env=site.env, capture_output=True, text=True)
    assert done.returncode == -signal.SIGKILL, done.stderr


def everything(site):
    """Return the tables and their rows."""
    if url := site.env["DATABASE_URL"]:
        with psycopg.connect(url) as database:
            listing = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
            return {
                table: sorted(database.execute(f"SELECT each::text FROM {table} each"))
                for (table,) in database.execute(listing).fetchall()
            }
    with closing(sqlite3.connect(site.database)) as database:
        return list(database.iterdump())


def backups(site, pattern="*"):
    return sorted((site.folder / "data" / "backups").glob(pattern))


def results_in(backup):
    with zipfile.ZipFile(backup) as archive:
        return len(archive.read("result.jsonl").splitlines())


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request):
    is_sqlite = request.param == "sqlite"
    return "" if is_sqlite else request.getfixturevalue("postgres").new_database()


def test_a_kill_during_a_migration_a_backup_or_a_restore_loses_nothing(new_site, database_url):
    site = new_site(DATABASE_URL=database_url)
    site.run("shell", "-c", AS_AN_OLDER_SITE)
    before = everything(site)

    (blocking := site.folder / "data" / "backups").write_text("A file is in the folder's place.")
    assert "Nothing was changed" in site.run("user", "ana", status=1).stderr
    assert everything(site) == before
    blocking.unlink()

    # This migration makes indexes, so Django itself would record it after committing it.
    kill(site, 'INSERT INTO "django_migrations".*0023_', "migrate")
    assert everything(site) == before
    (saved,) = backups(site, "*before-upgrade*")
    assert results_in(saved) == results_in(OLDER) > 0
    site.run("user", "ana")

    before, kept = everything(site), backups(site)
    kill(site, 'FROM "tournaments_result"', "shell", "-c", BACK_UP)
    assert backups(site, "*.zip") == kept
    assert backups(site, ".*.part")
    site.run("shell", "-c", BACK_UP)
    assert not backups(site, ".*.part")
    assert everything(site) == before

    site.run("user", "ben")
    before = everything(site)
    kill(site, 'INSERT INTO "tournaments_result"', "shell", "-c", RESTORE)
    assert everything(site) == before


def test_a_later_database_is_refused_by_name_of_the_way_back(new_site, tmp_path):
    site = new_site().serve("--workers", "0")
    site.stop()
    (saved,) = backups(site)  # A new database is not backed up before its first migration.
    with closing(sqlite3.connect(site.database)) as database, database:
        database.execute(
            "INSERT INTO django_migrations (app, name, applied) "
            "VALUES ('tournaments', '9999_later', '2030-01-01')"
        )
    before = everything(site)
    for command in (
        *(("serve", "--port", "0"), ("worker",), ("migrate",), ("changepassword", "owner")),
        *(("backup", tmp_path / "new.zip"), ("restore", saved), ("doctor",)),
    ):
        done = site.run(*command, status=1)
        assert "later version of Doublesix" in done.stderr + done.stdout
        assert str(saved) in done.stderr + done.stdout
    assert everything(site) == before


def test_a_running_site_restores_an_older_upload_and_backs_up_as_it_stops(
    new_site, database_url, tmp_path
):
    site, drive = new_site(DATABASE_URL=database_url).serve(), tmp_path / "drive"
    drive.mkdir()
    owner = Visitor(site)
    owner.submit(site.sign_in_link.removeprefix(site.url))
    site.api("POST", "/leagues", {"name": "Made later"})
    owner.submit(PAGE, f"{PAGE}second-folder/", folder=drive)
    assert "has been backed up" in owner.submit(PAGE, f"{PAGE}new/")

    file = ContentFile(OLDER.read_bytes(), OLDER.name)
    assert "will go: Made later." in owner.submit(PAGE, f"{PAGE}upload/", file=file)
    assert "has been restored" in owner.submit(f"{PAGE}restore/?file=uploaded-to-restore.zip")
    assert "Made later" not in owner.open("/")

    site.tokens.clear()
    pk = site.start_tournament(bots=["heavy", "random"], matches_per_pair=2)
    wait_for(lambda: site.api("GET", f"/tournaments/{pk}")["status"] == "finished")
    site.stop()
    assert results_in(max(drive.iterdir())) >= results_in(OLDER) + 2
    assert "Traceback" not in site.log
