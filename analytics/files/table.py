"""Reads the rows below the headings: finds the matches, and checks them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cache

from analytics.files.asides import MATCH_IN_ONE_CELL, is_aside
from analytics.files.dates import is_date
from analytics.files.figures import Game
from analytics.files.fixtures import is_called_off
from analytics.files.header_row import Start
from analytics.files.headings import WINNER, heading_key, meaning
from analytics.files.layout import Layout
from analytics.files.model import (
    MAX_BAD_ROWS,
    BadRow,
    Columns,
    Sheet,
    quoted,
)
from analytics.files.outcome import (
    DRAW,
    Play,
    ScoreReader,
    Unattributed,
    named_winner,
    nearest_side,
)
from analytics.files.roster import NameIndex, Players
from analytics.files.scores import is_nothing
from analytics.files.seating import BYES, seated_sides
from analytics.names import clean_name, name_key
from analytics.outcomes import winner as winner_of
from analytics.results import Wins
from analytics.translation import _

_MOST_NEAR_WINNERS = 500  # Comparing names is slow, and the column may hold no names at all.


class _LowWinner(ValueError):
    """Says that the side under the heading for winners does not have the best score."""


class _MisspeltWinner(ValueError):
    """Says that the winner's name is only near to that of a side."""


@dataclass(slots=True)
class CheckedRow:
    """Holds a checked row. Players are still their names' keys, and the date is still text."""

    row: int
    sides: list[Players]
    scores: tuple[int, ...]
    date: str
    round: int | None
    games: tuple[Game, ...] = ()
    forfeits: tuple[int, ...] = ()
    venue: str = ""
    division: str = ""
    time: str = ""


@dataclass(slots=True)
class DatedRow:
    """Holds a row that has two sides but no score. `names` are the sides' cells."""

    match: CheckedRow
    names: list[str]


