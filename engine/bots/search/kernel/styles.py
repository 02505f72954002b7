"""How people play: the move that a seat picks in a playout, and how likely one that it made was.

An appeal is in hundredths of the log odds that a player of the style chooses the play.
"""

import numpy as np

from engine.bots.search.kernel.jit import face, first, inner, nth, size, spin
from engine.bots.search.kernel.line import EFFECTS, SUITS, KernelHand, moves_of
from engine.bots.search.kernel.network import Network, rating

STYLES = 4
SOUND, CLUB, HEAVY, CARELESS = range(STYLES)
"""As the network does, by a club player's rules of thumb, heaviest tile first, and at random."""

_NOISE = 50  # The most that chance adds to the appeal of a move in a playout.
_LAPSE = 0.04  # How often a club player or a heavy one is taken to play at random.
_PER_PIP = 500  # For a heavy player.
# The odds of an appeal, without a call to `exp`. Rounding makes them the same on every processor.
_TENTHS = np.exp(np.arange(-100, 101) / 10).round(7)


@inner
def _club_appeal(table: KernelHand, hand: int, move: int) -> int:
    """Rate a play for the seat in turn, from its own `hand` and what everyone knows."""
    seat, play = table.turn, EFFECTS[table.ends, move & 63]
    kept, wanted = hand ^ 1 << play.tile, table.unlaid & ~hand & play.fitting
    after = (seat + 1 if seat + 1 < table.players else 0) & 3
    before = (seat - 1 if seat else table.players - 1) & 3
    replies = size(wanted & ~table.lacks[after])
    opened_far, opened_other = table.opened >> 4 * play.far, table.opened >> 4 * play.other
    rivals = 1 << after | 1 << before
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
        - 40 * ((opened_far & rivals != 0) + (opened_other & rivals != 0))
        + 25 * (opened_other >> seat & 1)
    )
    if table.sides < table.players:
        appeal += 27 * (opened_far >> (seat ^ 2) & 1) + 14 * (opened_other >> (seat ^ 2) & 1)
        appeal += 5 * size(wanted & ~table.lacks[seat ^ 2])
    return appeal


@inner
def _heavy_appeal(table: KernelHand, move: int) -> int:
    return _PER_PIP * int(EFFECTS[table.ends, move & 63].pips)


@inner
def pick(network: Network, table: KernelHand) -> int:
    """Choose a move for the seat in turn, in its style. Nobody draws by choice."""
    hand, style, dice = table.held[table.turn], table.style[table.turn], spin(table.dice)
    moves = moves_of(table, hand)
    table.dice = dice
    if style == CARELESS:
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
    best = -1 << 40
    while moves:
        # The table's dice turn once a move, so that rival playouts share their luck.
        move, dice = first(moves), spin(dice ^ moves)
        if style == SOUND:
            appeal = rating(network, table, hand, move)
        elif style == CLUB:
            appeal = _club_appeal(table, hand, move)
        else:
            appeal = _heavy_appeal(table, move)
        best = max(best, (appeal + face(dice, _NOISE)) << 6 | move)
        moves &= moves - 1
    return best & 63


@inner
def _odds(appeal: int) -> float:
    return float(_TENTHS[min(max(appeal + 1005, 0), 2000) // 10])


@inner
def chances(
    network: Network, table: KernelHand, hand: int, played: int
) -> tuple[float, float, float, float]:
    """Return, by style, the chance that the seat in turn would choose `played` from `hand`."""
    others = moves_of(table, hand) & ~(1 << played)
    if not others:
        return 1.0, 1.0, 1.0, 1.0
    evenly, lapse = 1 / (size(others) + 1), network.lapse / 100
    as_sound = rating(network, table, hand, played)
    as_club, as_heavy = _club_appeal(table, hand, played), _heavy_appeal(table, played)
    sound = club = heavy = 1.0
    while others:
        move, others = first(others), others & others - 1
        sound += _odds((rating(network, table, hand, move) - as_sound) * network.sharpness // 100)
        club += _odds(_club_appeal(table, hand, move) - as_club)
        heavy += _odds(_heavy_appeal(table, move) - as_heavy)
    return (
        (1 - lapse) / sound + lapse * evenly,
        (1 - _LAPSE) / club + _LAPSE * evenly,
        (1 - _LAPSE) / heavy + _LAPSE * evenly,
        evenly,
    )
