"""Checks that a row's names and scores make a match: nobody is missing, and nobody plays twice."""

from collections import Counter

from analytics.files.layout import Layout
from analytics.files.model import MAX_SIDES, quoted, too_many_sides
from analytics.files.roster import NameIndex, Players
from analytics.translation import _

BYES = ("bye", "(bye)", "descansa", "folga")  # These stand where the opponent's name would.


def seated_sides(
    row: list[str],
    layout: Layout,
    roster: NameIndex,
    sides: list[Players],
    scores: list[int | None],
) -> tuple[list[Players], tuple[int, ...]]:
    """Return the sides that played and their scores, or raise `ValueError` with the row's fault."""
    if len(sides) == 2:  # Most rows are two full sides with a score each, and need no more.
        (one, other), (first, second), (seats, other_seats) = sides, scores, layout.sides
        is_full = len(one) == len(seats) and len(other) == len(other_seats)
        is_clear = len({*one, *other, *BYES}) == len(one) + len(other) + len(BYES)
        if is_full and is_clear and first is not None and second is not None:
            return sides, (first, second)
    seated: list[Players] = []
    scored: list[int] = []
    for columns, side, score in zip(layout.sides, sides, scores, strict=True):
        if len(side) == 1 and side[0] in BYES:
            continue
        if side and score is not None:
            seated.append(side)
            scored.append(score)
        elif side:
            raise ValueError(_("the score of {name} is missing", name=quoted(row[columns[0]])))
        elif score is not None or sum(map(bool, sides)) < 2:
            raise _no_name(layout, columns[0])
    if len(seated) > MAX_SIDES:
        raise too_many_sides(len(seated))
    everyone = sum(seated, ())
    if not everyone:
        raise ValueError(_("a bye needs a player"))
    if len(set(everyone)) < len(everyone):
        twice = Counter(everyone).most_common(1)[0][0]
        cells = [row[index] for side in layout.sides for index in side]
        cell = next(cell for cell in cells if twice in roster.players(cell))
        raise ValueError(_("{cell} is in the match twice", cell=quoted(cell)))
    if len(everyone) > len(seated):
        for columns, side in zip(layout.sides, sides, strict=True):
            if len(side) == 1 < len(columns) and side[0] not in BYES:
                empty = next(index for index in columns if not roster.players(row[index]))
                raise _no_name(layout, empty)
    return seated, tuple(scored)


def _no_name(layout: Layout, column: int) -> ValueError:
    heading = quoted(layout.headings[column])
    return ValueError(_("the name under {column} is missing", column=heading))
