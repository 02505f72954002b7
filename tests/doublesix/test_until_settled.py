import json
import os
import subprocess
from pathlib import Path

import pytest

from doublesix.cli import main
from engine.arena.sequential import IDENTICAL_DEALS
from engine.records import read_records
from tests.tournaments.club import CRASHES, HEAVIEST

SCRIPT = Path(__file__).parents[2] / "examples" / "ci.sh"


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
        command = ["sh", SCRIPT, "My bot", "block", tmp_path / "mine.py", *against]
        done = subprocess.run(command, env=os.environ | given, capture_output=True, text=True)
        if done.returncode:  # The site's answer comes after anything that curl has to say.
            return done.returncode, json.loads(done.stderr.splitlines()[-1])
        return 0, done.stdout

    lightest = HEAVIEST.replace("max", "min")
    assert len(SCRIPT.read_text().splitlines()) == 10
    assert send(HEAVIEST) == (0, "")
    status, answer = send(lightest)
    assert (status, answer["version"], answer["verdict"]) == (1, 2, "worse")
    status, answer = send(CRASHES)
    assert (status, answer["status"]) == (1, "rejected")
    assert send(HEAVIEST, "2") == (0, "better\n")
    status, answer = send(HEAVIEST, token="wrong")
    assert status == 1
    assert "token" in answer["detail"]
