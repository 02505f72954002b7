import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.release import surface

HERE = Path(__file__).parent
(PINNED,) = HERE.glob("*/surface.json")  # Only the last release has one.
IN_THE_CHANGELOG = tuple(
    f"{name} has lost =False" for name in ("--skip-repeats", ".skip_repeats", ".guess_split")
)


@pytest.fixture(scope="module")
def current():
    # In a process of its own, since starting a command sets up Django again.
    script = [sys.executable, surface.__file__]
    return json.loads(subprocess.check_output(script, cwd=HERE.parents[1]))


def test_routes_pages_commands_and_python_names_of_the_last_release_are_kept(current):
    breaks = surface.breaks(json.loads(PINNED.read_text()), current)
    assert [each for each in breaks if not each.endswith(IN_THE_CHANGELOG)] == []


@pytest.mark.parametrize(
    ("parts", "found"),
    [
        ({"size": ["integer", "null", "=1"], "name": ["string"]}, []),
        ({"size": ["integer", "=1"], "new": ["object"], "new.id": ["required"]}, []),
        ({"count": ["integer", "=1"]}, ["route: size is gone"]),
        ({"size": ["integer", "=2"]}, ["route: size has lost =1"]),
        ({"size": ["string", "=1"]}, ["route: size has lost integer"]),
        ({"size": ["integer", "=1", "required"]}, ["route: size is now required"]),
        ({"size": ["integer", "=1"], "name": ["required"]}, ["route: name is now required"]),
    ],
)
def test_only_an_addition_is_no_break(parts, found):
    pinned = {"route": {"size": ["integer", "=1"]}}
    assert list(surface.breaks(pinned, {"route": parts})) == found
    assert list(surface.breaks(pinned, {"renamed": parts})) == ["route is gone"]


@pytest.mark.parametrize("name", ["check", "migrate", "shell", "changepassword", "createsuperuser"])
def test_djangos_commands_are_passed_on(new_site, name):
    assert f"usage: doublesix {name}" in new_site().run(name, "--help").stdout
