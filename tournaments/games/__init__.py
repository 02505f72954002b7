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
LOWEST_WINS = {"wins": "lowest"}


def check_name(game: str) -> None:
    if game not in labels.games():
        message = _("“%(game)s” is not a game. Choose from: %(games)s.")
        raise Invalid(message % {"game": game[:30], "games": ", ".join(labels.games())})


def is_played_in_pairs(game: str, chosen: Mapping[str, Any]) -> bool:
    """Say whether each side is a pair, with the options that were chosen."""
    teams = chosen.get("teams")
    if variant := GAMES.get(game):
        if variant.always_teams:
            return True
        if teams is None and "teams" in variant.options:
            teams = variant.options["teams"].default
    return str(teams).lower() in ("yes", "true")


def check_teams(game: str, chosen: Mapping[str, Any]) -> None:
    """Check the option as it comes in. Stored rules of the game `other` may have any value."""
    if _has_unclear_teams(game, chosen):
        raise Invalid(_("The option teams must be yes or no."))


def rules_to_copy(game: str, stored: Mapping[str, Any]) -> dict[str, Any]:
    """Return stored rules for a new tournament. An unclear `teams` has always meant singles."""
    return {**stored, "teams": "no"} if _has_unclear_teams(game, stored) else dict(stored)


def _has_unclear_teams(game: str, chosen: Mapping[str, Any]) -> bool:
    teams = str(chosen.get("teams", "no")).lower()
    return game == OTHER and teams not in ("yes", "no", "true", "false")


def lowest_wins(game: str, chosen: Mapping[str, Any]) -> bool:
    """Say whether the lowest score wins. Only the game `other` leaves that to be chosen."""
    return GAMES[game].lowest_wins if game in GAMES else chosen.get("wins") == "lowest"


def without_wins(rules: Mapping[str, Any]) -> dict[str, Any]:
    """Return a match's rules without `wins`, which the site adds to the engine's options."""
    return {option: value for option, value in rules.items() if option != "wins"}


def rules_in_force(game: str, chosen: Mapping[str, Any], sides: int) -> dict[str, Any]:
    """Return every option of a match of that many sides: those chosen, and the defaults."""
    check_name(game)
    if game == OTHER:
        return _rules_of_other(chosen)
    try:
        options = rules_for_sides(game, sides, chosen).options()
    except RulesError as error:
        raise Invalid(str(error)) from error
    return {**options, **LOWEST_WINS} if GAMES[game].lowest_wins else options


def _rules_of_other(chosen: Mapping[str, Any]) -> dict[str, Any]:
    for option in chosen.keys() - {"target", "teams", "wins"}:
        message = _("“%(option)s” is not an option of this game, which has target, teams and wins.")
        raise Invalid(message % {"option": option})
    if chosen.get("wins", "highest") not in ("highest", "lowest"):
        raise Invalid(_("The option wins must be highest or lowest."))
    target = chosen.get("target", 1)
    if type(target) is not int or not 1 <= target <= limits.SCORE:
        raise Invalid(_("The target must be a whole number from 1 to %d.") % limits.SCORE)
    return dict(chosen)
