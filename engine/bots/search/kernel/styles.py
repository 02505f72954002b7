"""How people play: the move that a seat picks in a playout, and how likely one that it made was."""

import numpy as np

from engine.bots.search.kernel.jit import face, first, inner, nth, size, spin
from engine.bots.search.kernel.line import EFFECTS, SUITS, KernelHand, moves_of

SOUND, HEAVY, CARELESS = range(3)

_NOISE = 50  # The most that chance adds to the appeal of a move in a playout.
_LAPSE = 0.04  # How often anyone is taken to play against their style.
_TENTHS = np.exp(np.arange(-100, 901) / 10)  # The odds of an appeal, without a call to `exp`.


@inner
def _appeal(table: KernelHand, hand: int, move: int) -> int:
    """Rate a play for the seat in turn, from its own `hand` and what everyone knows.

    The weights were tuned by self-play. They are hundredths of the log odds of the search's choice.
    """
    seat, play = table.turn, EFFECTS[table.ends, move & 63]
    if table.style[seat] == HEAVY:
        return 500 * int(play.pips)
    kept, wanted = hand ^ 1 << play.tile, table.unlaid & ~hand & play.fitting
    after = (seat + 1 if seat + 1 < table.players else 0) & 3
    before = (seat - 1 if seat else table.players - 1) & 3
    replies = size(wanted & ~table.lacks[after])
    theirs = table.opened[after] | table.opened[before]
    appeal: int = (
        18 * play.pips
        + 60 * (play.near == play.far)
        + 40 * (play.far == play.other)
        + 35 * size(kept & play.fitting)
        - 20 * (not kept & SUITS[play.near])
        - 35 * (not kept & SUITS[play.far])
        - 30 * replies
        + 55 * (not replies)
        - 7 * size(wanted & ~table.lacks[before])
        - 40 * ((theirs >> play.far & 1) + (theirs >> play.other & 1))
        + 25 * (table.opened[seat] >> play.other & 1)
    )
    if table.sides < table.players:
        ours = table.opened[seat ^ 2]
        appeal += 27 * (ours >> play.far & 1) + 14 * (ours >> play.other & 1)
        appeal += 5 * size(wanted & ~table.lacks[seat ^ 2])
    return appeal


@inner
def pick(table: KernelHand) -> int:
    """Choose a move for the seat in turn, in its style. Nobody draws by choice."""
    hand, dice = table.held[table.turn], spin(table.dice)
    moves = moves_of(table, hand)
    table.dice = dice
    if table.style[table.turn] == CARELESS:
        place = face(dice, size(moves))
        if place > 2:
            return nth(moves, place)
        # Most choices are among a few moves. Their indexes are found while the die is cast.
        few = first(moves)
        for shift in (8, 16):
            moves &= moves - 1
            few |= first(moves) << shift
        return few >> 8 * place & 63
    if size(moves) == 1:
        return first(moves)
    best = -1 << 30
    while moves:
        # The table's dice turn once a move, so that rival playouts share their luck.
        move, dice = first(moves), spin(dice ^ moves)
        best = max(best, (_appeal(table, hand, move) + face(dice, _NOISE)) << 6 | move)
        moves &= moves - 1
    return best & 63


@inner
def likelihood(table: KernelHand, hand: int, played: int) -> float:
    """Return the chance that the seat in turn would make the move `played` from `hand`."""
    moves = moves_of(table, hand)
    evenly = 1 / size(moves)
    if size(moves) == 1 or table.style[table.turn] == CARELESS:
        return evenly
    total = chosen = 0.0
    while moves:
        odds = _TENTHS[(_appeal(table, hand, first(moves)) + 1005) // 10]
        total += odds
        chosen += odds * (first(moves) == played)
        moves &= moves - 1
    return (1 - _LAPSE) * chosen / total + _LAPSE * evenly
