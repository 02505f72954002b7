"""Scores that are valid but unlikely, and so worth a second look before they are stored."""

from collections.abc import Mapping
from typing import Any

from django.utils.translation import gettext as _

from analytics.results import Wins
from engine.games import GAMES
from tournaments.models import Match, Result
from tournaments.results.scoring_rules import keeping_of


def score_warning(match: Match, result: Result, *, time_is_up: bool) -> str:
    """Return why the score of the match, or of one of its games, looks wrong; or nothing."""
    target: int = match.rules.get("target", 0)
    if "hands" in match.rules:
        return stray_digit(match, result) or ("" if time_is_up else _shared_lead(match, result))
    if not target:
        return ""
    if match.wins is Wins.LOWEST:  # The target ends the match, and any of the losers may pass it.
        return stray_digit(match, result)
    played = [game for game in result.games if any(game)] or [result.scores]
    if any(sum(score >= target for score in scores) > 1 for scores in played):
        if not keeping_of(match).shared_target:
            return _("More than one side is past the target of %d.") % target
        if warning := _shared_lead(match, result):
            return warning
    if warning := stray_digit(match, result):
        return warning
    if min(map(max, played)) < target and not time_is_up:
        return _("Nobody has reached the target of %d: is a digit missing?") % target
    return ""


def stray_digit(match: Match, result: Result) -> str:
    """Return a warning if play cannot lead to these scores, however early it was stopped."""
    highest = max((score for game in result.games or [result.scores] for score in game), default=0)
    target: int = match.rules.get("target", 0)
    keeping = keeping_of(match)
    if target and keeping.exact_target and highest > target:
        return _("The target of %d must be hit exactly, so no score can pass it.") % target
    if keeping.wipes and any(map(all, result.games or [result.scores])):
        return _("At six-love, one side always has 0: the scores are wiped when all have won.")
    if target and highest >= target + _richest_hand(match.game, match.rules):
        return _("%d is too far past the target: is there a stray digit?") % highest
    if "hands" in match.rules and highest > _never_laying_a_tile(match.rules):
        return _("%d is very high for this number of hands: is there a stray digit?") % highest
    return ""


def _shared_lead(match: Match, result: Result) -> str:
    played = result.games or [result.scores]
    if not result.forfeits and any(match.wins.leader(scores) is None for scores in played):
        return _("The best score is shared, so the rules call for another hand.")
    return ""


def _never_laying_a_tile(rules: Mapping[str, Any]) -> int:
    """The usual total of someone who keeps every tile dealt. The mean tile has `set` pips."""
    return int(rules["hands"] * (rules["hand-size"] * rules["set"] + rules.get("double-blank", 0)))


def _richest_hand(game: str, rules: Mapping[str, Any]) -> int:
    """A generous bound on what the last hand can add."""
    if game not in GAMES or "set" not in rules:
        return int(rules["target"])
    return GAMES[game].most_points(rules["set"])
