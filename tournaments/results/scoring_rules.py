"""The rules for keeping a match's score, and warnings about scores that are valid but unlikely."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.results import Wins
from engine.game import ScoreKeeping
from engine.games import GAMES
from tournaments.errors import Invalid
from tournaments.games import lowest_wins
from tournaments.models import Match, Result


def keeping_of(match: Match) -> ScoreKeeping:
    return ScoreKeeping() if match.tournament.is_team_event else keeping_in(match.game, match.rules)


def keeping_in(game: str, chosen: Mapping[str, Any]) -> ScoreKeeping:
    if game not in GAMES:
        return ScoreKeeping()
    return GAMES[game].keeping(_with_defaults(game, chosen))


def rules_for_script(game: str, rules: Mapping[str, Any], best_of: int = 1) -> dict[str, Any]:
    """Return all that `scoring-rules.js` needs. In a best of several, its lines are whole games."""
    described: dict[str, Any] = {"lowest": lowest_wins(game, rules)}
    if best_of == 1:
        keeping = keeping_in(game, rules)
        described["exact"], described["wipes"] = keeping.exact_target, keeping.wipes
        described["shared"] = keeping.shared_target
        described |= {name: rules[name] for name in ("target", "hands") if name in rules}
    return described


def check_wipes(hands: Sequence[Sequence[int]]) -> None:
    """Refuse negative points, unless they take every side back to zero."""
    totals = accumulate(hands, lambda *two: outcomes.totals(two))
    for number, (hand, after) in enumerate(zip(hands, totals, strict=True), 1):
        if min(hand) < 0 and any(after):
            message = _("Hand %d: negative points are a wipe, and must take every side back to 0.")
            raise Invalid(message % number)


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
    return GAMES[game].most_points(_with_defaults(game, rules))


def _with_defaults(game: str, chosen: Mapping[str, Any]) -> dict[str, Any]:
    return {name: each.default for name, each in GAMES[game].options.items()} | dict(chosen)
