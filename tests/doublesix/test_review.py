import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from rich.cells import cell_len

from doublesix.cli import main

RECORDS = Path(__file__).parents[1] / "engine" / "records"
ONLOOKER, REVOKE = RECORDS / "partners-onlooker.dom", RECORDS / "refused-revoke.dom"


def test_it_lists_the_costliest_moves_then_each_decision_and_then_each_player(capsys):
    assert main(["review", str(ONLOOKER)]) == 0
    title, _ana, ben, _cleo, _dev, decisions, players = (
        capsys.readouterr().out.strip().split("\n\n")
    )
    assert title == f"{ONLOOKER}:1: partners, Ana + Cleo v Ben + Dev"
    assert ben.startswith("Costliest moves of Ben\n")
    assert (
        "  Hand 1, move 4: 3-5 on the left end\n"
        "    The table showed 3 on the left end, 2 on the right end. In hand: "
    ) in ben
    assert "It would have got rid of a double, which fits only one number." in ben
    rows = [re.split(r"\s{2,}", line.strip()) for line in decisions.splitlines()]
    assert rows[0] == ["hand", "move", "player", "played", "best", "cost"]
    assert rows[2][:5] == ["1", "4", "Ben", "3-5 on the left end", "2-2 on the right end"]
    assert rows[2][6] == "mistake"
    counts = [line.split()[:2] for line in players.splitlines()[1:]]
    assert counts == [["Ana", "4"], ["Ben", "3"], ["Cleo", "2"], ["Dev", "3"]]


def test_columns_line_up_and_one_name_in_two_seats_is_told_apart(capsys, tmp_path):
    night = tmp_path / "night.dom"
    night.write_text(ONLOOKER.read_text().replace("Cleo", "Ana").replace("Ben", "麻雀"))
    assert main(["review", str(night)]) == 0
    players = capsys.readouterr().out.strip().splitlines()[-4:]
    assert [line.split("  ")[0] for line in players] == ["Ana (A)", "麻雀", "Ana (C)", "Dev"]
    assert len(set(map(cell_len, players))) == 1


def test_json_has_a_line_for_each_match_refused_or_not(capsys, tmp_path):
    night = tmp_path / "night.dom"
    night.write_text(REVOKE.read_text() + ONLOOKER.read_text())
    assert main(["review", str(night), "--json"]) == 1
    refused, reviewed = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["line"], set(refused)) == (9, {"error", "line"})
    assert len(reviewed["loss_per_decision"]) == len(reviewed["players"]) == 4
    first = reviewed["decisions"][0]
    assert (first["hand"], first["move"], first["seat"], first["played"]) == (1, 3, 0, "6-2@R")


@pytest.mark.parametrize("file", [REVOKE, RECORDS / "missing.dom", RECORDS])
def test_it_refuses_as_replay_does(file, capsys):
    assert main(["replay", str(file)]) == 1
    refusal = capsys.readouterr()
    assert main(["review", str(file)]) == 1
    assert capsys.readouterr() == refusal


def test_it_says_why_a_hand_without_its_deal_is_passed_over(capsys, tmp_path):
    night = tmp_path / "night.dom"
    night.write_text("Game: block\nPlayer A: Ana\nPlayer B: Ben\nHand 1\nA: 6-6\nB: 6-3\n")
    assert main(["review", str(night)]) == 0
    assert 'no decision to review.\n\nHand 1 has no "holds"' in capsys.readouterr().out


def test_it_does_not_load_django():
    script = (
        "import sys; from doublesix.cli import main;"
        f"assert main(['review', {str(ONLOOKER)!r}]) == 0; assert 'django' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True, capture_output=True)


def test_moves_in_trains_have_the_numbers_that_ask_takes(capsys, tmp_path):
    file = str(tmp_path / "trains.dom")
    duel = ["random", "random", "--game=trains", "--rule=hand-size=20", "--hands=1", "--seed=1"]
    assert main(["play", *duel, "--jobs=1", "--record", file]) == 0
    capsys.readouterr()
    assert main(["review", file, "--json"]) == 0
    decisions = json.loads(capsys.readouterr().out)["decisions"]
    stop = next(each for each in decisions[:-1] if each["played"] == "stop")
    for each in (stop, decisions[-1]):
        place = ["--hand=1", f"--move={each['move']}", *["--stop"] * (each["played"] == "stop")]
        assert main(["ask", "heavy", file, *place, "--json"]) == 0
        asked = json.loads(capsys.readouterr().out)
        assert (asked["seat"], asked["played"]) == (each["seat"], each["played"])
