import json

import pytest

from doublesix.cli import main
from engine.records import read_records


def play(capsys, *args):
    assert main(["play", "--json", "--seed=1", "--jobs=1", *map(str, args)]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_default_is_a_hundred_matches_of_block(capsys):
    report = play(capsys, "heavy", "random")
    assert (report["game"], report["matches"]) == ("block", 100)
    heavy, random = report["bots"]
    assert heavy["wins"] + random["wins"] == 100
    assert heavy["low"] < heavy["points_per_hand"] == -random["points_per_hand"] < heavy["high"]
    assert (heavy["name"], heavy["forfeits"], heavy["fault"]) == ("heavy", 0, None)


def test_the_records_are_the_same_whatever_the_jobs_and_bear_out_the_report(capsys, tmp_path):
    args = "tidy", "random", "--game=draw", "--rule=teams=yes", "--rule=target=40", "--matches=7"
    play(capsys, *args, "--record", tmp_path / "one.dom")
    report = play(capsys, *args, "--record", tmp_path / "two.dom", "--jobs=2")
    text = (tmp_path / "one.dom").read_text()
    assert text == (tmp_path / "two.dom").read_text()
    records = list(read_records(text))
    assert (len(records), records[0].players) == (7, ("tidy", "random", "tidy", "random"))
    assert report["hands"] == sum(len(record.match.hands) for record in records)
    winners = [record.players[record.match.winner] for record in records]
    assert report["bots"][0]["wins"] == winners.count("tidy")


def test_single_hands_count_as_matches(capsys):
    report = play(capsys, "heavy", "random", "tidy", "--game=trains", "--hands=9")
    assert (report["matches"], report["hands"]) == (9, 9)


def test_the_table_gives_the_seed_and_a_verdict(capsys):
    assert main(["play", "tidy", "random", "--game=draw", "--hands=60", "--seed=5"]) == 0
    out = capsys.readouterr().out
    assert "seed 5" in out
    assert "tidy is ahead" in out


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("tidy nobody", "unknown bot 'nobody'"),
        ("tidy heavy --rule reserve=2", "block has no option 'reserve'"),
        ("tidy heavy random --game partners", "2 sides, not 3"),
        ("tidy heavy --record .", "Is a directory"),
    ],
)
def test_refused(capsys, args, message):
    assert main(["play", *args.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "args", ["", "heavy --matches 0", "heavy --matches 2 --hands 2", "heavy --rule target"]
)
def test_wrong_calls(args):
    with pytest.raises(SystemExit) as caught:
        main(["play", "tidy", *args.split()])
    assert caught.value.code == 2