@dataclass
class ResultsTable:
    """Collects a sheet's matches, and the numbers of the rows that are not matches."""

    sheet: Sheet
    start: Start
    roster: NameIndex
    columns: Columns
    matches: list[CheckedRow] = field(default_factory=list)
    unplayed: list[int] = field(default_factory=list)
    dated: list[DatedRow] = field(default_factory=list)  # Those of the unplayed.
    passed_over: list[int] = field(default_factory=list)
    merged: list[int] = field(default_factory=list)  # Those that belong to another row's match.
    disputed: list[int] = field(default_factory=list)
    lowest_won: int = 0  # How often the winner has the lowest score, though the highest should win.
    low_winners: int = 0  # Bad rows in which the side that stands as the winner has lost.
    misspelt_winners: int = 0
    # The first names under "Winner" that are not in their row's match, each with that row.
    strangers: dict[str, int] = field(default_factory=dict)
    walkovers: list[int] = field(default_factory=list)  # Those that do not say whose they are.
    bad: list[BadRow] = field(default_factory=list)
    skipped_names: set[str] = field(default_factory=set)
    dates: dict[str, str] = field(default_factory=dict)  # Each text, and where it is first found.

    @property
    def layout(self) -> Layout:
        return self.start.layout

    @property
    def _heading_cells(self) -> list[str]:
        return self.sheet.rows[self.start.row - 1] if self.start.has_headings else []

    def read(self) -> None:
        self._scores, self._wins = ScoreReader(), self.columns.wins
        self._date_in = cache(lambda cell: "" if is_nothing(cell) else cell.strip())
        self._round_in = cache(_round_number)
        self._label_in = cache(lambda cell: "" if is_nothing(cell) else clean_name(cell))
        self._tries_left = _MOST_NEAR_WINNERS
        names: list[str] = []
        for number, row, layout in self.layout.entries(self._rows()):
            self._layout = layout  # A sheet's matches need not all be in the same columns.
            try:
                if isinstance(row, ValueError):
                    raise row
                if match := self._match(number, row):
                    self.matches.append(match)
                    names += [row[index] for side in layout.sides for index in side]
            except Unattributed:
                self.walkovers.append(number)
                self.skip_names(number, row)
            except ValueError as error:
                if isinstance(row, list) and self._is_aside(row):
                    self.passed_over.append(number)
                    continue
                self.skip_names(number, row)
                self.bad.append(
                    BadRow(self.sheet.name, number, f"{self.sheet.place(number)}: {error}.")
                )
                self.low_winners += isinstance(error, _LowWinner)
                self.misspelt_winners += isinstance(error, _MisspeltWinner)
                if len(self.bad) > MAX_BAD_ROWS:
                    break
        self.bad.sort(key=lambda each: each.row)
        self.roster.count(names)

    def skip_names(self, number: int, gathered: list[str] | ValueError | None = None) -> None:
        """Remember the names in a row that is left out, and in the cells gathered for its match."""
        cells = [*self.sheet.rows[number - 1], *(gathered if isinstance(gathered, list) else ())]
        self.skipped_names |= self.roster.keys_in(cells)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        """Yield rows at full width. If headings repeat in a new order, restore the first order."""
        key = cache(heading_key)
        keys = [key(cell) for cell in self._heading_cells]
        telltales = {keys[side[0]] for side in self.layout.sides if side[0] < len(keys)} - {""}
        first, width = self.layout.sides[0][0], len(self.layout.headings)
        order: list[int] | None = None
        for number, row in enumerate(self.sheet.rows[self.start.row :], self.start.row + 1):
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
        layout, players = self._layout, self.roster.players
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
            players(row[side[0]])
            if len(side) == 1
            else sum(map(players, map(row.__getitem__, side)), ())
            for side in layout.sides
        ]
        play = None
        try:
            scores = self._scores.plain(row, layout.scores, len(sides))
            if layout.games or layout.wins_by:
                play = self._play(row, sides)
        except ValueError:
            play = self._play(row, sides)
        if play:
            scores = play.scores
        day = "" if layout.date is None else self._date_in(row[layout.date])
        if scores.count(None) == len(scores) or not (any(sides) or any(scores)):
            if sum(map(bool, sides)) > 1 or (any(sides) and sum(map(bool, row)) > 1):
                self.unplayed.append(number)
                self._keep_if_dated(number, row, sides, day)
            elif sum(map(bool, row)) == 1:
                if MATCH_IN_ONE_CELL.search("".join(row)):
                    raise ValueError(_("the whole row is in one cell. Check its separators"))
                self.passed_over.append(number)
            return None
        seated, checked = seated_sides(row, layout, self.roster, sides, scores)
        match = self._with_details(number, row, seated, checked, day)
        if play and len(seated) > 1:
            seats = [index for index, side in enumerate(sides) if side in seated]
            match.games = tuple(tuple(game[seat] for seat in seats) for game in play.games)
            match.forfeits = tuple(n for n, seat in enumerate(seats) if seat in play.forfeits)
        if day and day not in self.dates and not is_date(day):
            raise ValueError(_("{text} is not a date", text=quoted(day)))
        if len(seated) > 1 and (layout.winner is not None or layout.winner_first):
            self._heed_winner(match, row, sides)
        if day and day not in self.dates:
            self.dates[day] = self.sheet.place(number)
        return match

    def _with_details(
        self, number: int, row: list[str], sides: list[Players], scores: tuple[int, ...], day: str
    ) -> CheckedRow:
        layout = self._layout
        round_number = None if layout.round is None else self._round_in(row[layout.round])
        match = CheckedRow(number, sides, scores, day, round_number)
        if layout.venue is not None:
            match.venue = self._label_in(row[layout.venue])
        if layout.division is not None:
            match.division = self._label_in(row[layout.division])
        if layout.time is not None:
            match.time = row[layout.time]
        return match

    def _play(self, row: list[str], sides: list[Players]) -> Play:
        """Read a row that has more than plain scores, or has only a winner."""
        layout = self._layout
        if not layout.wins_by:
            try:
                return self._scores.play(row, layout, sides)
            except Unattributed:
                first_won = WINNER in meaning(layout.headings[layout.sides[0][0]]).marks
                won = named_winner(row, replace(layout, winner_first=first_won), sides)
                if won in (None, DRAW):
                    raise
                lost = tuple(index for index, side in enumerate(sides) if side and index != won)
                return Play([0 if side else None for side in sides], (), lost)
        if not any(sides) or (won := self._winner(row, sides)) is None:
            return Play([None] * len(sides))
        scores = zip(sides, self._one_nil(won, len(sides)), strict=True)
        return Play([score if side else None for side, score in scores])

    def _winner(self, row: list[str], sides: list[Players]) -> int | None:
        won, column = named_winner(row, self._layout, sides), self._layout.winner
        if won is not None or column is None or is_nothing(row[column]):
            return won
        name, nearest = quoted(row[column]), nearest_side(row[column], sides)
        if nearest is None:
            raise ValueError(_("the winner {name} is not in the match", name=name))
        if self.columns.nearest_winner:
            return nearest
        near = quoted(" + ".join(row[index] for index in self._layout.sides[nearest]))
        raise _MisspeltWinner(
            _("the winner {name} is not in the match, but {near} is", name=name, near=near)
        )

    def _one_nil(self, won: int, count: int) -> Game:
        lowest = self._wins is Wins.LOWEST and won != DRAW
        return tuple(int((index == won) != lowest) for index in range(count))

    def _heed_winner(self, match: CheckedRow, row: list[str], sides: list[Players]) -> None:
        """Let the named winner decide if that was asked for, and otherwise check it."""
        layout, decides = self._layout, bool(self.columns.winner)
        won = self._winner(row, sides) if decides else named_winner(row, layout, sides)
        if won is None and layout.winner is not None and self._tries_left:
            cell = row[layout.winner]
            self._tries_left -= bool(cell.strip())
            if cell.strip() and (won := nearest_side(cell, sides)) is None:
                self.strangers.setdefault(name_key(cell), match.row)
        if won is None or (won != DRAW and sides[won] not in match.sides):
            return
        won = won if won == DRAW else match.sides.index(sides[won])
        if match.games or match.forfeits:
            leader = winner_of(match.scores, match.games, match.forfeits, self._wins)
        else:
            leader = self._wins.leader(match.scores)
        if won == (DRAW if leader is None else leader):
            return
        if not (match.games or match.forfeits) and self._wins is Wins.HIGHEST:
            self.lowest_won += won == Wins.LOWEST.leader(match.scores)
        if decides:
            if won in match.forfeits:
                raise ValueError(_("the winner has forfeited"))
            match.games = (self._one_nil(won, len(match.sides)),)
        elif layout.winner is not None:
            self.disputed.append(match.row)
        elif leader is not None and self._wins is Wins.LOWEST:
            raise _LowWinner(_("the winner has the higher score, but the lowest wins"))
        elif leader is not None:
            raise _LowWinner(_("the winner has the lower score"))

    def _keep_if_dated(self, number: int, row: list[str], sides: list[Players], day: str) -> None:
        layout, sides = self._layout, [side for side in sides if side]
        everyone = sum(sides, ())
        is_match = len(sides) == 2 and len(set(everyone).difference(BYES)) == len(everyone)
        said = layout.scores if layout.date is None else (*layout.scores, layout.date)
        if is_called_off(row, said):
            self.skip_names(number, row)
        elif is_match and self.layout.date is not None:
            names = [row[index] for side in layout.sides for index in side]
            self.dated.append(DatedRow(self._with_details(number, row, sides, (), day), names))

    def _is_aside(self, row: list[str]) -> bool:
        headings = self._heading_cells if self._layout is self.layout else []
        return is_aside(row, self._layout, headings, (match.scores for match in self.matches))


def _round_number(cell: str) -> int | None:
    """Return the number in "3", "R3" or "Jornada 3". "Final" and "1/4" have none."""
    number = re.fullmatch(r"[^\d#]{0,20}?(?: #)?(?<!of )(\d{1,4})(?:\.0+)?\D{0,20}", cell.strip())
    return int(number[1]) if number else None
