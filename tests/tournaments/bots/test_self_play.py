import subprocess
import sys
from pathlib import Path

import pytest

import doublesix
from tests.tournaments.worker import work

EXAMPLE = Path(__file__).parents[3] / "examples/self_play.py"


@pytest.mark.slow
@pytest.mark.usefixtures("short_ladder")
def test_the_site_accepts_the_bot_that_the_example_trains(api, tmp_path):
    path = tmp_path / "learner.py"
    subprocess.run([sys.executable, EXAMPLE, path, "--hands", "200"], check=True)
    api.upload(path.read_text())
    work()
    bot = api.get("/bots/mine")
    assert (bot["status"], bot["fault"]) == ("active", None)
    assert bot["played"] > 0
    for game, rules in ("fives", {}), ("block", {"set": 9}):
        duel = doublesix.play(path, "random", game=game, rules=rules, hands=2, seed=1)
        assert duel.bots[0].fault is None
