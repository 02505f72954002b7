"""One new file in `engine/games` is all that a game needs."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.mark.slow
def test_a_game_is_added_as_one_file(tmp_path):
    shutil.copytree(ROOT / "engine", tmp_path / "engine")
    shutil.copy(HERE / "toy/toy.py", tmp_path / "engine/games")
    # The copy comes first on the path, so these tests get an engine that has the toy game.
    tests = [HERE / "toy/check_toy.py", HERE / "test_every_game.py", "-k", "toy"]
    options = ["-o", "pythonpath=", "-o", "django_find_project=false", "--tb=short"]
    options += ["-p", "no:cacheprovider", "--no-migrations"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", *tests, *options, f"--basetemp={tmp_path / 't'}"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout + done.stderr
