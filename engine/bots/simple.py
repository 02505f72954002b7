"""Two baselines for other bots to beat."""

from random import Random

from engine.moves import Move, Play
from engine.view import View


def at_random(view: View, random: Random) -> Move:
    """Any legal move, a draw or a stop included."""
    return random.choice(view.legal)


def heaviest(view: View, random: Random) -> Move:
    """The tile with the most pips."""
    return max(view.legal, key=lambda move: move.tile.pips if isinstance(move, Play) else -1)
