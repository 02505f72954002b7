"""Making a move in full, and the points for a tile, a pass and a hand."""

from typing import Any

from engine import tiles
from engine.bots.search.kernel.general.layout import (
    DOUBLES,
    DRAW,
    PASS,
    PIPS,
    KernelHand,
    after,
    can_play,
    show,
    total_after,
    unpack,
)
from engine.bots.search.kernel.jit import face, first, inner, nth, shared, size, spin

CHOICES = {
    "tile_points": ("none", "headers", "multiples", "divisions"),
    "block_winner": ("nobody", "last", "side", "player", "blocker", "tiles", "doubles"),
    "count": ("nothing", "opponents", "all", "net", "tiles"),
    "rounding": ("none", "nearest", "up"),
}
"""A table holds each of these parts of `KernelRules` as an index."""
HEADERS, MULTIPLES, DIVISIONS = range(1, 4)
_NOBODY, _LAST, _SIDE, _PLAYER, _BLOCKER, _FEWEST_TILES, _NO_DOUBLES = range(7)
_NOTHING, _OPPONENTS, _ALL, _NET, _TILES = range(5)
_BLANK = tiles.tile(0, 0).bit


@inner
def _pips(held: int) -> int:
    total = 0
    while held:
        total += PIPS[first(held)]
        held &= held - 1
    return total


@inner
def _partners_tiles(table: KernelHand, seat: int) -> int:
    return int(table.held[seat ^ 2]) if table.sides < table.players else 0


@inner
def _is_out(table: KernelHand, seat: int, kept: int) -> bool:
    return not kept and not (table.both_out and _partners_tiles(table, seat))


@inner
def tile_points(table: KernelHand, hand: int, play: int) -> int:
    """Return what the seat in turn would score at once by laying a tile from `hand`."""
    tile, near, far, end = unpack(play)
    if table.tile_points == HEADERS:
        if not table.laid:
            return 2 * (near == far)
        has_double = near == far or table.doubles >> (1 - end) & 1 == 1
        return int((2 + has_double) * (far == table.numbers[1 - end]))
    if not table.tile_points:
        return 0
    total = total_after(table, play)
    if table.tile_points == MULTIPLES:
        points = total * (total % 5 == 0)
    else:
        points = total // 3 * (total % 3 == 0) + total // 5 * (total % 5 == 0)
    if _is_out(table, table.turn, hand ^ tile):
        points += table.out_points
    if table.exact_target and table.scores[table.side_of[table.turn]] + points > table.target:
        return 0
    return points


@shared
def _block_winner(table: KernelHand) -> int:
    """Return the side that wins a blocked hand, or -1."""
    rule, last = table.block_winner, table.last
    if rule == _NOBODY:
        return -1
    if rule == _LAST:
        return int(table.side_of[last])
    if rule == _BLOCKER:
        following = after(table, last)
        is_beaten = _pips(table.held[following]) < _pips(table.held[last])
        return int(table.side_of[following if is_beaten else last])
    winner, least = -1, 1 << 30
    for seat in range(table.players):
        held = table.held[seat] | (0 if rule == _PLAYER else _partners_tiles(table, seat))
        weight = _pips(held)
        if rule == _FEWEST_TILES:
            weight += size(held) << 10
        elif rule == _NO_DOUBLES and held & DOUBLES:
            weight += 1 << 10
        if weight < least:
            winner, least = table.side_of[seat], weight
        elif weight == least and winner != table.side_of[seat]:
            winner = -1
    return int(table.side_of[table.leader]) if winner < 0 and table.leader_wins_ties else winner


@shared
def _finish(table: KernelHand, winner: int, prizes: Any) -> None:
    table.over = True
    if winner < 0:
        return
    ours = theirs = 0
    for seat in range(table.players):
        if table.side_of[seat] == winner:
            ours |= table.held[seat]
        else:
            theirs |= table.held[seat]
    points = 0 if table.count == _NOTHING else _pips(theirs)
    if table.count == _ALL:
        points += _pips(ours)
    elif table.count == _NET:
        points = max(points - _pips(ours), 0)
    elif table.count == _TILES:
        points = 5 * size(theirs)
    if table.rounding:
        points = (points + 2 * table.rounding) // 5 * 5
    table.scores[winner] += points
    for side in range(table.sides):
        table.scores[side] += prizes[winner, side]


@inner
def _out_bonus(table: KernelHand, play: int) -> int:
    tile, near, far, _ = unpack(play)
    shown = 1 << table.numbers[0] | 1 << table.numbers[1]
    fits_both = table.laid > 0 and near != far and shown == 1 << near | 1 << far
    return int(table.capicua if fits_both else table.chuchazo * (tile == _BLANK))


@inner
def _pass_points(table: KernelHand) -> int:
    """Return what the side that laid the last tile scores for the pass just made."""
    if table.laid == 1 and table.passes == 1:
        return int(table.opening_pass * (1 if table.doubles else 2))
    return int(table.round_pass * (table.passes == 3))


@inner
def _is_blocked(table: KernelHand) -> bool:
    if table.draws or table.used or can_play(table, table.turn):
        return False
    seat = 0
    while seat < table.players and not can_play(table, seat):
        seat += 1
    return bool(seat == table.players)


@shared
def make(table: KernelHand, move: int, prizes: Any) -> None:
    seat, side = table.turn, table.side_of[table.turn]
    winner, is_out, points = -1, False, 0
    if move >= 0:
        points = tile_points(table, table.held[seat], move)
        table.held[seat] ^= 1 << (move & 63)
        is_out = _is_out(table, seat, table.held[seat])
        table.scores[side] += points + (_out_bonus(table, move) if is_out else 0)
    show(table, move)
    if move == DRAW:
        table.shuffle = spin(table.shuffle)
        drawn = 1 << nth(table.rest, face(table.shuffle, size(table.rest)))
        table.rest ^= drawn
        table.held[seat] |= drawn
    elif move == PASS:
        table.scores[table.side_of[table.last]] += _pass_points(table)
    if is_out:
        winner = side
    elif table.finish_hand or not (points and table.scores[side] >= table.target):
        is_stopped = move == DRAW and table.stop_at_reserve and not table.draws
        if not (is_stopped or _is_blocked(table)):
            return
        winner = _block_winner(table)
    _finish(table, winner, prizes)
