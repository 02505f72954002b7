"""The games, their options and their defaults."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import Any

from engine.errors import RulesError
from engine.tiles import HIGHEST, set_size
from engine.translation import _

SEATS = "ABCDEFGHIJ"

OPTIONS: Mapping[str, range | tuple[int, ...] | tuple[str, ...]] = {
    "target": range(1, 10_001),
    "set": (6, 9, 12),
    "hand-size": range(1, set_size(HIGHEST) + 1),
    "teams": ("no", "yes"),
    "lead": ("highest-double", "lowest-double", "rotate", "any"),
    "count": ("opponents", "all", "net"),
    "spinner": ("none", "first", "all"),
    "reserve": range(set_size(HIGHEST) + 1),
    "at-reserve": ("play-on", "stop"),
    "voluntary-draw": ("no", "yes"),
    "block-points": ("blocker", "lightest"),
}
"""Every option of any game, with its values."""


@dataclass(frozen=True)
class Rules:
    """A game for a number of players, with its options settled. Get one from `make_rules`."""

    game: str
    players: int
    target: int
    hand_size: int
    set: int = 6
    teams: bool = False
    lead: str = "highest-double"
    count: str = "opponents"
    spinner: str = "none"
    reserve: int = 0
    at_reserve: str = "play-on"
    voluntary_draw: bool = False
    block_points: str = "blocker"
    # What makes the game itself, and no option changes:
    layout: str = "line"
    scoring: str = "pips"
    drawing: bool = False
    double_each: bool = False

    @cached_property
    def sides(self) -> tuple[tuple[int, ...], ...]:
        """The seats of each side."""
        return ((0, 2), (1, 3)) if self.teams else tuple((s,) for s in range(self.players))

    @cached_property
    def seat_sides(self) -> tuple[int, ...]:
        """The side of each seat."""
        return tuple(map(self.side_of, range(self.players)))

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    @cached_property
    def boneyard(self) -> int:
        """How many tiles the boneyard starts with."""
        return set_size(self.set) - self.players * self.hand_size if self.drawing else 0

    def options(self) -> dict[str, int | str]:
        """Every option in force, as JSON that `make_rules` takes back."""
        names = [name for name in OPTIONS if name in _GAMES[self.game].options]
        return {name: _spelt(getattr(self, _attribute(name))) for name in names}


@dataclass(frozen=True)
class _Game:
    players: range
    options: tuple[str, ...]
    hand_size: Callable[[int, int], int]  # From the number of players and the size of the set.
    target: Callable[[int], int]  # From the number of players.
    settings: Mapping[str, Any] = field(default_factory=dict)  # Where `Rules` defaults otherwise.
    sets: tuple[int, ...] = (6, 9, 12)


_COMMON = ("target", "set", "hand-size")
_LINE = (*_COMMON, "lead", "count", "spinner")
_GAMES = {
    "block": _Game(
        players=range(2, 5),
        options=(*_LINE, "teams"),
        hand_size=lambda players, _: 7 if players == 2 else 5,
        target=lambda _: 100,
    ),
    "partners": _Game(
        players=range(4, 5),
        options=_LINE,
        hand_size=lambda *_: 7,
        target=lambda _: 200,
        settings={"teams": True, "lead": "rotate", "count": "all"},
    ),
    "draw": _Game(
        players=range(2, 5),
        options=(*_LINE, "teams", "reserve", "at-reserve", "voluntary-draw"),
        hand_size=lambda players, _: 6 if players == 4 else 7,
        target=lambda _: 100,
        settings={"drawing": True, "reserve": 2, "voluntary_draw": True},
    ),
    "trains": _Game(
        players=range(2, 11),
        options=_COMMON,
        hand_size=lambda players, tiles: tiles // players,
        target=lambda _: 120,
        settings={"layout": "trains", "scoring": "tiles", "double_each": True},
        sets=(9, 12),
    ),
    "bergen": _Game(
        players=range(2, 5),
        options=(*_COMMON, "lead", "reserve", "voluntary-draw", "block-points"),
        hand_size=lambda players, _: 5 if players == 4 else 6,
        target=lambda players: 15 if players == 2 else 10,
        settings={"scoring": "headers", "drawing": True, "lead": "lowest-double"},
    ),
}
GAMES = tuple(_GAMES)


def make_rules(game: str, players: int, options: Mapping[str, object] | None = None) -> Rules:
    """Settle a game's options, given as text, numbers or booleans, or raise `RulesError`."""
    spec = _game(game)
    if players not in spec.players:
        raise RulesError(
            _(
                "{game} is for {span} players, not {players}",
                game=game,
                span=_span(spec.players),
                players=players,
            ),
            "players",
        )
    settings = {"set": spec.sets[0], "target": spec.target(players), **spec.settings}
    for name, value in (options or {}).items():
        if name not in spec.options:
            raise RulesError(_no_such_option(game, str(name)), name)
        settings[_attribute(name)] = _value(name, value, spec)
    tiles = set_size(settings["set"])
    settings.setdefault("hand_size", spec.hand_size(players, tiles))
    rules = Rules(game, players, **settings)
    if rules.teams and players != 4:
        raise RulesError(_("teams needs four players, not {players}", players=players), "teams")
    if players * rules.hand_size > tiles:
        raise RulesError(
            _(
                "hand-size {hand_size} cannot be dealt to {players} players: the double-{set} "
                "set has {tiles} tiles",
                hand_size=rules.hand_size,
                players=players,
                set=rules.set,
                tiles=tiles,
            ),
            "hand-size",
        )
    if rules.reserve > tiles:
        raise RulesError(
            _(
                "reserve {reserve} is more than the set's {tiles} tiles",
                reserve=rules.reserve,
                tiles=tiles,
            ),
            "reserve",
        )
    return rules


