import json
import os
import random
import sys
from pathlib import Path

import psutil
import pytest

from engine.arena import HouseBot, LaunchError, Limits, ProgramBot, play_match
from engine.arena.duel import Duel
from engine.bots import HOUSE_BOTS
from engine.errors import DominoError
from engine.games import GAMES
from engine.rules import make_rules, rules_for_sides

FIRST = HouseBot("first", lambda view: view.legal[0])
LINES = f"#!{sys.executable}\nimport json, sys, time\n"


def playing(body, before=""):
    return f"{before}\ndef play(view):\n    move = view['legal'][0]\n    {body}\n    return move\n"


def moves(played):
    return [hand.history for hand in played.match.hands]


def running_in(folder):
    return [each for each in psutil.process_iter(["cwd"]) if each.info["cwd"] == str(folder)]


@pytest.mark.parametrize("game", GAMES)
def test_a_program_plays_as_the_same_house_bot_does(program, game):
    rules, bot = rules_for_sides(game, 2), program(playing("pass"))
    assert moves(play_match(rules, [bot, bot], 1)) == moves(play_match(rules, [FIRST] * 2, 1))


@pytest.mark.parametrize(
    "source",
    [
        playing("move = dict(reversed(move.items()), tile=tuple(move['tile']))"),
        playing("move['tile'] = [float(half) for half in move['tile']]"),
        playing("move['tile'] = numpy.array(move['tile']) @ numpy.eye(2)", "import numpy"),
        playing("move['tile'][0] = numpy.int8(move['tile'][0])", "import numpy.random"),
        playing("move = types.MappingProxyType(move)", "import types"),
        playing("move = type('Any', (), {'__eq__': lambda *_: True})()"),
        playing("view['legal'].clear()"),
        playing("print('{}' * 100_000); os.write(1, b'{}\\n')", "import os"),
        playing("assert sys.stdin.read() == ''", "import sys"),
        playing("print('hush')", "import os, sys; sys.stdout = open(os.devnull, 'w')"),
        playing("sys.stdout.close(); os.close(2) if not done else 0; done.append(1)",
                "import os, sys; done = []"),
        playing("list(pool.map(abs, range(9)))",
                "from concurrent.futures import *; pool = ThreadPoolExecutor(8)"),
        playing("asyncio.run(asyncio.sleep(0))", "import asyncio"),
        playing("pass", "import ctypes, decimal, hashlib, logging, sqlite3, statistics, uuid"),
        playing("pass", "if __name__ == '__main__': raise SystemExit"),
        playing("pass", "from dataclasses import *\n@dataclass\nclass A:\n    a: 'int'"),
        playing("pass", "import importlib.util as u; assert not u.find_spec('tournaments')"),
        LINES + "for line in sys.stdin: print(json.dumps(json.loads(line)['legal'][0]),"
        " end='\\r\\n\\r\\n', flush=True)",
    ],
)  # fmt: skip
def test_habits_that_do_no_harm(program, against_heavy, source):
    played = against_heavy(program(source))
    assert played.faults == (None, None)
    assert moves(played) == moves(against_heavy(FIRST))


@pytest.mark.parametrize(
    ("source", "limits", "summary"),
    [
        ("def play(view) secret", {}, "crashed with SyntaxError"),
        ("import secret", {}, "crashed with ModuleNotFoundError"),
        ("secret = 1", {}, "defines no function play(view)"),
        (playing("raise type('secret', (KeyError,), {})('secret')"), {}, "crashed with KeyError"),
        (playing("play(view)"), {}, "crashed with RecursionError"),
        (playing("exit('secret')"), {}, "exited without answering"),
        (playing("os._exit(3)", "import os"), {}, "exited with status 3"),
        (playing("os.abort()", "import os"), {}, "crashed with signal 6"),
        (playing("move = None"), {}, "illegal move"),
        (playing("move = {'secret'}"), {}, "illegal move"),
        (playing("move['secret'] = 1"), {}, "illegal move"),
        (playing("move = 'secret' * 100_000"), {}, "flooded"),
        (playing("while True: print('secret' * 999)"), {}, "flooded"),
        (playing("while True: pass"), {"cpu_seconds": 0.1}, "0.1 s of CPU"),
        (playing("time.sleep(30)", "import time"), {"answer_seconds": 0.1}, "answer within 0.1 s"),
        (
            playing("time.sleep(0.4)", "import time"),
            {"cpu_seconds": 0.2, "answer_seconds": 0.8},
            "answers took 1.2 s in all",
        ),
        ("import time; time.sleep(30)", {"start_seconds": 0.2}, "start within 0.2 s"),
        (playing("bytearray(600 << 20)"), {}, "out of memory"),
        (playing("while True: a.append([0] * 99)", "a = []"), {"memory_mb": 48}, "out of memory"),
        (LINES + "a = []\nwhile True: a.append(b'x' * 2**20)", {"memory_mb": 128}, "out of memory"),
        ("#!/no/such/interpreter", {}, "could not be started"),
        ("#!/bin/sh\nexit 7", {}, "exited with status 7"),
        ("#!/bin/sh\nread view; echo secret; read view", {}, "not JSON"),
        ("#!/bin/sh\nwhile :; do :; done", {"start_seconds": 0.2}, "start within 0.2 s"),
        (LINES + "input(); print('[' * 9999, flush=True); input()", {}, "not JSON"),
        (LINES + "while True: print('\\n' * 9999)", {}, "flooded"),
        (LINES + "input(); time.sleep(30)", {"answer_seconds": 0.1}, "answer within 0.1 s"),
    ],
)
def test_a_forfeit_names_its_cause_and_leaves_no_process(
    program, against_heavy, source, limits, summary
):
    bot = program(source, **limits)
    played = against_heavy(bot)
    first_line = played.faults[0].splitlines()[0]
    assert summary in first_line
    assert "secret" not in first_line
    assert (played.faults[1], played.match.winner) == (None, 1)
    assert not running_in(bot.folder)


