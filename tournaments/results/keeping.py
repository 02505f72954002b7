"""The rules of a match that whoever keeps its score must know."""

from collections.abc import Sequence
from itertools import accumulate

from django.utils.translation import gettext as _

from analytics import outcomes
from engine.game import ScoreKeeping
from engine.games import GAMES
from tournaments.errors import Invalid
from tournaments.models import Match


def keeping_of(match: Match) -> ScoreKeeping:
    if match.game not in GAMES or match.tournament.card:
        return ScoreKeeping()
    game = GAMES[match.game]
    return game.keeping({name: each.default for name, each in game.options.items()} | match.rules)


def check_wipes(hands: Sequence[Sequence[int]]) -> None:
    """Refuse negative points, unless they take every side back to zero."""
    totals = accumulate(hands, lambda *two: outcomes.totals(two))
    for number, (hand, after) in enumerate(zip(hands, totals, strict=True), 1):
        if min(hand) < 0 and any(after):
            message = _("Hand %d: negative points are a wipe, and must take every side back to 0.")
            raise Invalid(message % number)
