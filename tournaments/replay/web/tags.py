"""Template filters for reviews."""

from django import template
from django.template.defaultfilters import floatformat
from django.utils.translation import gettext as _

from engine import advice
from engine.moves import move_written
from engine.rules import rules_for_sides
from engine.weaknesses import Estimate
from tournaments.rooms import choices

register = template.Library()

FEWEST_FOR_AN_INTERVAL = 5
"""With fewer matches, an interval is usually many times as wide as its figure."""


@register.filter
def move_in_words(move: str, game: str) -> str:
    return advice.phrase(rules_for_sides(game, 2).table(1), move_written(move))


@register.filter
def as_loss(points: float | None, places: int = 1) -> str:
    """Write a loss. One that was measured below zero is no loss."""
    return "" if points is None else floatformat(max(points, 0.0), places)


@register.filter
def give_an_interval(matches: int) -> bool:
    return matches >= FEWEST_FOR_AN_INTERVAL


@register.filter
def interval_from(estimate: Estimate, matches: int) -> str:
    """Write a loss's interval, unless the matches are too few or it has no width."""
    low, high = as_loss(estimate.low), as_loss(estimate.high)
    if low == high or not give_an_interval(matches):
        return ""
    return _("%(low)s to %(high)s") % {"low": low, "high": high}


@register.filter
def bot_title(bot: str) -> str:
    return choices.bot_title(bot)