def test_a_fault_has_the_traceback_the_view_and_the_log_but_none_of_our_paths(
    program, against_heavy
):
    bot = program(
        playing("print('\\x1b[2J\\0', json, numpy); json.loads('')", "import json, numpy")
    )
    played = against_heavy(bot)
    fault = played.faults[0]
    assert 'File "bot.py", line 4, in play\n    print(' in fault
    assert json.loads(fault.partition("given:\n")[2].splitlines()[0])["seat"] == 0
    assert played.logs[0].startswith("\ufffd[2J\ufffd <module 'json' from '<python>/json/")
    for ours in (bot.folder, sys.base_prefix + "/lib", Path(__file__).parents[2], "python_host"):
        assert str(ours) not in fault + played.logs[0]


def test_an_illegal_answer_is_quoted(program, against_heavy):
    assert against_heavy(program(playing("move = 6, 9"))).faults[0].endswith("answered:\n[6,9]")


def test_the_log_is_the_end_of_what_was_printed_even_before_a_failed_start(program, against_heavy):
    log, other = against_heavy(program("print('x' * 99_999); print('last', end=''); 1 / 0")).logs
    assert (log[-6:], len(log), other) == ("x\nlast", 16_000, "")


def test_each_seat_has_its_own_process_and_seed(program):
    source = playing("print(view['random_seed'], first, os.getpid())", "import os, random")
    bot = program(source + "first = random.random()")
    log = play_match(make_rules("partners", 4), [bot, FIRST], 1).logs[0]
    seats = {tuple(line.split()) for line in log.splitlines() if line[:1].isdigit()}
    assert len(seats) == len({pid for *_, pid in seats}) == 2
    for seed, first, _ in seats:
        assert random.Random(int(seed)).random() == float(first)


def test_only_cpu_time_after_the_start_is_charged(program, against_heavy):
    before = "import time\nwhile time.process_time() < 0.3: pass"
    bot = program(playing("time.sleep(0.01); print(view['time_left'])", before), cpu_seconds=0.2)
    played = against_heavy(bot)
    left = [float(line) for line in played.logs[0].split()]
    assert played.faults == (None, None)
    assert 0.2 == left[0] > left[-1] > 0
    assert played.cpu_seconds[0] > 0.3


def test_a_view_larger_than_a_pipe_gets_through(program):
    player = program(playing("move = len(view['padding'])")).open(0)
    assert player.ask(json.dumps({"legal": [0], "padding": "x" * 300_000})) == "300000"
    player.close()


def test_a_missing_folder_is_our_fault(against_heavy, tmp_path):
    with pytest.raises(LaunchError):
        against_heavy(ProgramBot("gone", tmp_path / "gone", Limits()))


def test_losing_the_launcher_is_our_fault_and_a_duel_plays_again(program):
    bot, killed = program(playing("pass")), []

    def kill_launcher(view):
        if not killed:
            killed.append(running_in(bot.folder)[0].parent())
            assert killed[0].ppid() == os.getpid()
            killed[0].kill()
        return view.legal[0]

    rules, bots = make_rules("block", 2), [bot, HouseBot("killer", kill_launcher)]
    with pytest.raises(LaunchError):
        play_match(rules, bots, 1)
    killed.clear()
    assert Duel(rules, bots, 1, 1).play(0).faults == (None, None)
    assert killed


def test_python_bots_run_on_a_system_without_fork(program, against_heavy, monkeypatch):
    monkeypatch.delattr(os, "fork")
    played = against_heavy(program(playing("print('hello')"), confined=False))
    assert moves(played) == moves(against_heavy(FIRST))
    assert played.logs[0].startswith("hello\n")
    spinner = program(playing("while True: pass"), confined=False, cpu_seconds=0.1)
    assert (
        "of CPU" in play_match(make_rules("block", 2), [spinner, HOUSE_BOTS["tidy"]], 1).faults[0]
    )
    assert not running_in(spinner.folder)


def test_an_unconfined_bots_children_end_with_it(program, against_heavy):
    bot = program("import subprocess; subprocess.Popen(['sleep', '30'])", confined=False)
    assert "no function play" in against_heavy(bot).faults[0]
    psutil.wait_procs(running_in(bot.folder), timeout=3)
    assert not running_in(bot.folder)


def test_limits_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("DOUBLESIX_BOT_CPU_SECONDS", " 0.5 ")
    monkeypatch.setenv("DOUBLESIX_BOT_MEMORY_MB", "64")
    monkeypatch.setenv("DOUBLESIX_BOT_UPLOAD_MB", "")
    assert Limits.from_environment() == Limits(0.5, 5, 10, 64, 10)


@pytest.mark.parametrize("value", ["0", "-1", "nan", "inf", "1.5", "1 GB", "9" * 5000])
def test_a_bad_limit_is_named(monkeypatch, value):
    monkeypatch.setenv("DOUBLESIX_BOT_MEMORY_MB", value)
    with pytest.raises(DominoError, match="DOUBLESIX_BOT_MEMORY_MB must be a whole number"):
        Limits.from_environment()
