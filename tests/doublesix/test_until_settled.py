import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from doublesix.cli import main
from engine.arena.sequential import IDENTICAL_DEALS
from engine.records import read_records
from tests.tournaments.club import CRASHES, HEAVIEST

SCRIPT = Path(__file__).parents[2] / "examples" / "ci.py"


def settle(capsys, *args, status=0):
    assert main(["play", "--until-settled", "--seed=1", "--jobs=1", *map(str, args)]) == status
    printed = capsys.readouterr().out
    return json.loads(printed) if "--json" in args else printed


@pytest.mark.parametrize("game", ["block", "trains"])  # In Trains the lowest score wins.
def test_the_verdict_is_on_the_first_bot(capsys, game):
    report = settle(capsys, "heavy", "random", "--game", game, "--json")
    heavy, random = report["bots"]
    assert report["verdict"] == "better"
    assert heavy["wins"] > random["wins"]
    assert report["matches"] % 2 == 0
    assert settle(capsys, "random", "heavy", "--game", game).endswith(
        "random is worse than heavy.\n"
    )


def test_a_bot_is_level_with_itself(capsys):
    report = settle(capsys, "heavy", "heavy", "--json")
    assert (report["verdict"], report["matches"]) == ("level", 2 * IDENTICAL_DEALS)


@pytest.mark.slow
def test_it_stops_at_the_same_match_whatever_the_jobs(capsys, tmp_path):
    found = []
    for jobs in (1, 3):
        file = tmp_path / f"{jobs}.dom"
        report = settle(capsys, "tidy", "heavy", "--json", "--jobs", jobs, "--record", file)
        assert report["matches"] == len(list(read_records(file.read_text()))) < 800
        found.append((report["verdict"], report["bots"][0]["low"], file.read_text()))
    assert found[0] == found[1]


def test_a_forfeit_gives_no_answer_and_fails(capsys, tmp_path):
    (tmp_path / "mine.py").write_text(CRASHES)
    report = settle(capsys, tmp_path / "mine.py", "heavy", "--json", status=1)
    assert (report["verdict"], report["matches"]) == ("stopped", 1)
    assert [(bot["low"], bot["high"]) for bot in report["bots"]] == [(None, None)] * 2
    assert "Not settled" in settle(capsys, tmp_path / "mine.py", "heavy", status=1)


@pytest.mark.parametrize("more", ["random", "--matches=4", "--hands=4"])
def test_it_takes_two_bots_and_no_length(capsys, more):
    with pytest.raises(SystemExit, match="2"):
        settle(capsys, "heavy", "tidy", more)
    assert "--until-settled" in capsys.readouterr().err.splitlines()[-1]


@pytest.mark.slow
def test_the_example_script_fails_a_version_that_is_worse(site, tmp_path):
    def send(source, *against, token=None):
        (tmp_path / "mine.py").write_text(source)
        given = {"SITE": site.url, "TOKEN": token or site.token(), "no_proxy": "*"}
        command = [sys.executable, SCRIPT, "My bot", "block", tmp_path / "mine.py", *against]
        done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr

    lightest = HEAVIEST.replace("max", "min")
    status, said = send(HEAVIEST)
    assert (status, said.startswith("v1 passed its check.")) == (0, True)
    assert send(lightest, "99") == (1, "The site refused: My bot has no version 99.\n")
    for number in (2, 3):  # The job fails again when it is run again.
        status, said = send(lightest)
        assert (status, said.splitlines()[0]) == (1, f"v{number} against v1: worse.")
    status, said = send(CRASHES)
    assert (status, said.splitlines()[0]) == (1, "v4 was rejected: crashed with ZeroDivisionError")
    assert send(lightest, "3") == (0, "v5 against v3: level.\n")
    status, said = send(HEAVIEST, token="wrong")
    assert (status, said.startswith("The site refused: Send a valid token")) == (1, True)
