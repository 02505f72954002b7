"""A hand's deal: as its `holds` lines give it, or worked out from the play."""

from collections.abc import Sequence

from engine.deal import Deal
from engine.errors import RecordError
from engine.moves import Draw
from engine.records.notation import WrittenHand, tile_of
from engine.rules import SEATS
from engine.tiles import DOUBLES, UNSEEN, TileSet, full_set, spell, tiles_in
from engine.translation import _


def find_deal(written: WrittenHand, names: Sequence[str]) -> Deal:
    """As much of the deal as the record shows, or raise `RecordError`."""
    rules = written.rules
    dealt = _stated(written, names) if written.holds else _worked_out(written, names)
    rest = tuple(tiles_in(full_set(rules.set) - sum(dealt)))
    if written.holds or written.left:
        return Deal(tuple(dealt), rest)
    held = [tiles | UNSEEN if tiles.bit_count() < rules.hand_size else tiles for tiles in dealt]
    return Deal(tuple(held), rest, complete=False)


def _stated(written: WrittenHand, names: Sequence[str]) -> list[TileSet]:
    size, seen = written.rules.hand_size, 0
    for seat, (line, tiles) in written.holds.items():
        if tiles & seen:
            raise RecordError(line, _("{tile} is dealt twice", tile=tiles_in(tiles & seen)[0]))
        if tiles.bit_count() != size:
            count = tiles.bit_count()
            raise RecordError(
                line,
                _(
                    "{player} holds {count} tiles, but a hand has {size}",
                    player=names[seat],
                    count=count,
                    size=size,
                ),
            )
        _check_misdeal(written, tiles, line, names[seat])
        seen |= tiles
    for seat, name in enumerate(names):
        if seat not in written.holds:
            line = written.turns[0].line if written.turns else written.last_line
            raise RecordError(
                line, _('{name} has no "{seat} holds:" line', name=name, seat=SEATS[seat])
            )
    return [written.holds[seat].tiles for seat in range(len(names))]


def _worked_out(written: WrittenHand, names: Sequence[str]) -> list[TileSet]:
    """A seat was dealt what it laid or had left, less what it drew."""
    size = written.rules.hand_size
    dealt, drawn = [0] * len(names), [0] * len(names)  # `drawn` are those not yet laid.
    seen = 0
    for line, seat, moves in written.turns:
        for move in moves:
            if (tile := tile_of(move)) is None:
                continue
            if isinstance(move, Draw):
                if tile.bit & seen:
                    message = _(
                        "{player} drew {tile}, which is not in the boneyard",
                        player=names[seat],
                        tile=tile,
                    )
                    raise RecordError(line, message)
                drawn[seat] |= tile.bit
            elif tile.bit & drawn[seat]:
                drawn[seat] ^= tile.bit
            elif tile.bit & seen:
                message = _(
                    "{player} does not hold {tile}: it was played or drawn before",
                    player=names[seat],
                    tile=tile,
                )
                raise RecordError(line, message)
            elif dealt[seat].bit_count() == size:
                message = _(
                    "{player} does not hold {tile}: all {size} tiles dealt are played",
                    player=names[seat],
                    tile=tile,
                    size=size,
                )
                raise RecordError(line, message)
            else:
                dealt[seat] |= tile.bit
            seen |= tile.bit
    if not written.left:
        return dealt
    for seat in dict.fromkeys([*written.left, *range(len(names))]):
        line, left = written.left.get(seat, (written.last_line, 0))
        if twice := left & seen & ~drawn[seat]:
            raise RecordError(
                line,
                _(
                    "{player} cannot have {tiles} left: seen before",
                    player=names[seat],
                    tiles=spell(twice),
                ),
            )
        if lost := drawn[seat] & ~left:
            raise RecordError(
                line,
                _(
                    "{player} drew {tiles}, and must have it left",
                    player=names[seat],
                    tiles=spell(lost),
                ),
            )
        dealt[seat] |= left & ~drawn[seat]
        seen |= left
        if (count := dealt[seat].bit_count()) != size:
            owed = left.bit_count() + size - count
            if seat in written.left:
                message = _(
                    '{player} should have {owed} left by the play, but "{seat} left:" lists '
                    "{count}",
                    player=names[seat],
                    owed=owed,
                    seat=SEATS[seat],
                    count=left.bit_count(),
                )
            else:
                message = _(
                    '{player} should have {owed} left by the play, but "{seat} left:" is missing',
                    player=names[seat],
                    owed=owed,
                    seat=SEATS[seat],
                )
            raise RecordError(line, message)
        _check_misdeal(written, dealt[seat], line, names[seat])
    return dealt


def _check_misdeal(written: WrittenHand, tiles: TileSet, line: int, name: str) -> None:
    if written.rules.double_each and not tiles & DOUBLES:
        raise RecordError(line, _("a misdeal: {name} holds no double", name=name))
