"""The engine's games, and the game `other`, for which the site keeps only scores."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from engine.errors import RulesError
from engine.games import GAMES
from engine.rules import rules_for_sides
from tournaments import labels, limits
from tournaments.errors import Invalid

OTHER = "other"


def check_name(game: str) -> None:
    if game not in labels.games():
        message = _("“%(game)s” is not a game. Choose from: %(games)s.")
        raise Invalid(message % {"game": game[:30], "games": ", ".join(labels.games())})


def has_teams(game: str, chosen: Mapping[str, Any]) -> bool:
    """Say whether each side is a pair, with the options that were chosen."""
    teams = chosen.get("teams")
    if variant := GAMES.get(game):
        if variant.always_teams:
            return True
        if teams is None and "teams" in variant.options:
            teams = variant.options["teams"].default
    return str(teams).lower() in ("yes", "true")


def rules_in_force(game: str, chosen: Mapping[str, Any], sides: int) -> dict[str, Any]:
    """Return every option of a match of that many sides: those chosen, and the defaults."""
    check_name(game)
    if game == OTHER:
        return _rules_of_other(chosen)
    try:
        return rules_for_sides(game, sides, chosen).options()
    except RulesError as error:
        raise Invalid(str(error)) from error


def _rules_of_other(chosen: Mapping[str, Any]) -> dict[str, Any]:
    for option in chosen.keys() - {"target", "teams"}:
        message = _("“%(option)s” is not an option of this game, which has target and teams.")
        raise Invalid(message % {"option": option})
    target = chosen.get("target", 1)
    if type(target) is not int or not 1 <= target <= limits.SCORE:
        raise Invalid(_("The target must be a whole number from 1 to %d.") % limits.SCORE)
    return dict(chosen)
