"""Finds the columns that hold the scores, and which score is whose."""

from collections import defaultdict
from collections.abc import Iterable

from analytics.files.header import Group, Header, NotUnderstood
from analytics.files.headings import AWAY, HOME, LOSER, THEM, US, WINNER, Kind, Mark, letter
from analytics.files.side_columns import Sides
from analytics.translation import _

_LEAGUE_POINTS = ("points", "pts", "puntos", "ptos")
_MOST_LEAGUE_POINTS = 3
# Initials that mean something only beside each other. A lone "L" is read as local.
_INITIALS = (
    {letter("h"): HOME, letter("a"): AWAY},
    {letter("f"): US, letter("a"): THEM},
    {WINNER: WINNER, HOME: LOSER},
)


def find_scores(header: Header, sides: Sides) -> Group:
    """Return a column for each side, in their order, or one column for them all."""
    count = len(sides)
    taken = sum(sides, ())
    units: defaultdict[tuple[str, bool], list[int]] = defaultdict(list)
    for index in scores_of(header, sides):
        if index not in taken:
            units[header.meanings[index].unit, bool(header.marks(index))].append(index)
    groups = list(units.values())
    if not any(len(group) == count for group in groups):
        groups += _unlike_columns(header, groups, count)
    readings = [r for g in groups if len(g) == count and (r := _in_order(header, g, sides))]
    readings += [(g[0],) for g in groups if len(g) == 1 and not header.marks(g[0])]
    if not readings:  # One of several blocks may have "Score B".
        readings = [(g[0],) for g in groups if len(g) == 1 and header.holds_scores(g[0], count)]
        readings = [each for each in readings if _is_shared_by(header, each[0], taken)]
    if not readings:
        raise header.error(
            _("The columns of the scores were not found."),
            " Name them with --scores: one for each side, or one that holds both, like 200-150.",
            NotUnderstood,
        )
    filled = [r for r in readings if header.holds_scores(r[0], count if len(r) == 1 else 1)]
    readings = _distinct(header, filled, count) or readings[:1]
    if len(readings) > 1:
        raise header.choice(
            _("More than one set of columns holds scores"),
            (header.reading(scores=reading) for reading in readings),
        )
    return readings[0]


def _is_shared_by(header: Header, score: int, seats: Group) -> bool:
    return all(set(header.marks(score)) <= set(header.marks(seat)) for seat in seats)


def scores_of(header: Header, sides: Sides) -> list[int]:
    """List the columns of scores. A leg's winner and loser do not own their teams' scores."""
    scores = header.of_kind(Kind.SCORE)
    if WINNER not in sides.values():
        return scores
    named = header.of_kind(Kind.TEAM, Kind.PLAYER, Kind.BARE)
    others = {header.marks(i)[:1] for i in named if header.holds_names(i)}
    others -= {(), (WINNER,), (LOSER,)}
    return [index for index in scores if header.marks(index)[:1] not in others]


def by_mark(header: Header, columns: Iterable[int]) -> dict[Mark, int]:
    marked = {(header.marks(index) or (US,))[0]: index for index in columns}
    for initials in _INITIALS:
        if marked.keys() == initials.keys():
            return {initials[mark]: index for mark, index in marked.items()}
    return marked


def _unlike_columns(header: Header, groups: list[list[int]], count: int) -> list[list[int]]:
    """Find scores that are under different words, under one merged heading, or under none."""
    worded = sorted(index for group in groups for index in group)
    marked = [index for index in worded if header.marks(index)]
    if len(marked) == count:
        return [marked]
    if len(worded) == count and [header.marks(index) for index in marked] == [(THEM,)]:
        return [worded]  # "Score" and "Opponent score"
    unnamed = header.of_kind(Kind.UNNAMED)
    numbers = [index for index in unnamed if header.holds_scores(index)]
    if worded:
        merged = [index for index in worded if header.holds_scores(index)]
        return [[first, next_] for first in merged for next_ in numbers if 0 < next_ - first <= 2]
    together = [[index] for index in unnamed if header.holds_scores(index, count)]
    apart = [index for index in numbers if index > 0]  # A first column only numbers the rows.
    return together or ([apart] if len(apart) == count else [])


def _in_order(header: Header, group: list[int], sides: Sides) -> Group | None:
    by_place = tuple(group[sorted(sides, key=min).index(side)] for side in sides)
    if not any(map(header.marks, group)):
        return by_place
    marked = by_mark(header, group)
    if len(marked) != len(sides) or len({mark.family for mark in marked}) > 1:
        return None
    if set(sides.values()) == marked.keys():
        return tuple(marked[mark] for mark in sides.values() if mark)
    if WINNER in marked:  # The winner's score does not say which side won.
        return None
    by_number = tuple(marked[mark] for mark in sorted(marked))
    if by_number == by_place:
        return by_number
    raise header.choice(
        _("It is not clear which score is whose"),
        (header.reading(sides=sides, scores=order) for order in (by_number, by_place)),
    )


def _distinct(header: Header, readings: list[Group], count: int) -> list[Group]:
    """Drop the readings that repeat another's scores, or that hold league points."""
    values: dict[tuple[tuple[int, ...], ...], Group] = {}
    for reading in readings:
        values.setdefault(tuple(header.scores(reading, count)), reading)
    scores = [
        reading
        for rows, reading in values.items()
        if header.meanings[reading[0]].unit not in _LEAGUE_POINTS
        or max(map(max, rows), default=_MOST_LEAGUE_POINTS + 1) > _MOST_LEAGUE_POINTS
    ]
    # Games in one cell hold no plain scores, and give way to a column that does.
    scores = [reading for reading in scores if values.get(()) != reading] or scores
    return scores or list(values.values())
