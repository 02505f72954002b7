import json

import pytest

from doublesix.cli import main
from engine.records import read_records

DUEL = ["play", "random", "tidy", "--game", "partners", "--seed", "1", "--jobs", "1"]


def played(capsys, *args):
    assert main([*args, "--json"]) == 0
    return json.loads(capsys.readouterr().out)


def test_the_first_bot_is_reviewed_in_whichever_seat_it_has(capsys, tmp_path):
    file = tmp_path / "all.dom"
    three = ["play", "random", "tidy", "heavy", "--hands", "9", "--seed", "1", "--jobs", "1"]
    review = played(capsys, *three, "--review", "--record", str(file))["review"]
    assert main(["review", str(file), "--json"]) == 0
    matches = list(map(json.loads, capsys.readouterr().out.splitlines()))
    own = {
        (number, each["hand"], each["move"]): each
        for number, match in enumerate(matches, 1)
        for each in match["decisions"]
        if match["players"][each["seat"]] == "random"
    }
    assert len({record.players.index("random") for record in read_records(file.read_text())}) == 3
    assert (review["bot"], review["summary"]["decisions"]) == ("random", len(own))
    examples = [each for group in review["summary"]["kinds"] for each in group["examples"]]
    assert examples
    for each in examples:
        decision = own[each["match"], each["hand"], each["move"]]
        assert (each["played"], each["best"]) == (decision["played"], decision["best"])
        assert each["cost"] == pytest.approx(decision["cost"], abs=0.01)


def test_the_matches_of_a_deal_are_kept_together_and_are_one_observation(capsys):
    review = played(capsys, *DUEL, "--hands", "6", "--review-hands", "1")["review"]
    assert (review["matches"], review["hands"]) == (2, 2)
    assert review["summary"]["total"]["loss"]["low"] is None


def test_the_text_has_the_figures_of_the_json_and_the_duel_is_the_same(capsys):
    plain = played(capsys, *DUEL, "--hands", "4")
    both = played(capsys, *DUEL, "--hands", "4", "--review")
    assert "review" not in plain
    assert plain["bots"][0]["points_per_hand"] == both["bots"][0]["points_per_hand"]
    assert main([*DUEL, "--hands", "4", "--review"]) == 0
    text = capsys.readouterr().out.partition("Where random loses points")[2]
    [total] = [line for line in text.splitlines() if line.startswith("In all")]
    assert float(total.split()[2]) == both["review"]["summary"]["total"]["loss"]["points"]


def test_a_bot_that_forfeits_at_once_has_nothing_to_review(capsys, tmp_path):
    (bot := tmp_path / "broken.py").write_text("def play(view): raise ValueError")
    assert main(["play", str(bot), "tidy", "--hands", "2", "--jobs", "1", "--review"]) == 0
    assert "It had no decision to review." in capsys.readouterr().out


def test_a_round_robin_is_refused_before_it_is_played(capsys, tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.py").write_text("def play(view): return view['legal'][0]")
    with pytest.raises(SystemExit):
        main(["play", str(tmp_path), "--review"])
    assert "--review is for a duel" in capsys.readouterr().err
