"""Checking the game and the options that someone chose, and making rules from them."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import Any

from analytics.translation import _
from engine.errors import RulesError
from engine.game import Game
from engine.games import GAMES
from engine.match_rules import Rules
from engine.tiles import set_size

OPTION_NAMES = {name for game in GAMES.values() for name in game.options}


def make_rules(game: str, players: int, options: Mapping[str, object] | None = None) -> Rules:
    """Make rules from options given as text, numbers or booleans, or raise `RulesError`."""
    variant = _find_game(game)
    if players not in variant.players:
        facts = {"game": variant.title(), "span": _span(variant.players), "players": players}
        raise RulesError(_("{game} is for {span} players, not {players}", **facts), "players")
    chosen = {name: _parse_option(variant, name, given) for name, given in (options or {}).items()}
    defaults = default_options(variant, players, chosen.get("set"))
    settings = {
        name: value
        for name, value in (defaults | chosen).items()
        if value != defaults[name] or not variant.options[name].is_rare
    }
    rules = Rules(variant, players, settings)
    tiles = set_size(rules.set)
    if rules.teams and players != 4:
        raise RulesError(_("teams needs four players, not {players}", players=players), "teams")
    facts = {"players": players, "set": rules.set, "tiles": tiles, "reserve": rules.reserve}
    if players * rules.hand_size > tiles:
        message = _(
            "hand-size {hand_size} cannot be dealt to {players} players: the double-{set} "
            "set has {tiles} tiles",
            hand_size=rules.hand_size,
            **facts,
        )
        raise RulesError(message, "hand-size")
    if players * rules.hand_size > rules.tiles_to_deal(1).bit_count():
        message = _(
            "hand-size {hand_size} cannot be dealt to {players} players: one of the set's "
            "{tiles} tiles is set aside",
            hand_size=rules.hand_size,
            **facts,
        )
        raise RulesError(message, "hand-size")
    if rules.reserve > tiles:
        message = _("reserve {reserve} is more than the set's {tiles} tiles", **facts)
        raise RulesError(message, "reserve")
    return rules


def default_options(game: Game, players: int, chosen_set: int | None = None) -> dict[str, Any]:
    """Return each option's default. Some depend on the players, and on the set that is used."""
    usual_set: Any = game.options["set"].default
    tiles = set_size(chosen_set or usual_set)
    return {
        name: option.default(players, tiles) if callable(option.default) else option.default
        for name, option in game.options.items()
    }


def rules_for_sides(game: str, sides: int, options: Mapping[str, object] | None = None) -> Rules:
    """Make rules as `make_rules` does, but for a number of sides. Two teams are four players."""
    variant = _find_game(game)
    teams = _is_in_teams(variant, options)
    if teams and sides != 2:
        facts = {"game": variant.title(), "sides": sides}
        raise RulesError(_("{game} in teams is for 2 sides, not {sides}", **facts), "players")
    return make_rules(game, 4 if teams else sides, options)


def fewest_players(game: str, options: Mapping[str, object] | None = None) -> int:
    """Return the fewest players that a game allows with these options, or raise `RulesError`."""
    variant = _find_game(game)
    return 4 if _is_in_teams(variant, options) else variant.players[0]


def _is_in_teams(game: Game, options: Mapping[str, object] | None) -> bool:
    if option := game.options.get("teams"):
        given = (options or {}).get("teams", option.default)
        return bool(_parse_option(game, "teams", given) == "yes")
    return game.always_teams


def _find_game(name: str) -> Game:
    if name not in GAMES:
        facts = {"name": name, "games": ", ".join(GAMES)}
        raise RulesError(_("unknown game {name!r:.40}: choose from {games}", **facts), "game")
    return GAMES[name]


def _no_such_option(game: Game, name: str) -> str:
    facts = {"game": game.title(), "name": name, "options": ", ".join(game.options)}
    if name not in OPTION_NAMES and (near := get_close_matches(name[:40].lower(), game.options)):
        facts["nearest"] = near[0]
        return _("{game} has no option {name!r:.40}: did you mean {nearest}?", **facts)
    return _("{game} has no option {name!r:.40}: it has {options}", **facts)


def _parse_option(game: Game, name: str, given: object) -> Any:
    if name not in game.options:
        raise RulesError(_no_such_option(game, str(name)), name)
    text = re.sub(r"(?<=\w)[\s_–-]+", "-", str(given).strip().lower())
    value: int | str = {"true": "yes", "false": "no"}.get(text, text)
    if number := re.fullmatch(r"([0-9]{1,9}|[0-9]{1,3},[0-9]{3})(\.0)?", text):
        value = int(number[1].replace(",", ""))
    allowed, facts = game.options[name].values, {"name": name, "given": given}
    if value in allowed:
        return value
    if isinstance(allowed, range):
        facts["span"] = _span(allowed)
        message = _("{name} must be a whole number from {span}, not {given!r:.40}", **facts)
    else:
        facts["choices"] = ", ".join(map(str, allowed))
        message = _("{name} must be one of {choices}, not {given!r:.40}", **facts)
    raise RulesError(message, name)


def _span(numbers: Sequence[int]) -> str:
    low, high = numbers[0], numbers[-1]
    return _("{low} to {high:,}", low=low, high=high) if low < high else str(low)
