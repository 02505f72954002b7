"""Gathers what a reading leaves over, and weighs whether a pattern could be chance."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from math import exp, lgamma, log

from analytics.files.header import Header
from analytics.files.row_kinds import Days
from analytics.files.table import CheckedRow, ResultsTable

RARE = 0.02
_SAMPLE_ROWS, _SAMPLE_MATCHES, _MOST_COLUMNS = 100, 1_000, 60


class Evidence:
    """Holds the first matches of a sheet. A pattern that changes a table shows among these."""

    def __init__(self, table: ResultsTable, days: Days, sheets: int) -> None:
        self.table, self.days = table, days
        self.layout, self.columns = table.layout, table.columns
        self.matches = [m for m in table.matches[: sample_size(sheets)] if len(m.sides) > 1]

    def cells(self, match: CheckedRow) -> list[str]:
        row = self.table.sheet.rows[match.row - 1]
        return row + [""] * (len(self.layout.headings) - len(row))

    @cached_property
    def rows(self) -> list[tuple[CheckedRow, list[str]]]:
        """List some matches in which every seat is taken, each with its cells."""
        full = [match for match in self.matches if len(match.sides) == len(self.layout.sides)]
        return [(match, self.cells(match)) for match in full[:_SAMPLE_ROWS]]

    @cached_property
    def header(self) -> Header:
        return Header(self.layout.headings, [cells for _match, cells in self.rows])

    @cached_property
    def unused(self) -> list[int]:
        """List the columns that hold something and were not read, if a row is a whole match."""
        layout = self.layout
        if layout.name not in ("match-rows", "games", "winners"):
            return []
        used = layout.used() | {layout.winner, layout.venue, layout.time}
        free = [index for index in range(len(layout.headings)) if index not in used]
        return list(filter(self.header.cells, free[:_MOST_COLUMNS]))


def sample_size(sheets: int) -> int:
    """Return how many matches of each sheet are looked at."""
    return max(_SAMPLE_MATCHES // sheets, _SAMPLE_ROWS)


def chance_of_equal(scores: Sequence[tuple[int, ...]], *, in_any_order: bool = False) -> float:
    """Estimate how often two different matches of this file give each side the same score."""
    if in_any_order:
        scores = [tuple(sorted(each)) for each in scores]
    count, top = len(scores), max(map(max, scores), default=1)
    pairs = sum(each * (each - 1) for each in Counter(scores).values())
    seen = pairs / max(count * (count - 1), 1)
    return max(seen / 2 if in_any_order else seen, 1 / (2 * max(top, 1)))


def by_chance(hits: int, tries: int, chance: float) -> float:
    """Return the probability of at least so many hits."""
    if hits <= tries * chance:
        return 1.0
    whole = lgamma(tries + 1)
    return sum(
        exp(
            whole
            - lgamma(count + 1)
            - lgamma(tries - count + 1)
            + count * log(chance)
            + (tries - count) * log(1 - chance)
        )
        for count in range(hits, min(tries, hits + 200) + 1)
    )


def is_a_pattern(hits: int, chances: Sequence[float], rare: float = RARE) -> bool:
    """Say whether the hits are too many for chance. Where each is likely, most tries must hit."""
    if not hits:
        return False
    chance = sum(chances) / len(chances)
    share = 0.8 if chance > 0.05 else 0.25
    return hits >= share * len(chances) and by_chance(hits, len(chances), chance) <= rare
