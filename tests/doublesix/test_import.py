import json
from pathlib import Path

import pytest

from tests.release.visitor import Visitor

TESTS = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def test_an_imported_file_gives_the_table_that_standings_gives(site):
    file = TESTS / "analytics" / "results" / "jornada.csv"
    assert "0 unchanged" in site.run("import", file, "--league", "La Peña", "--public").stdout
    assert "0 added" in site.run("import", file, "--league", "LA PEÑA").stdout
    table = json.loads(site.run("standings", file, "--format", "json").stdout)
    assert site.api("GET", "/leagues/la-pena/standings")["items"] == table


def test_a_copy_updates_its_tournament_and_says_what_it_leaves(new_site, tmp_path):
    site, first, copy = new_site(), tmp_path / "Liga.csv", tmp_path / "Liga (1).csv"
    rows = "Date,Home,Away,Score\n2026-03-14,Ana / Ben,Cleo / Dev,200-145\n"
    first.write_text(rows + "2026-03-21,Ana / Cleo,Ben / Dev,200-90\n")
    copy.write_text(rows)
    site.run("import", first, "--league", "Club", "--split", "/")
    done = site.run("import", copy, "--league", "Club")
    assert "Liga: 0 added, 0 changed, 0 removed, 1 unchanged" in done.stdout
    assert (
        "Ana + Cleo – Ben + Dev  200–90\nThey stay. To remove them, give --replace." in done.stderr
    )
    done = site.run(
        "import", copy, "--league", "Club", "--tournament", "Twice", "--no-skip-repeats"
    )
    assert "already in “Liga”, so it counts twice" in done.stderr


def test_a_refused_or_previewed_file_leaves_no_league(site):
    records = TESTS / "engine" / "records"
    refused = site.run("import", records / "refused-revoke.dom", "--league", "Club", status=1)
    assert "Line 9" in refused.stderr
    site.run("import", records / "block-match.dom", "--league", "Club", "--dry-run")
    site.run("import", records / "missing.csv", "--league", "Club", status=1)
    assert site.api("GET", "/leagues")["count"] == 0
    assert (
        "Made a new league"
        in site.run("import", records / "block-match.dom", "--league", "Club").stdout
    )


def test_a_new_league_is_private_and_stays_so(site):
    file = TESTS / "analytics" / "results" / "jornada.csv"
    assert "“Mistyped”. It is private" in site.run("import", file, "--league", "Mistyped").stdout
    refused = site.run("import", file, "--league", "Mistyped", "--public", status=1)
    assert "only for a new league" in refused.stderr
    assert "Mistyped" not in Visitor(site).open("/")
