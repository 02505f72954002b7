"""Reads the rows below the headings: finds the matches, and checks them."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache

from analytics.files.fixtures import is_called_off
from analytics.files.headings import Kind, heading_key, meaning
from analytics.files.layout import ColumnLayout
from analytics.files.model import ResultsFileError, Sheet, quoted
from analytics.files.roster import NameIndex, Players
from analytics.files.scores import is_nothing, read_scores
from analytics.names import name_key, plain
from analytics.results import Wins
from analytics.translation import _

_TOTAL = re.compile(r"(grand |sub-?)?total(s|es)?( general)?:?|suma?:?|average:?|promedio:?")
_MATCH_IN_ONE_CELL = re.compile(r"([,;\t|]) ?\d{1,4} ?(\1|[-–:]) ?\d{1,4} ?(\1|$)")
_BYES = ("bye", "(bye)", "descansa")


class _LowWinner(ValueError):
    """Says that the side under the heading for winners does not have the best score."""


@dataclass(slots=True)
class CheckedRow:
    """Holds a checked row. Players are still their names' keys, and the date is still text."""

    row: int
    sides: list[Players]
    scores: tuple[int, ...]
    date: str
    round: int | None


@dataclass(slots=True)
class DatedRow:
    """Holds a row that has two sides and a date, but no score. `names` are the sides' cells."""

    match: CheckedRow
    names: list[str]
    venue: str


