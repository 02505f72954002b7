"""The games' options in a player's words. The target has a place of its own on every page."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from engine.game import OptionWords, RuleOption
from engine.games import GAMES
from tournaments.games import OTHER, is_played_in_pairs, rules_in_force

_OF_OTHER = {
    "teams": RuleOption(("no", "yes"), "no"),
    "wins": RuleOption(
        ("highest", "lowest"),
        "highest",
        words=lambda: OptionWords(
            _("Who wins"), {"highest": _("The highest score"), "lowest": _("The lowest score")}
        ),
    ),
}


def by_game() -> dict[str, dict[str, RuleOption]]:
    options = {name: game.options for name, game in GAMES.items()} | {OTHER: _OF_OTHER}
    return {
        game: {name: option for name, option in own.items() if name != "target"}
        for game, own in options.items()
    }


def words() -> dict[str, OptionWords]:
    """Return each option's words. One game declares them for all that have the option."""
    options = [each for own in by_game().values() for each in own.items()]
    declared = {name: option.words() for name, option in options if option.words}
    return {name: declared.get(name) or OptionWords(name) for name, _option in options}


def value_in_words(option: OptionWords, value: int | str) -> str:
    plain: dict[int | str, str] = {"yes": _("Yes"), "no": _("No")}
    return {**plain, **option.values}.get(value, str(value))


def chosen_values(game: str, chosen: Mapping[str, Any], sides: int) -> dict[str, Any]:
    """Return the options that were chosen, spelt as the game spells them."""
    if not chosen.keys() - {"target"}:
        return {}
    in_force = rules_in_force(game, chosen, sides)
    if "teams" in chosen:
        in_force["teams"] = "yes" if is_played_in_pairs(game, in_force) else "no"
    options = by_game()[game].items()
    return {name: in_force.get(name, each.default) for name, each in options if name in chosen}


def describe(game: str, chosen: Mapping[str, Any], sides: int) -> list[str]:
    known = words()
    return [
        f"{known[name].label}: {value_in_words(known[name], value)}"
        for name, value in chosen_values(game, chosen, sides).items()
    ]
