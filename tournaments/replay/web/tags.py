"""Template filters for reviews."""

from django import template

from engine import advice
from engine.moves import move_written
from engine.rules import rules_for_sides

register = template.Library()


@register.filter
def move_in_words(move: str, game: str) -> str:
    return advice.phrase(rules_for_sides(game, 2).table(1), move_written(move))
