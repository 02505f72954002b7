"""What the page for starting a game offers, and the room that a choice stands for."""

from collections.abc import Collection, Iterator
from itertools import repeat
from typing import Any

from django.utils.translation import gettext as _

from engine.game import Game
from engine.match_rules import Rules
from engine.rules import make_rules
from tournaments.rooms.clocks import Clock

PERSON = "person"
OPEN = "open"  # A seat that anyone may join.
LEVELS = {"easy": "random", "middling": "tidy", "strongest": "search"}
USUAL_LEVEL = "middling"
SHORT_MATCH_HANDS = 3
USUAL_CLOCK = Clock(seconds=30, reserve=120)
CLOCKS = {"quick": Clock(10, 60), "usual": USUAL_CLOCK, "slow": Clock(120, 600)}

# For each level, the house bots in order of how near they are to it.
_NEAREST = {
    "easy": ("random", "heavy", "tidy", "search"),
    "middling": ("tidy", "heavy", "search", "random"),
    "strongest": ("search", "tidy", "heavy", "random"),
}


def bot_title(bot: str) -> str:
    """Call a house bot by its level. Only a rated table has `heavy`, which is between two."""
    titles = {
        LEVELS["easy"]: _("easy bot"),
        "heavy": _("fairly easy bot"),
        LEVELS["middling"]: _("middling bot"),
        LEVELS["strongest"]: _("strongest bot"),
    }
    return titles[bot]


def usual_players(game: Game) -> int:
    """Seat four at a large set, and otherwise the fewest that the game allows."""
    is_large = game.options["set"].default != 6
    return 4 if is_large and 4 in game.players else game.players[0]


def seats(
    players: int,
    people: int,
    level: str,
    as_partners: bool,
    *,
    is_open: bool = False,
    is_rated: bool = False,
) -> list[str]:
    """Seat the visitor first, then the friends, then the rest. Partners sit opposite each other."""
    order = [0, 2, 1, 3] if as_partners and players == 4 else list(range(players))
    rest = repeat(OPEN) if is_open else bots(level, is_rated=is_rated)
    return [PERSON if seat in order[:people] else next(rest) for seat in range(players)]


def bots(level: str, *, is_rated: bool, seated: Collection[str] = ()) -> Iterator[str]:
    """Yield bots for a table. Each has one rating, so a rated table gets different ones."""
    if is_rated:
        yield from (bot for bot in _NEAREST[level] if bot not in seated)
    yield from repeat(LEVELS[level])


def short_match(game: Game) -> dict[str, int]:
    """Return the options that halve the target, or play only a few hands."""
    if "hands" in game.options:
        return {"hands": SHORT_MATCH_HANDS}
    return {"target": (make_rules(game.name, usual_players(game)).target + 1) // 2}


def unusual(rules: Rules) -> dict[str, Any]:
    """Return the options that differ from the defaults for that many players."""
    usual = make_rules(rules.game, rules.players).settings
    return {name: value for name, value in rules.settings.items() if value != usual.get(name)}