def rules_for_sides(game: str, sides: int, options: Mapping[str, object] | None = None) -> Rules:
    """As `make_rules`, but from the number of sides: two teams are four players."""
    spec = _game(game)
    teams = spec.settings.get("teams", False)
    if options and "teams" in options and "teams" in spec.options:
        teams = _value("teams", options["teams"], spec)
    if teams and sides != 2:
        raise RulesError(
            _("{game} in teams is for 2 sides, not {sides}", game=game, sides=sides), "players"
        )
    return make_rules(game, 4 if teams else sides, options)


def _game(name: str) -> _Game:
    if name not in GAMES:
        raise RulesError(
            _("unknown game {name!r:.40}: choose from {games}", name=name, games=", ".join(GAMES)),
            "game",
        )
    return _GAMES[name]


def _no_such_option(game: str, name: str) -> str:
    known = _GAMES[game].options
    near = [] if name in OPTIONS else get_close_matches(name[:40].lower(), known, n=1)
    if near:
        return _(
            "{game} has no option {name!r:.40}: did you mean {nearest}?",
            game=game,
            name=name,
            nearest=near[0],
        )
    return _(
        "{game} has no option {name!r:.40}: it has {options}",
        game=game,
        name=name,
        options=", ".join(known),
    )


def _value(name: str, given: object, spec: _Game) -> int | str:
    allowed = spec.sets if name == "set" else OPTIONS[name]
    text = re.sub(r"(?<=\w)[\s_–-]+", "-", str(_spelt(given)).strip().lower())
    text = {"true": "yes", "false": "no"}.get(text, text)
    value: int | str = text
    if number := re.fullmatch(r"([0-9]{1,9}|[0-9]{1,3},[0-9]{3})(\.0)?", text):
        value = int(number[1].replace(",", ""))
    if value not in allowed:
        if isinstance(allowed, range):
            message = _(
                "{name} must be a whole number from {span}, not {given!r:.40}",
                name=name,
                span=_span(allowed),
                given=given,
            )
        else:
            message = _(
                "{name} must be one of {choices}, not {given!r:.40}",
                name=name,
                choices=", ".join(map(str, allowed)),
                given=given,
            )
        raise RulesError(message, name)
    return value == "yes" if value in ("no", "yes") else value


def _attribute(option: str) -> str:
    return option.replace("-", "_")


def _spelt(value: Any) -> Any:
    return ("yes" if value else "no") if isinstance(value, bool) else value


def _span(numbers: range) -> str:
    low, high = numbers[0], numbers[-1]
    return _("{low} to {high:,}", low=low, high=high) if low < high else str(low)
