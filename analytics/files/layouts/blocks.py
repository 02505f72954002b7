"""Reads blocks of matches that stand side by side, such as two groups on one sheet."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import TypeVar

from analytics.files.header import Header, written
from analytics.files.headings import Kind, heading_key
from analytics.files.layout import Entry, Guess, Layout, Rows, Sureness
from analytics.files.layouts import match_rows, winners
from analytics.files.model import Columns, ResultsFileError
from analytics.translation import _

_OF_A_MATCH = (Kind.TEAM, Kind.PLAYER, Kind.PARTNER, Kind.BARE, Kind.SCORE)
_MOST_BLOCKS = 20
_Item = TypeVar("_Item")


@dataclass(frozen=True)
class _Blocks(Layout):
    name = "blocks"

    blocks: tuple[Layout, ...] = ()

    def entries(self, rows: Rows) -> Iterator[Entry]:
        width = len(self.headings)
        parts = [
            (b, (*sum(b.sides, ()), *b.scores), b.used() | {b.winner, b.venue, b.time})
            for b in self.blocks
        ]
        for number, row in rows:
            for block, own, kept in parts:
                if any(row[index].strip() for index in own):
                    cells = [c if i in kept or i >= width else "" for i, c in enumerate(row)]
                    yield number, cells, block

    def as_columns(self, given: Columns) -> Columns:
        sides = written(self.headings, (side for each in self.blocks for side in each.sides))
        scores = written(self.headings, (score for each in self.blocks for score in each.scores))
        return replace(super().as_columns(given), sides=sides, scores=scores, layout="blocks")

    def used(self) -> set[int | None]:
        return {index for block in self.blocks for index in block.used()}

    def notes(self) -> Iterator[str]:
        yield _("{count} blocks side by side are read as separate matches.", count=len(self.blocks))
        for block in self.blocks:
            yield from block.notes()


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.sides or columns.scores:
        return _given(header, columns) if columns.layout else _left_out(header, columns)
    found = header.of_kind(*_OF_A_MATCH)
    for count in range(min(len(found) // 2, _MOST_BLOCKS), 1, -1):
        parts = _cut(found, count)
        if parts and (sureness := _sureness(header, parts)):
            try:
                blocks = [_block(header, columns, parts, number) for number in range(count)]
            except ResultsFileError:
                continue
            first = blocks[0]
            if len(first.scores) != 1 or header.holds_figures(first.scores[0], together=True):
                return Guess(
                    sureness if first.scores else min(sureness, _unscored(header, parts)),
                    _joined(blocks),
                )
    return None


def _left_out(header: Header, columns: Columns) -> Guess | None:
    """Stop if the flags name columns of one block, and there are others."""
    whole = guess(header, replace(columns, sides=None, scores=None))
    if not whole or whole.sureness < Sureness.LIKELY or not isinstance(whole.found, _Blocks):
        return None
    names = re.split("[,+]", f"{columns.sides or ''},{columns.scores or ''}")
    named = {heading_key(name) for name in names if name.strip()}
    for block in whole.found.blocks:
        own = {heading_key(header.names[index]) for index in (*sum(block.sides, ()), *block.scores)}
        if named <= own:
            cause = _(
                "The sheet has {count} blocks of matches side by side, and only one was named",
                count=len(whole.found.blocks),
            )
            readings = [whole.found.as_reading(), block.as_reading()]
            return Guess(Sureness.CERTAIN, header.choice(cause, readings))
    return None


def _sureness(header: Header, parts: list[list[int]]) -> Sureness | None:
    meanings = [[header.meanings[index] for index in part] for part in parts]
    if len({tuple(each.kind for each in part) for part in meanings}) > 1:
        return None
    if _stand_apart(header, parts):
        return Sureness.CERTAIN
    names = [[each for each in part if each.kind is not Kind.SCORE] for part in meanings]
    if all(each.sure for part in names for each in part):  # As in "Home 2", or "Home (2)".
        alike = len({tuple(each.marks[0] for each in part) for part in names}) == 1
    else:
        alike = len(set(map(tuple, meanings))) == 1
    if alike and any(each.marks for each in names[0]):
        return Sureness.CERTAIN
    # Four players with a score each are a table of four. Four teams may be two matches.
    is_team = all(each.kind is Kind.TEAM for each in names[0])
    return (Sureness.LIKELY if is_team else Sureness.POSSIBLE) if alike else None


def _unscored(header: Header, parts: list[list[int]]) -> Sureness:
    """Leave it open whether "Winner 1, Loser 1, Winner 2, Loser 2" are partners."""
    return Sureness.CERTAIN if _stand_apart(header, parts) else Sureness.PROBABLE


def _stand_apart(header: Header, parts: list[list[int]]) -> bool:
    """Say whether an empty column, or a date or round of its own, sets each block off."""
    gaps = [i for i in header.of_kind(Kind.UNNAMED) if not header.cells(i)]
    gaps += header.of_kind(Kind.DATE, Kind.ROUND)
    between = all(any(one[-1] < i < other[0] for i in gaps) for one, other in pairwise(parts))
    return between and not any(parts[0][0] < i < parts[0][-1] for i in gaps)


def _block(header: Header, columns: Columns, parts: Sequence[Sequence[int]], number: int) -> Layout:
    hidden = {index for part in parts for index in part} - set(parts[number])
    for kind, flag in ((Kind.DATE, "date"), (Kind.ROUND, "round")):
        if len(own := header.of_kind(kind)) == len(parts) and getattr(columns, flag) != "":
            hidden.update(set(own) - {own[number]})
            columns = replace(columns, **{flag: None})
    if columns.winner and header.index(columns.winner, "--winner") in parts[0]:
        at = parts[0].index(header.index(columns.winner, "--winner"))
        columns = replace(columns, winner=header.names[parts[number][at]])
    alone = header.without(hidden)
    unscored = (
        None if alone.of_kind(Kind.SCORE) else winners.guess(alone, replace(columns, layout=None))
    )
    if unscored and isinstance(unscored.found, Layout):
        return unscored.found
    return match_rows.find(alone, columns)


def _given(header: Header, columns: Columns) -> Guess | None:
    """Take the sides that were given two at a time."""
    sides = (columns.sides or "").split(",")
    count = len(sides) // 2
    pairs = _cut(sides, count)
    scores = _cut(columns.scores.split(","), count) if columns.scores else [[]] * count
    if not pairs or not scores or len(pairs[0]) != 2:
        return None
    flags = [
        replace(columns, sides=",".join(p), scores=",".join(s))
        for p, s in zip(pairs, scores, strict=True)
    ]
    parts = _cut(header.of_kind(*_OF_A_MATCH), count) or [[]] * count
    return Guess(
        Sureness.CERTAIN, _joined([_block(header, each, parts, n) for n, each in enumerate(flags)])
    )


def _joined(blocks: list[Layout]) -> Layout:
    return _Blocks(**vars(blocks[0]), blocks=tuple(blocks))


def _cut(items: list[_Item], count: int) -> list[list[_Item]]:
    """Cut a list into equal parts, or into none if it does not divide."""
    if not items or not count or len(items) % count:
        return []
    size = len(items) // count
    return [items[start : start + size] for start in range(0, len(items), size)]
