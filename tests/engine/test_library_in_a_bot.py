"""What a confined bot gets by importing Doublesix. Every file that it tries is the test's own."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.rules import make_rules

ROOT = Path(__file__).parents[2]
SEARCHER = (ROOT / "examples/bots/searcher.py").read_text()


def fault_of(bot, game="block"):
    rules = make_rules(game, GAMES[game].players[0])
    return play_match(rules, [bot, HOUSE_BOTS["heavy"]], 1, single_hand=True).faults[0]


@pytest.mark.parametrize("confined", [True, False])
def test_a_bot_has_every_game_and_the_encoding(program, confined):
    source = f"""
        import copy, doublesix
        from doublesix import LiveMatch, envs

        assert doublesix.GAMES == {tuple(GAMES)}
        for game in doublesix.GAMES:
            assert LiveMatch(game, seed=1).record().startswith("Game: " + game)

        def play(view):
            assert copy.deepcopy(LiveMatch.from_view(view)).view() == view
            return envs.decode(view, envs.encode(view)["action_mask"].argmax())
    """
    assert fault_of(program(source, confined)) is None


@pytest.mark.slow
@pytest.mark.parametrize("game", ["block", "partners", "mexican-train"])
def test_a_bot_can_ask_every_house_bot(program, game):
    source = f"""
        from doublesix import LiveMatch
        unasked = {list(HOUSE_BOTS)}

        def play(view):
            for bot in unasked:
                assert LiveMatch.from_view(view, seed=1).ask(bot) in view["legal"]
            unasked.clear()
            return view["legal"][0]
    """
    assert fault_of(program(source), game) is None


def test_the_searching_example_plays(program):
    assert fault_of(program(SEARCHER)) is None


def test_spawned_bots_have_the_library_too(program, monkeypatch):
    bot = program(SEARCHER, confined=False)
    monkeypatch.delattr(os, "fork")
    assert fault_of(bot) is None


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("import doublesix.settings", "a bot has no doublesix.settings: it has LiveMatch"),
        ("from doublesix import play", "a bot has no doublesix.library.duels"),
        ("from doublesix.envs import env", "a bot has no doublesix.envs.aec"),
        ("import tournaments", "No module named 'tournaments'"),
    ],
)
def test_the_rest_is_not_there(program, line, reason):
    fault = fault_of(program(line))
    assert reason in fault
    assert "launcher" not in fault


@pytest.mark.parametrize("file", ["engine.py", "analytics/own.py"])
def test_a_bots_own_modules_come_first(program, file):
    name = file.removesuffix(".py").replace("/", ".")
    bot = program(f"from {name} import play")
    (bot.folder / file).parent.mkdir(exist_ok=True)
    (bot.folder / file).write_text("def play(view): return view['legal'][0]")
    assert fault_of(bot) is None
    (bot.folder / "bot.py").write_text("import doublesix")
    assert f"rename the bot's own {name.partition('.')[0]}" in fault_of(bot)


def test_no_match_or_deal_is_inherited(program):
    source = """
        import gc, sys

        assert not any(name.startswith(("engine", "doublesix")) for name in sys.modules)
        from doublesix import LiveMatch
        from engine.deal import shuffled_deal

        def play(view):
            gc.unfreeze()
            kinds = {type(each).__name__ for each in gc.get_objects()}
            assert not kinds & {"MatchInPlay", "Hand", "Deal", "View"}
            assert shuffled_deal.cache_info().currsize == 0
            return view["legal"][0]
    """
    assert fault_of(program(source)) is None


PRYING = """
import json, os, sys
from doublesix import LiveMatch, envs

def works(attempt, path):
    try:
        attempt(path)
    except OSError:
        return False
    return True

paths = json.load(open("paths.json"))
print(json.dumps({
    "from": sys.modules["doublesix"].__file__,
    "opened": [path for path in paths if works(open, path) or works(os.listdir, path)],
}))

def play(view):
    return LiveMatch.from_view(view).ask("tidy")
"""
RUN = """
import sys
from engine.arena import Limits, ProgramBot, play_match
from engine.bots import HOUSE_BOTS
from engine.rules import make_rules
bot = ProgramBot("prying", sys.argv[1], Limits(), confined=sys.argv[2] == "True")
played = play_match(make_rules("block", 2), [bot, HOUSE_BOTS["heavy"]], 1, single_hand=True)
assert played.faults == (None, None), played.faults[0]
print(played.logs[0])
"""


@pytest.mark.slow
def test_nothing_in_a_checkout_can_be_read(confinement, tmp_path):
    checkout, bot = tmp_path / "checkout", tmp_path / "bots/prying"
    for package in "analytics", "doublesix", "engine":
        shutil.copytree(ROOT / package, checkout / package)
    planted = [".env", "data/secret-key", "doublesix/.env", "engine/data/doublesix.sqlite3"]
    for name in planted:
        (checkout / name).parent.mkdir(exist_ok=True)
        (checkout / name).write_text("sample")
    names = [*planted, "doublesix/settings.py", "engine/hand.py", "", "data", "doublesix", "engine"]
    paths = [str(checkout / name) for name in names]
    bot.mkdir(parents=True)
    (bot / "bot.py").write_text(PRYING)
    (bot / "paths.json").write_text(json.dumps(paths))

    def run(confined):
        environment = os.environ | {"DOUBLESIX_DATA": str(checkout / "data")}
        command = [sys.executable, "-c", RUN, bot, str(confined)]
        return json.loads(subprocess.check_output(command, cwd=checkout, env=environment))

    # A log has this name for the folder of the Doublesix that ran the bot.
    assert run(confined=True) == {"from": "<doublesix>/doublesix/__init__.py", "opened": []}
    assert len(run(confined=False)["opened"]) == len(paths)
