import json
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from doublesix.cli import main
from doublesix.commands import bot_files
from engine.arena.guards import Guards
from engine.records import read_records

EXAMPLES = Path(__file__).parents[2] / "examples" / "bots"
FIRST = "def play(view):\n    return view['legal'][0]\n"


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
    assert out.startswith("draw: 60 matches, 60 hands, seed 5\n")
    assert "tidy is ahead" in out
    assert main(["play", "tidy", "random", "--hands=1", "--seed=5"]) == 0
    assert capsys.readouterr().out.startswith("block: 1 match, 1 hand, seed 5\n")


@pytest.mark.parametrize(
    ("args", "message"),
    [
        ("tidy nobody", "unknown bot 'nobody'"),
        ("tidy heavy --rule reserve=2", "Block has no option 'reserve'"),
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


@pytest.mark.parametrize("name", ["doubles_first.py", "numpy", "node", "c"])
def test_the_examples_beat_random(capsys, tmp_path, name):
    bot, needs = EXAMPLES / name, {"node": "node", "c": "gcc"}.get(name)
    if needs and not shutil.which(needs):
        pytest.skip(f"install {needs}")
    if name == "c":
        bot = tmp_path
        subprocess.run(["gcc", "-o", bot / "bot", EXAMPLES / "c" / "bot.c"], check=True)
    mine = play(capsys, bot, "random", "--game=draw", "--rule=target=1000", "--matches=2")["bots"][
        0
    ]
    assert (mine["fault"], mine["wins"]) == (None, 2)


def test_a_folder_and_its_zip_play_alike_whatever_the_jobs(capsys, tmp_path):
    folder = tmp_path / "my.bot"
    (folder / "launcher").mkdir(parents=True)
    (folder / "launcher" / "server.py").write_text("from random import choice")
    (folder / "key.txt").write_text("legal")
    (folder / "bot.py").write_text(
        "from launcher.server import choice\nKEY = open('key.txt').read()\n"
        "def play(view): return choice(sorted(view[KEY], key=lambda move: hash(str(move))))"
    )
    archive = shutil.make_archive(folder, "zip", tmp_path, folder.name)
    for jobs, bot in enumerate([folder, archive], 1):
        args = "--matches=6", f"--jobs={jobs}", "--record", tmp_path / f"{jobs}.dom"
        mine = play(capsys, bot, "tidy", *args)["bots"][0]
        assert (mine["name"], mine["fault"]) == ("my.bot", None)
    assert (tmp_path / "1.dom").read_text() == (tmp_path / "2.dom").read_text()


def test_a_forfeit_is_a_result_with_its_reason_and_log(capsys, tmp_path):
    bot, log = tmp_path / "mine.py", tmp_path / "log"
    bot.write_text("def play(view):\n    print('thinking')\n    return 1 / 0")
    assert main(["play", str(bot), "tidy", "--matches=2", f"--log={log}"]) == 0
    out = capsys.readouterr().out
    assert "mine forfeited 2 of 2. The first time, it crashed with ZeroDivisionError" in out
    assert "return 1 / 0" in out
    assert log.read_text() == "--- mine, deal 1\nthinking\n" * 2


def test_bots_of_one_name_are_told_apart(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("tidy.py").write_text(FIRST)
    report = play(capsys, "tidy.py", "tidy", "--hands=2")
    assert [bot["name"] for bot in report["bots"]] == ["tidy.py", "tidy"]


def test_without_guards_bots_still_play_after_a_notice(capsys, monkeypatch):
    monkeypatch.setattr(bot_files, "probe", lambda: Guards("confinement needs Linux", []))
    assert main(["play", str(EXAMPLES / "doubles_first.py"), "tidy", "--hands=2"]) == 0
    out, err = capsys.readouterr()
    assert err == "Bots run unconfined here, with your rights: confinement needs Linux.\n"
    assert "forfeited" not in out


def test_a_terminal_gets_a_progress_bar(capsys, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert main(["play", "heavy", "random", "--matches=4", "--json", "--jobs=1"]) == 0
    out, err = capsys.readouterr()
    assert (json.loads(out)["matches"], "Playing" in err) == (4, True)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_process_outlives_the_command(tmp_path, jobs, ending):
    def wait_until(done):
        deadline = time.monotonic() + 8
        while time.monotonic() < deadline:
            with suppress(psutil.NoSuchProcess):  # One ended as it was looked at.
                if done():
                    return
            time.sleep(0.02)
        pytest.fail("waited in vain")

    def started():
        family[:] = psutil.Process(process.pid).children(recursive=True)
        return sum(each.name() == "hung" for each in family) == jobs

    def alive(each):
        return each.is_running() and each.status() != psutil.STATUS_ZOMBIE

    family, bot = [], tmp_path / "mine.py"
    bot.write_text(
        "import ctypes, time\n"
        "def play(view): ctypes.CDLL(None).prctl(15, b'hung'); time.sleep(30)"  # PR_SET_NAME
    )
    call = [sys.executable, "-c", "import sys, doublesix.cli as c; sys.exit(c.main())", "play"]
    with subprocess.Popen(
        [*call, bot, "tidy", f"--jobs={jobs}"],
        stderr=subprocess.PIPE,
        env=os.environ | {"TMPDIR": str(tmp_path)},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            wait_until(started)
        finally:
            process.send_signal(ending)
        wait_until(lambda: not any(map(alive, family)))
        assert process.communicate(timeout=8)[1] == b""
