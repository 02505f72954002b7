import json
from pathlib import Path

TESTS = Path(__file__).parents[1]


def test_an_imported_file_gives_the_table_that_standings_gives(site):
    file = TESTS / "analytics" / "results" / "jornada.csv"
    assert "0 unchanged" in site.run("import", file, "--league", "La Peña").stdout
    assert "0 added" in site.run("import", file, "--league", "LA PEÑA").stdout
    table = json.loads(site.run("standings", file, "--format", "json").stdout)
    assert site.api("GET", "/leagues/la-pena/standings")["items"] == table


def test_a_refused_or_previewed_file_leaves_no_league(site):
    records = TESTS / "engine" / "records"
    refused = site.run("import", records / "refused-revoke.dom", "--league", "Club", status=1)
    assert "Line 9" in refused.stderr
    site.run("import", records / "block-match.dom", "--league", "Club", "--dry-run")
    site.run("import", records / "missing.csv", "--league", "Club", status=1)
    assert site.api("GET", "/leagues")["count"] == 0
