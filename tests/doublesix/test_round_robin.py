import json

import pytest

from doublesix.cli import main
from engine.records import read_records

FIRST = "def play(view):\n    print('thinking')\n    return view['legal'][0]\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "class" / "ben").mkdir(parents=True)
    for name, text in {
        "ana.py": FIRST,
        "ben/bot.py": "def play(view):\n    return 1 / 0\n",
        "cleo.zip": "not a zip",
        "notes.txt": "",
    }.items():
        (tmp_path / "class" / name).write_text(text)
    return tmp_path / "class"


def play(capsys, *args):
    assert main(["play", "--seed=1", "--rule=target=30", *map(str, args)]) == 0
    return capsys.readouterr()


@pytest.mark.slow
def test_a_folder_plays_a_round_robin_the_same_whatever_the_jobs(capsys, folder, tmp_path):
    args = folder, "tidy", "tidy", "--matches=4", "--record", tmp_path / "all.dom"
    said = play(capsys, *args, "--json", "--jobs=1", "--log", tmp_path / "log")
    assert "cleo.zip: the file is not a zip" in said.err
    report, records = json.loads(said.out), (tmp_path / "all.dom").read_text()
    assert report["matches"] == len(list(read_records(records))) == 12
    assert [[bot["name"] for bot in pair["bots"]] for pair in report["pairs"]] == [
        ["ana", "ben"],
        ["ana", "tidy"],
        ["ben", "tidy"],
    ]
    first, _second, last = report["bots"]
    assert (last["name"], last["place"], last["wins"], last["forfeits"]) == ("ben", 3, 0, 8)
    assert last["low"] < last["rating"] < first["rating"] < first["high"]
    assert "--- ana, deal 2\nthinking" in (tmp_path / "log").read_text()
    text = play(capsys, *args, "--jobs=2").out
    assert (tmp_path / "all.dom").read_text() == records
    assert f"{last['low']:.0f} to {last['high']:.0f}" in text
    assert "3  ben   0  0  -" in text
    assert "ben forfeited 8 of 8" in text


def test_a_folder_that_wraps_one_bot_is_still_one_side(capsys, folder):
    for name in "ana.py", "cleo.zip", "notes.txt":
        (folder / name).unlink()
    report = json.loads(play(capsys, folder, "tidy", "--json", "--matches=1", "--jobs=1").out)
    assert [bot["name"] for bot in report["bots"]] == ["class", "tidy"]


def test_too_many_matches_are_refused(capsys, folder):
    assert main(["play", str(folder), "tidy", "--matches=1000000"]) == 1
    assert "3,000,000 matches" in capsys.readouterr().err
