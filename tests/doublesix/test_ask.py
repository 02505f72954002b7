import json
import re

import pytest

from doublesix.cli import main
from engine.arena import Limits, ProgramBot, play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import rules_for_sides

# What it prints depends on every view that it has been given, and on its seed.
REMEMBERS = """import hashlib, json, random
seen = hashlib.sha256()
def play(view):
    seen.update(json.dumps(view | {"time_left": 0}, sort_keys=True).encode())
    print(seen.hexdigest())
    return random.choice(view["legal"])
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "bot.py").write_text(REMEMBERS)


def recorded(folder, game="block"):
    rules = rules_for_sides(game, 2)
    bot = ProgramBot("mine", folder, Limits(), confined=False)
    played = play_match(rules, [bot, HOUSE_BOTS["heavy"]], 1)
    names = [("mine", "heavy")[side] for side in rules.seat_sides]
    (folder / "m.dom").write_text(write_record(Record(names, played.match)))
    return played


def flags(note):
    place = [f"--hand={note.hand}", f"--move={note.move}", *["--stop"] * note.is_stop]
    return ["m.dom", *place, f"--random-seed={note.random_seed}"]


def ask(capsys, *args, status=0):
    assert main(["ask", *args]) == status
    return capsys.readouterr()[status]


@pytest.mark.slow
@pytest.mark.parametrize("game", ["partners", "trains"])
def test_a_bot_that_keeps_state_does_as_it_did_in_the_match(capsys, tmp_path, game):
    notes = recorded(tmp_path, game).notes
    stops = [note for note in notes if note.is_stop]
    assert notes[-1].hand > 1
    assert bool(stops) == (game == "trains")
    for note in [notes[-1], *stops[-1:]]:
        answer = json.loads(ask(capsys, "bot.py", *flags(note), "--json"))
        assert (answer["seat"], answer["output"]) == (note.seat, note.output)
        assert (answer["move"], answer["fault"]) == (answer["played"], None)
        assert (answer["move"] == "stop") == note.is_stop


@pytest.mark.slow
def test_it_prints_the_move_the_output_and_what_search_would_play(capsys, tmp_path):
    note = recorded(tmp_path).notes[1]
    text = ask(capsys, "bot.py", *flags(note))
    assert text.startswith(f"Hand {note.hand}, move {note.move}: mine to move.\n")
    assert re.search(r"The record has: (\S+)\nbot plays: \1, in [\d.]+ ms of CPU\n", text)
    assert text.endswith(f"bot printed:\n{note.output}")
    by_search = json.loads(ask(capsys, "search", *flags(note), "--json"))
    assert f"search would play: {by_search['search']}\n" in text
    assert len(by_search["view"]["history"]) == note.move - 1


@pytest.mark.slow
def test_the_move_that_forfeited_can_be_run_again(capsys, tmp_path):
    fails = "def play(view):\n    return view['legal'][0 // (len(view['history']) < 3)]\n"
    (tmp_path / "bot.py").write_text(fails)
    *_, last = recorded(tmp_path).notes
    text = ask(capsys, "bot.py", *flags(last))
    assert "The record has: no move\nbot forfeits.\n" in text
    assert "It crashed with ZeroDivisionError" in text
    (tmp_path / "bot.py").write_text("def play(view):\n    1 / 0\n")
    assert "Earlier, at hand 1, move" in ask(capsys, "bot.py", *flags(last))
    (tmp_path / "bot.py").write_text("1 / 0\ndef play(view): ...\n")
    assert "As it started, it crashed" in ask(capsys, "bot.py", *flags(last))


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("m.dom --hand 1 --move 2", "m.dom has 2 matches. Choose one with --match."),
        ("m.dom --match 3 --hand 1 --move 2", "There is no match 3: m.dom has 2."),
        ("m.dom --match 1 --hand 2 --move 2", "There is no hand 2: the match has 1."),
        ("m.dom --match 1 --hand 1 --move 99", r"no move 99 in hand 1, which has \d+\. The moves"),
        ("m.dom --match 1 --hand 1 --move 1", r"Move 1 of hand 1 was forced.* choice are: \d+, "),
        ("m.dom --match 1 --hand 1 --move 2 --stop", "Nobody chose to stop after move 2 of hand 1"),
        ("none.dom --hand 1 --move 1", "none.dom: No such file"),
        ("bot.py --hand 1 --move 1", "bot.py:1: "),
        ("part.dom --hand 1 --move 1", "its tiles are not all known"),
    ],
)
def test_a_position_that_is_not_there_is_refused(capsys, tmp_path, args, message):
    main(["play", "heavy", "random", "--hands=2", "--seed=1", "--jobs=1", "--record=m.dom"])
    part = "Game: block\nPlayer A: Ana\nPlayer B: Ben\n\nHand 1\nA: 6-6\n"
    (tmp_path / "part.dom").write_text(part)
    assert re.search(message, ask(capsys, "heavy", *args.split(), status=1))
