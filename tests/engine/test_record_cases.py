import json
from pathlib import Path

import pytest

from engine.errors import RecordError
from engine.records import decode, read_records, write_record

RECORDS = Path(__file__).parent / "records"
EXPECTED = json.loads((RECORDS / "expected.json").read_text(encoding="utf-8"))


def result(record):
    match = record.match
    hands = [{"end": hand.end, "points": hand.points} for hand in match.hands]
    return {"hands": hands, "scores": match.scores, "winner": match.winner}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_gives_its_result_or_line(name):
    expected = {key: value for key, value in EXPECTED[name].items() if key != "shows"}
    [record] = read_records(decode((RECORDS / name).read_bytes()))
    if "line" in expected:
        assert isinstance(record, RecordError)
        assert record.line == expected["line"]
    else:
        assert result(record) == expected
        [again] = read_records(write_record(record))
        assert result(again) == expected
