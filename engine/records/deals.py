"""A hand's deal: as its `holds` lines give it, or worked out from the play."""

from collections.abc import Sequence

from analytics.translation import _
from engine.deal import Deal
from engine.errors import RecordError
from engine.match_rules import SEATS
from engine.moves import Draw
from engine.records.notation import WrittenHand, tile_of
from engine.tiles import DOUBLES, UNSEEN, TileSet, full_set, spell, tiles_in


def find_deal(written: WrittenHand, names: Sequence[str], number: int = 1) -> Deal:
    """Find as much of hand `number`'s deal as the record shows, or raise `RecordError`."""
    rules = written.rules
    if centre := rules.table(number).centre:
        _check_not_written(written, centre)
    dealt = _deal_from_holds(written, names) if written.holds else _deal_from_play(written, names)
    rest = tuple(tiles_in(full_set(rules.set) - centre - sum(dealt)))
    if written.holds or written.left:
        return Deal(tuple(dealt), rest)
    held = [tiles | UNSEEN if tiles.bit_count() < rules.hand_size else tiles for tiles in dealt]
    return Deal(tuple(held), rest, complete=False)


def _check_not_written(written: WrittenHand, centre: TileSet) -> None:
    [engine] = tiles_in(centre)
    holdings = [*written.holds.values(), *written.left.values()]
    lines = [line for line, tiles in holdings if tiles & centre]
    lines += [turn.line for turn in written.turns if engine in map(tile_of, turn.moves)]
    if lines:
        message = _("{tile} is this hand's engine: it is set aside, and not written", tile=engine)
        raise RecordError(min(lines), message)


def _deal_from_holds(written: WrittenHand, names: Sequence[str]) -> list[TileSet]:
    size, seen = written.rules.hand_size, 0
    for seat, (line, tiles) in written.holds.items():
        if tiles & seen:
            raise RecordError(line, _("{tile} is dealt twice", tile=tiles_in(tiles & seen)[0]))
        if tiles.bit_count() != size:
            facts = {"player": names[seat], "count": tiles.bit_count(), "size": size}
            message = _("{player} holds {count} tiles, but a hand has {size}", **facts)
            raise RecordError(line, message)
        _check_misdeal(written, tiles, line, names[seat])
        seen |= tiles
    for seat, name in enumerate(names):
        if seat not in written.holds:
            line = written.turns[0].line if written.turns else written.last_line
            raise RecordError(
                line, _('{name} has no "{seat} holds:" line', name=name, seat=SEATS[seat])
            )
    return [written.holds[seat].tiles for seat in range(len(names))]


def _deal_from_play(written: WrittenHand, names: Sequence[str]) -> list[TileSet]:
    """Work out each seat's deal: the tiles that it laid or had left, less those it drew."""
    size = written.rules.hand_size
    dealt, drawn = [0] * len(names), [0] * len(names)  # `drawn` are those not yet laid.
    seen = 0
    for line, seat, moves in written.turns:
        for move in moves:
            if (tile := tile_of(move)) is None:
                continue
            facts = {"player": names[seat], "tile": tile, "size": size}
            if isinstance(move, Draw):
                if tile.bit & seen:
                    message = _("{player} drew {tile}, which is not in the boneyard", **facts)
                    raise RecordError(line, message)
                drawn[seat] |= tile.bit
            elif tile.bit & drawn[seat]:
                drawn[seat] ^= tile.bit
            elif tile.bit & seen:
                message = _("{player} does not hold {tile}: it was played or drawn before", **facts)
                raise RecordError(line, message)
            elif dealt[seat].bit_count() == size:
                message = _(
                    "{player} does not hold {tile}: all {size} tiles dealt are played", **facts
                )
                raise RecordError(line, message)
            else:
                dealt[seat] |= tile.bit
            seen |= tile.bit
    if not written.left:
        return dealt
    for seat in dict.fromkeys([*written.left, *range(len(names))]):
        line, left = written.left.get(seat, (written.last_line, 0))
        facts = {"player": names[seat], "seat": SEATS[seat], "count": left.bit_count()}
        if twice := spell(left & seen & ~drawn[seat]):
            message = _("{player} cannot have {tiles} left: seen before", tiles=twice, **facts)
            raise RecordError(line, message)
        if lost := spell(drawn[seat] & ~left):
            message = _("{player} drew {tiles}, and must have it left", tiles=lost, **facts)
            raise RecordError(line, message)
        dealt[seat] |= left & ~drawn[seat]
        seen |= left
        if (count := dealt[seat].bit_count()) != size:
            facts["owed"] = left.bit_count() + size - count
            if seat in written.left:
                message = _(
                    '{player} should have {owed} left by the play, but "{seat} left:" lists '
                    "{count}",
                    **facts,
                )
            else:
                message = _(
                    '{player} should have {owed} left by the play, but "{seat} left:" is missing',
                    **facts,
                )
            raise RecordError(line, message)
        _check_misdeal(written, dealt[seat], line, names[seat])
    return dealt


def _check_misdeal(written: WrittenHand, tiles: TileSet, line: int, name: str) -> None:
    if written.rules.variant.double_each and not tiles & DOUBLES:
        raise RecordError(line, _("a misdeal: {name} holds no double", name=name))
