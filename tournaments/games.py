"""The engine's games and `other`, of which only scores are kept."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from engine.errors import RulesError
from engine.rules import rules_for_sides
from tournaments import labels, limits
from tournaments.errors import Invalid

OTHER = "other"


def check_name(game: str) -> None:
    if game not in labels.games():
        message = _("“%(game)s” is not a game. Choose from: %(games)s.")
        raise Invalid(message % {"game": game[:30], "games": ", ".join(labels.games())})


def rules_in_force(game: str, chosen: Mapping[str, Any], sides: int) -> dict[str, Any]:
    """Every option of a match of that many sides: those chosen, and the game's defaults."""
    check_name(game)
    if game == OTHER:
        return _other(chosen)
    try:
        return dict(rules_for_sides(game, sides, chosen).options())
    except RulesError as error:
        raise Invalid(str(error)) from error


def _other(chosen: Mapping[str, Any]) -> dict[str, Any]:
    for option in chosen.keys() - {"target", "teams"}:
        message = _("“%(option)s” is not an option of this game, which has target and teams.")
        raise Invalid(message % {"option": option})
    target = chosen.get("target", 1)
    if type(target) is not int or not 1 <= target <= limits.SCORE:
        raise Invalid(_("The target must be a whole number from 1 to %d.") % limits.SCORE)
    return dict(chosen)
