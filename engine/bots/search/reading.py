"""Reading the other seats for the plain kernel: what style each plays in, by all its hands so far.

Nothing is kept between moves but a cache. The same view therefore gives the same reading in any
process, and it uses only the moves and the tiles left at the end of each hand, which all could see.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np

from engine.bots.search.hidden import ChosenPlay, chosen_plays
from engine.bots.search.kernel import line, search
from engine.bots.search.kernel.search import Array
from engine.bots.search.kernel.styles import SOUND, STYLES
from engine.bots.search.networks import network_for
from engine.match_rules import Rules
from engine.moves import PASS, Move, Play
from engine.tiles import full_set
from engine.view import EndedHand, View

REMEMBERED_HANDS = 6
RIVALS = np.array([0.3, 0.3, 0.3, 0.1])
PARTNERS = np.array([0.94, 0.04, 0.01, 0.01])
"""The chance of each style, before a seat has played."""
ALIKE = 0.9
"""How often two rival partners are taken to be two of a kind."""
DOUBT = 0.03
"""The chance that the earlier hands say nothing of this one, since a player can change."""
_COUNTS = {"opponents": line.OPPONENTS, "all": line.ALL, "net": line.NET}


def beliefs(view: View) -> Array:
    """Give, for each side, the chance of each pair of styles in its first and second seats."""
    rules = view.rules
    found = _first_beliefs(rules, view.seat)
    if hands := view.earlier_hands(REMEMBERED_HANDS):
        fits = np.ones((4, STYLES))
        for hand in hands:
            fits *= _fits(rules, hand)
        fits[view.seat] = 1  # However it has played so far, it looks ahead as a sound player.
        learnt = found * fits[: len(rules.sides), :, None]
        if rules.teams:
            learnt *= fits[2:, None, :]
        # A running sum adds in one order on every processor.
        totals = learnt.reshape(len(learnt), -1).cumsum(axis=1)[:, -1, None, None]
        found = DOUBT * found + (1 - DOUBT) * learnt / totals
    return found


@lru_cache(maxsize=64)
def _first_beliefs(rules: Rules, seat: int) -> Array:
    pair = ALIKE * np.diag(RIVALS) + (1 - ALIKE) * np.outer(RIVALS, RIVALS)
    found = np.array([pair] * len(rules.sides))
    ours = np.outer(np.arange(STYLES) == SOUND, PARTNERS)
    found[rules.side_of(seat)] = ours if seat < len(rules.sides) else ours.T
    return found


@lru_cache(maxsize=1024)
def _fits(rules: Rules, hand: EndedHand) -> Array:
    """Find how well each style explains each seat's plays, where 1 is the best of the styles."""
    fits = np.ones((4, STYLES))
    if hand.history:
        tables = tables_after(rules, hand.history[0][0], hand.history)
        clues = clues_of(chosen_plays(hand.history, hand.lead_was_forced))
        search.read(network_for(rules), tables, clues, np.array(hand.left, np.int64), fits)
    return fits / fits.max(axis=1, keepdims=True)


def clues_of(plays: Sequence[ChosenPlay]) -> Array:
    clues = [(index, code(play), laid) for index, play, laid in plays]
    return np.array(clues, np.int64).reshape(-1, 3)


def tables_after(rules: Rules, leader: int, history: Sequence[tuple[int, Move]]) -> Array:
    """Make a table of what everyone knew at the start of a hand, and one after each move."""
    tables = np.zeros(len(history) + 1, line.TABLE)
    tables[:1] = _unled_table(rules)
    tables["turn"][0] = leader
    search.replay(tables, np.array([code(move) for _, move in history], np.int64))
    return tables


@lru_cache(maxsize=16)
def _unled_table(rules: Rules) -> Array:
    table = np.zeros(1, line.TABLE)
    table["players"], table["sides"] = rules.players, len(rules.sides)
    table["count"] = _COUNTS[rules.settings["count"]]
    table["by_player"] = rules.settings.get("block-winner") == "player"
    table["stop_at_reserve"], table["draws"] = rules.stop_at_reserve, rules.draws
    table["ends"], table["counts"] = line.NO_ENDS, rules.hand_size
    table["fitting"] = table["unlaid"] = full_set(rules.set)
    return table


@cache
def code(move: Move) -> int:
    """Encode a move for `line.decode`."""
    if isinstance(move, Play):
        return 2 * move.tile.index + (1 if move.near < move.far else 0)
    return 2 * (line.PASS if move is PASS else line.DRAW)
