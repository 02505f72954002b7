"""Two baselines for other bots to beat."""

from engine.moves import Move, Play
from engine.view import View


def at_random(view: View) -> Move:
    """Any legal move, a draw or a stop included."""
    legal = view.legal
    return legal[view.roll(len(legal))]


def heaviest(view: View) -> Move:
    """The tile with the most pips."""
    return max(view.legal, key=lambda move: move.tile.pips if isinstance(move, Play) else -1)
