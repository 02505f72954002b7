"""The house bots."""

from collections.abc import Mapping

from engine.arena import HouseBot
from engine.bots.search.choice import best_move
from engine.moves import Move, Play
from engine.view import View


def heaviest(view: View) -> Move:
    """Lay the tile with the most pips."""
    return max(view.legal, key=lambda move: move.tile.pips if isinstance(move, Play) else -1)


def tidy(view: View) -> Move:
    """Follow the game's rules of thumb. Draw or stop only when no tile can be laid."""
    plays = [move for move in view.legal if isinstance(move, Play)]
    return view.rules.variant.hints.tidy_play(view, plays) if plays else view.legal[0]


HOUSE_BOTS: Mapping[str, HouseBot] = {
    bot.name: bot
    for bot in (
        HouseBot("random", View.pick, is_instant=True),
        HouseBot("heavy", heaviest, is_instant=True),
        HouseBot("tidy", tidy),
        HouseBot("search", best_move),
    )
}
