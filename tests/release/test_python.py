"""What the manual says of the objects that the public functions return."""

from pathlib import Path

import pytest

from analytics.files import Columns, ResultsFileError, read_results
from engine.errors import RecordError
from engine.records import Record, decode, read_records
from engine.review import review

RECORD = (Path(__file__).parent / "sample.dom").read_bytes()


def test_a_record_is_read_and_stepped_through():
    (record,) = read_records(decode(RECORD))
    assert isinstance(record, Record)
    assert (list(record.players), record.side_names) == (["Ana", "Ben"], ["Ana", "Ben"])
    assert (record.sides, record.headers, record.line) == (
        [["Ana"], ["Ben"]],
        {"Note": "Sample"},
        1,
    )
    (hand,) = record.match.hands
    seen = [(dict(each.layout.ends), list(each.points)) for each in hand.positions()]
    assert (len(seen), seen[2], seen[-1]) == (
        10,
        ({"L": 5, "R": 0}, [0, 0]),
        ({"L": 3, "R": 0}, [5, 0]),
    )


def test_a_refused_record_gives_its_line():
    (error,) = read_records(decode(RECORD.replace(b"B: 4-4@R", b"B: 6-6@R")))
    assert isinstance(error, RecordError)
    assert error.line == 16
    assert "6-6" in error.message


def test_a_match_is_reviewed():
    (record,) = read_records(decode(RECORD))
    found = review(record.match)
    assert (found.is_complete, len(found.loss_per_decision)) == (True, 2)
    for name in ("hand", "move", "seat", "played", "best", "cost", "is_mistake", "expected"):
        assert hasattr(found.decisions[0], name)


def test_results_are_read():
    data = b"Date,Home,Away,Score\n2026-03-14,Ana / Ben,Cleo / Dev,200-145\n"
    found = read_results(data, "night.csv", Columns(split="/"))
    (result,) = found.results
    sides = [(side.players, side.score) for side in result.sides]
    assert sides == [(("Ana", "Ben"), 200), (("Cleo", "Dev"), 145)]
    assert (str(result.day), result.round) == ("2026-03-14", None)
    assert (found.rows, found.sheets, found.warnings) == ([2], [""], [])
    assert {type(note) for note in found.notes} == {str}
    assert read_results(data, "night.csv", found.columns).results == found.results


def test_a_refused_file_gives_its_headings_and_readings():
    data = b"Date,Home,Away,Score\n01/02/2026,Ana,Ben,200-145\n"
    with pytest.raises(ResultsFileError) as refusal:
        read_results(data, "night.csv")
    assert refusal.value.headings == ["Date", "Home", "Away", "Score"]
    days = [read_results(data, "night.csv", each).results[0].day for each in refusal.value.readings]
    assert list(map(str, days)) == ["2026-02-01", "2026-01-02"]
