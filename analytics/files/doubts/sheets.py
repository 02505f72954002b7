"""Notices a sheet that repeats the matches of the others, or that adds them up."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from itertools import islice

from analytics.files.doubts.evidence import RARE, chance_of_equal, is_a_pattern
from analytics.files.headings import column_names
from analytics.files.model import MAX_SIDES, Columns, doubt, quoted
from analytics.files.row_kinds import Days, Outcome, meeting, outcome
from analytics.files.table import ResultsTable
from analytics.translation import _

_Entry = tuple[Hashable, Outcome]  # A match's day, if every sheet has days, and how it ended.
_LEAST_ALIKE, _SAMPLE = 4, 1_000
_UNCOMMON = 0.1


@dataclass(eq=False)
class _Sheet:
    name: str
    matches: Counter[_Entry]
    meetings: Counter[Hashable]
    points: int
    sums: set[_Entry]  # What a summary might say of several of these matches.


def check(tables: list[ResultsTable], days: Days) -> None:
    columns, tables = tables[0].columns, [table for table in tables if table.matches]
    if len(tables) < 2 or columns.skip_sheets is not None or columns.row_is in ("report", "copy"):
        return
    dated = all(table.matches[0].date for table in tables)
    book = _Book([_sheet(table, days if dated else {}) for table in tables])
    for sheet in book.by_size:
        if parts := book.added_up_by(sheet):
            cause = _("Sheet {name} seems to add up other sheets.", name=quoted(sheet.name))
            raise doubt(cause, _skipping([sheet], parts, []))
        if book.is_repeated(sheet, _UNCOMMON if dated else RARE):
            cause = _("Sheet {name} repeats matches of other sheets.", name=quoted(sheet.name))
            spare = list(filter(None, map(book.spare, (book.by_size, book.by_size[::-1]))))
            once = _skipping(*spare) or [Columns(row_is="report")]
            raise doubt(cause, [*once, *_skipping([])])


class _Book:
    def __init__(self, sheets: list[_Sheet]) -> None:
        self.sheets = sheets
        self.by_size = sorted(sheets, key=lambda sheet: sheet.matches.total())[::-1]
        self.matches = Counter(entry for sheet in sheets for entry in sheet.matches.elements())
        self.size = self.matches.total()
        self.meetings = Counter(key for sheet in sheets for key in sheet.meetings.elements())
        self.sums = Counter(entry for sheet in sheets for entry in sheet.sums)
        self.points = sum(sheet.points for sheet in sheets)
        scores = [tuple(dict(each).values()) for _day, each in islice(self.matches, _SAMPLE)]
        self.chance = chance_of_equal(scores, in_any_order=True)

    def added_up_by(self, sheet: _Sheet) -> list[_Sheet]:
        """Return the sheets of which this one is a summary."""
        size, others = sheet.matches.total(), [each for each in self.sheets if each is not sheet]
        found = sum(n for e, n in sheet.matches.items() if self.sums[e] > (e in sheet.sums))
        if 5 * found >= 4 * size:
            chances = [max([self.chance, *self._chances(sheet)])] * size
            if is_a_pattern(found, chances, _UNCOMMON / len(others)):
                return [each for each in others if not each.sums.isdisjoint(sheet.matches)]
        # A summary in any other shape still gives every side half of all its points.
        if 2 * sheet.points != self.points or self.chance >= _UNCOMMON or 2 * size >= self.size:
            return []
        own, whole = (_points(e for _day, e in each.matches.elements()) for each in (sheet, self))
        return others if own + own == whole else []

    def is_repeated(self, sheet: _Sheet, rare: float) -> bool:
        size = sheet.matches.total()
        found = sum(min(n, self.matches[entry] - n) for entry, n in sheet.matches.items())
        is_all_the_rest = _LEAST_ALIKE <= found == size == self.size - size
        rare /= (len(self.sheets) - 1) ** 2
        return is_all_the_rest or (found > 0 and is_a_pattern(found, self._chances(sheet), rare))

    def spare(self, order: list[_Sheet]) -> list[_Sheet]:
        """Return sheets that hold nothing new, if no match is left on two sheets without them."""
        left, spare = self.matches.copy(), []
        for sheet in order:
            if all(left[entry] >= 2 * count for entry, count in sheet.matches.items()):
                left.subtract(sheet.matches)
                spare.append(sheet)
        kept = [sheet for sheet in self.sheets if sheet not in spare]
        is_clean = all(left[e] == count for sheet in kept for e, count in sheet.matches.items())
        if is_clean or left.total() == self.by_size[0].matches.total():
            return [sheet for sheet in self.sheets if sheet in spare]
        return []

    def _chances(self, sheet: _Sheet) -> list[float]:
        """For each match whose sides also meet on another sheet, how likely an equal one is."""
        elsewhere = (self.meetings[key] - sheet.meetings[key] for key in sheet.meetings.elements())
        return [1 - (1 - self.chance) ** count for count in elsewhere if count]


def _sheet(table: ResultsTable, days: Days) -> _Sheet:
    entries: list[_Entry] = [(days.get(match.date), outcome(match)) for match in table.matches]
    groups: defaultdict[Hashable, list[_Entry]] = defaultdict(list)
    for entry, match in zip(entries, table.matches, strict=True):
        groups[entry[0], meeting(match)].append(entry)
    sums: set[_Entry] = {
        (group[0][0], frozenset(total(each for _day, each in group).items()))
        for group in (*groups.values(), entries if len(groups) <= MAX_SIDES**2 else [])
        if len(group) > 1
        for total in (_points, _wins)
    }
    meetings = Counter({key: len(group) for key, group in groups.items()})
    points = sum(sum(match.scores) for match in table.matches)
    return _Sheet(table.sheet.name, Counter(entries), meetings, points, sums)


def _points(outcomes: Iterable[Outcome]) -> Counter[frozenset[str]]:
    points: Counter[frozenset[str]] = Counter()
    for each in outcomes:
        points.update(dict(each))
    return points


def _wins(outcomes: Iterable[Outcome]) -> Counter[frozenset[str]]:
    wins: Counter[frozenset[str]] = Counter()
    for each in outcomes:
        *_rest, second = sorted([0, *(score for _side, score in each)])[:-1]
        wins.update({side: int(score > second) for side, score in each})
    return wins


def _skipping(*choices: list[_Sheet]) -> list[Columns]:
    names = (",".join(column_names([sheet.name])[0] for sheet in each) for each in choices)
    return [Columns(skip_sheets=each) for each in dict.fromkeys(names)]
