from itertools import count
from textwrap import dedent

import pytest

from engine.arena import Limits, ProgramBot, play_match
from engine.arena.bundles import pack, unpack
from engine.arena.guards import probe
from engine.bots import HOUSE_BOTS
from engine.rules import make_rules


@pytest.fixture
def confinement():
    if not probe().hold:
        pytest.skip(f"needs Linux 5.13 with Landlock, and libseccomp2: {probe().why_not}")


@pytest.fixture
def program(tmp_path, confinement):
    """Makes a bot of Python source, or of a script with a #! line."""
    numbers = count()

    def make(source, confined=True, **limits):
        folder = tmp_path / "bots" / str(next(numbers))
        unpack(pack("mine.py", dedent(source).encode(), Limits()), folder)
        if source.startswith("#!"):
            (folder / "bot.py").rename(folder / "bot")
        return ProgramBot("mine", folder, Limits(**limits), confined)

    return make


@pytest.fixture
def against_heavy():
    return lambda bot: play_match(make_rules("block", 2), [bot, HOUSE_BOTS["heavy"]], 1)
