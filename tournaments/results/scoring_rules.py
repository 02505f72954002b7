"""The rules of a match that whoever keeps its score must know."""

from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

from django.utils.translation import gettext as _

from analytics import outcomes
from engine.game import ScoreKeeping
from engine.games import GAMES
from tournaments.errors import Invalid
from tournaments.games import lowest_wins
from tournaments.models import Match


def keeping_of(match: Match) -> ScoreKeeping:
    return ScoreKeeping() if match.tournament.is_team_event else keeping_in(match.game, match.rules)


def keeping_in(game: str, chosen: Mapping[str, Any]) -> ScoreKeeping:
    if game not in GAMES:
        return ScoreKeeping()
    defaults = {name: each.default for name, each in GAMES[game].options.items()}
    return GAMES[game].keeping({**defaults, **chosen})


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
