"""Rules of thumb: the move that a seat picks in a playout, and how likely one that it made was.

An appeal is in hundredths of the log odds that a sound player chooses the play.
"""

from engine.bots.search.kernel.general.layout import (
    DRAW,
    PASS,
    PIPS,
    STOP,
    SUITS,
    KernelHand,
    after,
    ends_for,
    fitting,
    play_on,
    unpack,
)
from engine.bots.search.kernel.general.scoring import DIVISIONS, HEADERS, MULTIPLES, tile_points
from engine.bots.search.kernel.jit import exp, face, first, inner, shared, size, spin

_LAPSE = 0.2  # How often anyone is taken to play at random.


@inner
def _run(number: int, tiles: int) -> int:
    """Count how many of `tiles`, up to two, can be laid in a row from an end with `number`."""
    starts = tiles & SUITS[number]
    if not starts:
        return 0
    while starts:
        tile = first(starts)
        if (tiles ^ 1 << tile) & SUITS[PIPS[tile] - number]:
            return 2
        starts &= starts - 1
    return 1


@inner
def _on_train(table: KernelHand, hand: int, play: int) -> int:
    """Keep the seat's own train going, stop the others, and restart none. It sees their tiles."""
    tile, near, far, owner = unpack(play)
    kept = hand ^ tile
    follow, alike = size(kept & SUITS[far]), size(kept & SUITS[near])
    rivalry = 10 // max(table.players - 1, 2)  # At a large table, shedding matters more.
    appeal = (15 + 9 * rivalry) * (near == far) + (70 - 15 * rivalry) // (1 + alike)
    if owner == table.turn:
        appeal += (40 * _run(far, kept) if follow else -40) - 26 // (1 + follow)
        return int(3 * appeal)
    theirs, own_end = table.held[owner], table.numbers[table.turn]
    replies = size(theirs & SUITS[far])
    appeal += 85 - 10 // (1 + follow) - 7 * (1 + rivalry) * replies
    appeal += rivalry * (9 * (not replies) - 25 * (not theirs & SUITS[near]))
    return int(3 * (appeal - 40 * (_run(own_end, hand) - _run(own_end, kept))))


@inner
def _on_line(table: KernelHand, hand: int, play: int) -> int:
    """Score, shed pips and doubles, keep a tile to follow, and shut the next seat out."""
    tile, near, far, end = unpack(play)
    kept, shown, others = hand ^ tile, SUITS[far], table.open & ~(1 << end)
    while others:
        shown |= SUITS[table.numbers[first(others)]]
        others &= others - 1
    appeal: int = 60 * (near == far) + 35 * size(kept & shown) - 35 * (not kept & SUITS[far])
    points, following = tile_points(table, hand, play), table.held[after(table, table.turn)]
    if table.tile_points == HEADERS:
        other = table.numbers[1 - end]
        header = SUITS[far] & SUITS[other] if far != other else 1 << far * (far + 3) // 2
        appeal += 200 * points + 100 * (kept & header != 0) - 400 * (following & header != 0)
    elif table.tile_points == DIVISIONS:
        appeal += 150 * points
    elif table.tile_points == MULTIPLES:
        appeal += 30 * points + 5 * (near + far)
    else:
        appeal += 18 * (near + far) * (table.count > 0)
    return appeal + 80 * (not following & shown)


@shared
def _appeal(table: KernelHand, hand: int, play: int) -> int:
    return _on_train(table, hand, play) if table.trains else _on_line(table, hand, play)


@inner
def no_play(table: KernelHand) -> int:
    """Return the move of a seat that lays no tile."""
    return STOP if table.used else DRAW if table.draws else PASS


@shared
def pick(table: KernelHand) -> int:
    """Choose a move for the seat in turn. Nobody draws by choice."""
    hand, ends = table.held[table.turn], ends_for(table, table.turn)
    # The table's dice turn once a move, so that rival playouts share their luck.
    table.dice = spin(table.dice)
    chosen, best = no_play(table), table.noise // 2 if table.used else -1 << 30
    while ends:
        tiles = fitting(table, hand, first(ends))
        while tiles:
            play = play_on(table, first(tiles), first(ends))
            appeal = _appeal(table, hand, play) + face(spin(table.dice ^ play << 20), table.noise)
            if appeal > best:
                chosen, best = play, appeal
            tiles &= tiles - 1
        ends &= ends - 1
    return chosen


@shared
def likelihood(table: KernelHand, hand: int, played: int) -> float:
    """Return the chance that the seat in turn would choose `played` from `hand`, on a line."""
    total, count, ends = 0.0, 0, table.open
    chosen = _appeal(table, hand, played)
    while ends:
        tiles = fitting(table, hand, first(ends))
        while tiles:
            appeal = _appeal(table, hand, play_on(table, first(tiles), first(ends)))
            total += exp((appeal - chosen) / 100)
            count += 1
            tiles &= tiles - 1
        ends &= ends - 1
    return (1 - _LAPSE) / total + _LAPSE / count