@dataclass
class ResultsTable:
    """Collects a sheet's matches, and the numbers of the rows that are not matches."""

    sheet: Sheet
    header: int
    layout: ColumnLayout
    roster: NameIndex
    wins: Wins = Wins.HIGHEST
    matches: list[CheckedRow] = field(default_factory=list)
    unplayed: list[int] = field(default_factory=list)
    dated: list[DatedRow] = field(default_factory=list)  # Those of the unplayed.
    passed_over: list[int] = field(default_factory=list)
    disputed: list[int] = field(default_factory=list)
    dates: dict[str, str] = field(default_factory=dict)  # Each text, and where it is first found.

    def read(self) -> None:
        layout = self.layout
        name_columns = [index for side in layout.sides for index in side]
        self._scores_in = cache(read_scores)
        self._date_in = cache(lambda cell: "" if is_nothing(cell) else cell.strip())
        self._key_of = cache(name_key)
        self._round_in = cache(_round_number)
        for number, row in self._rows():
            try:
                match = self._match(number, row)
            except ValueError as error:
                if not self._is_aside(row):
                    message = f"{self.sheet.place(number)}: {error}."
                    hint = " Correct it, or give --sides to let scores decide."
                    advice = hint if isinstance(error, _LowWinner) else ""
                    raise ResultsFileError(message, layout.headings, advice) from None
                self.passed_over.append(number)
                continue
            if match:
                self.matches.append(match)
                self.roster.count([row[index] for index in name_columns])

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Yield rows at full width. If headings repeat in a new order, restore the first order."""
        headings = self.sheet.rows[self.header - 1]
        key = cache(heading_key)
        keys = [key(cell) for cell in headings]
        telltales = {keys[side[0]] for side in self.layout.sides if side[0] < len(keys)} - {""}
        first, width = self.layout.sides[0][0], len(self.layout.headings)
        order: list[int] | None = None
        for number, row in enumerate(self.sheet.rows[self.header :], self.header + 1):
            if not "".join(row).strip():
                continue
            if len(row) < width:
                row = row + [""] * (width - len(row))
            if key(row[first]) in keys and telltales <= set(again := list(map(key, row))):
                if again[:width] == (keys + [""] * width)[:width]:
                    order = None
                    continue
                if sorted(filter(None, again)) == sorted(filter(None, keys)):
                    order = [again.index(each) if each else i for i, each in enumerate(keys)]
                    continue
            yield number, [row[index] for index in order] if order else row

    def _match(self, number: int, row: list[str]) -> CheckedRow | None:
        layout, players = self.layout, self.roster.players
        width = len(layout.headings)
        if len(row) > width and not self.sheet.name and "".join(row[width:]).strip():
            raise ValueError(
                _(
                    "there are {cells} cells under {width} headings. Put a cell that holds the "
                    "separator in quotation marks",
                    cells=len(row),
                    width=width,
                )
            )
        sides = [
            players(row[side[0]]) if len(side) == 1 else sum([players(row[i]) for i in side], ())
            for side in layout.sides
        ]
        scores = self._scores(row)
        day = "" if layout.date is None else self._date_in(row[layout.date])
        if scores.count(None) == len(scores) or not (any(sides) or any(scores)):
            if sum(map(bool, sides)) > 1 or (any(sides) and sum(map(bool, row)) > 1):
                self.unplayed.append(number)
                self._keep_if_dated(number, row, sides, day)
            elif sum(map(bool, row)) == 1:
                if _MATCH_IN_ONE_CELL.search("".join(row)):
                    raise ValueError(_("the whole row is in one cell. Check its separators"))
                self.passed_over.append(number)
            return None
        sides, checked = self._checked(row, sides, scores)
        if layout.winner is not None:
            winner, best = self._key_of(row[layout.winner]), self.wins.best(checked)
            if any(winner in s and n != best for s, n in zip(sides, checked, strict=True)):
                self.disputed.append(number)
        if day and day not in self.dates:
            self.dates[day] = self.sheet.place(number)
        round_number = None if layout.round is None else self._round_in(row[layout.round])
        return CheckedRow(number, sides, checked, day, round_number)

    def _keep_if_dated(self, number: int, row: list[str], sides: list[Players], day: str) -> None:
        layout, sides = self.layout, [side for side in sides if side]
        everyone = sum(sides, ())
        is_match = len(sides) == 2 and len(set(everyone).difference(_BYES)) == len(everyone)
        if day and is_match and not is_called_off(row, layout.scores):
            round_number = None if layout.round is None else self._round_in(row[layout.round])
            names = [row[index] for side in layout.sides for index in side]
            venue = "" if layout.venue is None else row[layout.venue]
            self.dated.append(
                DatedRow(CheckedRow(number, sides, (), day, round_number), names, venue)
            )

    def _scores(self, row: list[str]) -> list[int | None]:
        columns, count = self.layout.scores, len(self.layout.sides)
        scores: list[int | None] = []
        for index in columns:
            try:
                scores += self._scores_in(row[index], count if len(columns) == 1 else 1) or [None]
            except ValueError as error:
                heading = quoted(self.layout.headings[index])
                message = _("under {column}, {error}", column=heading, error=error)
                raise ValueError(message) from None
        return scores + [None] * (count - len(scores))

    def _checked(
        self, row: list[str], sides: list[Players], scores: list[int | None]
    ) -> tuple[list[Players], tuple[int, ...]]:
        layout = self.layout
        seated: list[Players] = []
        scored: list[int] = []
        for columns, side, score in zip(layout.sides, sides, scores, strict=True):
            if len(side) == 1 and side[0] in _BYES:
                continue
            if side and score is not None:
                seated.append(side)
                scored.append(score)
            elif side:
                raise ValueError(_("the score of {name} is missing", name=quoted(row[columns[0]])))
            elif score is not None or sum(map(bool, sides)) < 2:
                raise self._no_name(columns[0])
        everyone = sum(seated, ())
        if not everyone:
            raise ValueError(_("a bye needs a player"))
        if len(set(everyone)) < len(everyone):
            twice = Counter(everyone).most_common(1)[0][0]
            cells = [row[index] for side in layout.sides for index in side]
            cell = next(cell for cell in cells if twice in self.roster.players(cell))
            raise ValueError(_("{cell} is in the match twice", cell=quoted(cell)))
        if len(everyone) > len(seated):
            for columns, side in zip(layout.sides, sides, strict=True):
                if len(side) == 1 < len(columns) and side[0] not in _BYES:
                    empty = next(index for index in columns if not self.roster.players(row[index]))
                    raise self._no_name(empty)
        if layout.winner_first and scored[0] != self.wins.best(scored):
            if self.wins is Wins.LOWEST:
                raise _LowWinner(_("the winner has the higher score, but the lowest wins"))
            raise _LowWinner(_("the winner has the lower score"))
        return seated, tuple(scored)

    def _no_name(self, column: int) -> ValueError:
        heading = quoted(self.layout.headings[column])
        return ValueError(_("the name under {column} is missing", column=heading))

    def _is_aside(self, row: list[str]) -> bool:
        """Say whether a row is a title, a total or more headings, and so not a faulty match."""
        cells = [cell for cell in row if cell.strip()]
        names = {row[index].strip() for side in self.layout.sides for index in side} - {""}
        if len(cells) == 1:
            if _MATCH_IN_ONE_CELL.search(cells[0]):
                return False
            return any(map(str.isalpha, cells[0])) or not self._score_text(row)
        if len(names) < 2 and says_total(cells):
            return True
        if not names:
            return self._is_sum(row) or not any(map(str.isdigit, self._score_text(row)))
        return all(meaning(cell).kind is not Kind.OTHER for cell in cells) and all(
            meaning(row[index]).kind is Kind.SCORE for index in self.layout.scores
        )

    def _score_text(self, row: list[str]) -> str:
        return "".join(row[index] for index in self.layout.scores).strip()

    def _is_sum(self, row: list[str]) -> bool:
        totals = [sum(column) for column in zip(*(m.scores for m in self.matches), strict=False)]
        return len(self.matches) > 1 and self._score_text(row) == "".join(map(str, totals))


def says_total(cells: Iterable[str]) -> bool:
    return any(_TOTAL.fullmatch(plain(cell)) for cell in cells)


def _round_number(cell: str) -> int | None:
    """Return the number in "3", "R3" or "Jornada 3". "Final" and "1/4" have none."""
    number = re.fullmatch(r"[^\d#]{0,20}?(?: #)?(?<!of )(\d{1,4})(?:\.0+)?\D{0,20}", cell.strip())
    return int(number[1]) if number else None
