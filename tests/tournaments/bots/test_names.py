"""A bot's name, once its author's name or its version has been added to it."""

import pytest

from tournaments import limits
from tournaments.leagues.bot_entries import bot_player
from tournaments.models import Bot


@pytest.mark.parametrize(
    ("name", "key", "typed"),
    [
        ("Mine", "mine", "Mine"),
        ("Mine (an-earlier-username)", "mine", "Mine"),
        ("Mine (fast)", "mine (fast)", "Mine (fast)"),
        ("Mine (fast) (#7)", "mine (fast)", "Mine (fast)"),
    ],
)
def test_the_typed_name_leaves_out_only_what_the_site_added(name, key, typed):
    assert Bot(name=name, key=key).typed_name == typed


def test_a_later_version_of_the_longest_name_fits_on_a_roster(league):
    name = "x" * limits.NAME_LENGTH
    version = Bot.objects.create(slug="long", name=name, key=name).versions.create(number=2)
    player = bot_player(league, version)
    assert (len(player.name), player.name[-4:]) == (limits.NAME_LENGTH, "x v2")
