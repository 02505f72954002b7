"""The command, and reading one moment of a real database."""

import pytest

pytestmark = pytest.mark.slow

SET_UP = """
from tournaments.leagues import manage
manage.create_league("Club", None)
manage.create_league("Cellar", None, is_public=False)
"""
ONE_MOMENT = """
from concurrent.futures import ThreadPoolExecutor
from tournaments.models import League
from tournaments.publishing import snapshots
from tournaments.publishing.web import crawl
clubs = League.objects.filter(slug="club")
with snapshots.fitted(clubs.get()) as league, ThreadPoolExecutor() as other:
    other.submit(clubs.update, name="Renamed").result()
    assert b"Renamed" not in crawl.files_of(league, "en")["index.html"]
assert clubs.get().name == "Renamed"
"""


def with_leagues(site):
    site.run("migrate")
    site.run("shell", "-c", SET_UP)
    return site


def test_the_command_publishes_a_public_league_and_refuses_the_rest(new_site, tmp_path):
    site, folder = with_leagues(new_site()), tmp_path / "www"
    assert "is private" in site.run("publish", "--league", "Cellar", folder, status=1).stderr
    assert "no league" in site.run("publish", "--league", "Pub", folder, status=1).stderr
    assert not folder.exists()
    said = site.run("publish", "--league", "club", folder, "--language", "es").stdout
    assert str(folder / "index.html") in said
    assert b'<html lang="es">' in (folder / "index.html").read_bytes()


@pytest.mark.thorough
@pytest.mark.parametrize("database", ["sqlite", "postgres"])
def test_a_write_is_neither_held_up_nor_half_published(new_site, request, database):
    url = request.getfixturevalue("postgres").new_database() if database == "postgres" else ""
    with_leagues(new_site(DATABASE_URL=url)).run("shell", "-c", ONE_MOMENT)
