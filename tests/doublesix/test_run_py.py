"""run.py, in a copy of its folder whose Python only notes what it is asked to do."""

import os
import pty
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.programs import wait_for

PYTHON = """#!/bin/sh
here=$(dirname "$0")
echo "$*" >> "$here/calls"
if [ "$2" = pip ]; then
    echo Collecting django
    while [ -e "$here/slow" ]; do sleep 0.05; done
    exit "${PIP_STATUS:-0}"
fi
exit "${SERVE_STATUS:-0}"
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "Peña de dominó"
    (folder / ".venv/bin").mkdir(parents=True)
    shutil.copy(Path(__file__).parents[2] / "run.py", folder)
    for name in ("pyproject.toml", "constraints.txt", ".venv/bin/pip", ".venv/bin/calls"):
        (folder / name).touch()
    (folder / ".venv/bin/python").write_text(PYTHON)
    (folder / ".venv/bin/python").chmod(0o755)
    return folder


def start(folder, *args, stdin=subprocess.DEVNULL, **settings):
    return subprocess.Popen(
        [sys.executable, folder / "run.py", *args],
        cwd="/",
        env=os.environ | settings,
        stdin=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    )


def calls(folder):
    return (folder / ".venv/bin/calls").read_text().splitlines()


def installs(folder):
    return sum("pip install" in call for call in calls(folder))


def test_it_shows_the_install_once_and_again_when_its_folder_has_moved(folder):
    output, _errors = start(folder, "--no-browser").communicate()
    assert output.index("Step 2 of 3") < output.index("Collecting") < output.index("Step 3 of 3")
    assert calls(folder)[-1] == "-P -m doublesix serve --demo --open --no-browser"
    assert "Step" not in start(folder).communicate()[0]
    moved = folder.rename(folder.with_name("Club"))
    start(moved).communicate()
    assert installs(moved) == 2


@pytest.mark.slow
def test_a_second_opening_waits_for_the_first_ones_install(folder):
    (slow := folder / ".venv/bin/slow").touch()
    with start(folder) as first:
        try:
            wait_for(lambda: installs(folder))
            second = start(folder)
            assert "Waiting for it" in second.stdout.readline()
        finally:
            slow.unlink()
        first.communicate()
        second.communicate()
    assert (first.returncode, second.returncode, installs(folder)) == (0, 0, 1)
    assert sum("serve" in call for call in calls(folder)) == 2


@pytest.mark.parametrize("failing", ["PIP_STATUS", "SERVE_STATUS"])
def test_after_a_failure_its_own_window_waits_for_enter_and_a_script_does_not(folder, failing):
    with start(folder, **{failing: "1"}) as script:
        assert "Press Enter" not in script.communicate()[0]
    keyboard, terminal = pty.openpty()
    with start(folder, stdin=terminal, **{failing: "1"}) as window:
        os.write(keyboard, b"\n")
        assert window.communicate()[0].endswith("Press Enter to close this window.")
    os.close(keyboard)
    os.close(terminal)
    assert (script.returncode, window.returncode) == (1, 1)


def test_opened_inside_a_zip_it_says_to_extract_it(folder):
    (folder / "pyproject.toml").unlink()
    assert "extract it all" in start(folder).communicate()[0]
