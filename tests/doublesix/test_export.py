from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]

pytestmark = pytest.mark.slow


def test_results_and_records_move_to_another_site(new_site, tmp_path):
    here, there = new_site(), new_site()
    record = TESTS / "engine" / "records" / "partners-match.dom"
    here.run("import", record, "--league", "Club")
    text = here.run("export", "--league", "club").stdout
    assert text.splitlines()[1].startswith("partners-match,")
    book, records = tmp_path / "club.xlsx", tmp_path / "club.dom"
    for file in (book, records):
        here.run("export", "--league", "Club", "--output", file)
    assert "1 added" in there.run("import", book, "--league", "Copy").stdout
    assert there.run("export", "--league", "Copy").stdout == text
    assert (
        here.run("replay", records, "--json").stdout == here.run("replay", record, "--json").stdout
    )
    assert "no league" in here.run("export", "--league", "Nowhere", status=1).stderr
