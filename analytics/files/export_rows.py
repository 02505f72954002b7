"""Checks the rows of an export, and turns them into `ExportLine` objects."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import date
from functools import cache
from typing import Any, TypeVar

from analytics.files.dates import read_dates
from analytics.files.export import (
    TEAM_COLUMNS,
    TEAM_KINDS,
    VERSION,
    VERSION_HEADING,
    WINS_HEADING,
    Export,
    ExportEvent,
    ExportLine,
    LineKind,
    Person,
    read_scoring,
)
from analytics.files.export_cells import (
    as_figure,
    as_games,
    as_kind,
    as_points,
    as_text,
    as_whole,
    expected,
)
from analytics.files.headings import heading_key
from analytics.files.model import MAX_COLUMNS, ResultsFileError, Sheet, check_length, quoted
from analytics.files.scores import says_total
from analytics.names import name_key
from analytics.results import Wins
from analytics.translation import _

T = TypeVar("T")
_EVENT = ("tournament", "season", "tournament_scoring", "tournament_id", "held_on")
_SEAT = re.compile(r"([a-z])[1-9]\d?")


class RowReader:
    def __init__(self, sheet: Sheet, header: int, day_first: bool | None) -> None:
        self.sheet, self.header = sheet, header
        keys = [heading_key(cell) for cell in sheet.rows[header - 1][:MAX_COLUMNS]]
        if twice := [key for key, count in Counter(keys).items() if key and count > 1]:
            raise ResultsFileError(
                _("The export has two columns headed {column}.", column=quoted(twice[0]))
            )
        if missing := {"kind", "a1", "b1", "scorea", "scoreb"}.difference(keys):
            raise ResultsFileError(
                _("The export has lost its column {column}.", column=quoted(min(missing)))
            )
        at = keys.index(heading_key(VERSION_HEADING))
        versions = {cell.strip()[:1] for row in sheet.rows[header:] for cell in row[at : at + 1]}
        self.version = VERSION if str(VERSION) in versions else 1
        if self.version == 1:  # Then any such column is the user's own.
            keys = ["" if key in TEAM_COLUMNS else key for key in keys]
        self.width = len(sheet.rows[header - 1])
        # A column that was deleted is read from the empty cell that `_rows` adds to each row.
        self.at = cache(lambda name: keys.index(k) if (k := heading_key(name)) in keys else -1)
        self.seats: defaultdict[str, list[list[int]]] = defaultdict(list)
        for seat in sorted(filter(_SEAT.fullmatch, keys)):
            details = ("", "_id", "_club", "_number", "_sex", "_born")
            self.seats[seat[0]].append([self.at(seat + detail) for detail in details])
        self.people: dict[int, Person] = {}
        self.scorings: set[str] = set()
        self.person = cache(self._person)
        self.event = cache(self._event)
        self.parsed: dict[tuple[str, str], Any] = {}
        self.days = self._days(day_first)

    def read(self) -> Export:
        lines = []
        for number, row in self._rows():
            try:
                lines.append(self._line(number, row))
            except ValueError as error:
                raise self.sheet.refusal(number, error) from None
        if len(self.scorings) > 1:
            raise ResultsFileError(_('The rows disagree under "scoring". Make them all the same.'))
        lines = self._with_ids(lines)
        at = self.at("ranked_by")
        by_depth = at >= 0 and any(row[at].strip() == "depth" for _number, row in self._rows())
        return Export(lines, read_scoring("".join(self.scorings)), by_depth)

    def _rows(self) -> Iterator[tuple[int, list[str]]]:
        headings = self.sheet.rows[self.header - 1]
        for number, row in enumerate(self.sheet.rows[self.header :], self.header + 1):
            if len(row) > self.width and "".join(row[self.width :]).strip():
                place = self.sheet.place(number)
                raise ResultsFileError(
                    _("{place}: there are more cells than headings.", place=place)
                )
            cells = row + [""] * max(self.width + 1 - len(row), 1)
            is_total = not (cells[self.at("kind")] or cells[self.at("b1")]) and says_total(row)
            if not (row == headings or is_total or _is_remark(row)):
                yield number, cells

    def _days(self, day_first: bool | None) -> dict[str, date | None]:
        places: dict[str, str] = {}
        months: dict[str, str] = {}
        for number, row in self._rows():
            texts = [text for name in ("date", "due") if (text := row[self.at(name)].strip())]
            for text in filter(None, (*texts, row[self.at("held_on")].strip())):
                if text not in places:
                    places[text] = self.sheet.place(number)
            if texts:
                months.setdefault(texts[0], row[self.at("month")])
        fitting = []
        for order in (True, False) if day_first is None else ():
            with suppress(ValueError):
                days = read_dates(places, order)[0]
                if all((d := days[text]) and d.month == as_whole(m) for text, m in months.items()):
                    fitting.append(days)
        # If both orders fit the months and still differ, then the months have settled nothing.
        if fitting and fitting[0] == fitting[-1]:
            return fitting[0]
        return read_dates(places, day_first)[0]

    def _cell(self, row: list[str], name: str, parse: Callable[[str], T]) -> T:
        text = row[self.at(name)]
        if (name, text) not in self.parsed:
            try:
                self.parsed[name, text] = parse(text.strip())
            except ValueError:
                message = _(
                    "under {name}, {text} is not {expected}",
                    name=quoted(name),
                    text=quoted(text),
                    expected=expected(parse),
                )
                raise ValueError(message) from None
        parsed: T = self.parsed[name, text]
        return parsed

    def _number(self, row: list[str], name: str) -> int | None:
        return self._cell(row, name, as_figure)

    def _line(self, number: int, row: list[str]) -> ExportLine:
        if (version := self._number(row, VERSION_HEADING)) not in (None, 1, VERSION):
            raise ValueError(
                _(
                    "the export has version {version}, and this program reads {known}",
                    version=version,
                    known=f"1–{VERSION}",
                )
            )
        if version == VERSION and self.at("details") < 0:
            raise ValueError(_('an export of version 2 needs its column "details"'))
        kind = self._cell(row, "kind", as_kind)
        for name in ("scoring", "tournament_scoring"):
            self._cell(row, name, read_scoring)
        if version:  # A row that was added by hand need not repeat it.
            self.scorings.add(row[self.at("scoring")].strip())
        if kind is LineKind.FIXTURE and self._two_sides(row)[1]:  # Its score has been typed in.
            kind = LineKind.MATCH
        sides, scores, letters = (
            self._two_sides(row) if kind in TEAM_KINDS else self._sides(row, kind)
        )
        target, round_number = self._number(row, "target"), self._number(row, "round")
        if (target is not None and target < 1) or (round_number or 0) < 0:
            raise ValueError(_("the target must be at least 1, and the round at least 0"))
        games = self._cell(row, "games", as_games)
        if any(len(game) != len(sides) for game in games):
            raise ValueError(_("each game needs a score for each side"))
        forfeits = row[self.at("forfeit")].lower().split()
        if not set(forfeits) <= set(letters):
            raise ValueError(_('under "forfeit", give the letters of the sides that forfeited'))
        penalty = self._cell(row, "penalty", as_points)
        is_penalty = bool(penalty) and kind is not LineKind.SANCTION
        if (kind is LineKind.PENALTY) != is_penalty or (is_penalty and len(sides[0]) > 1):
            raise ValueError(_("a penalty has a row of its own, with its points and one player"))
        if (wins := row[self.at(WINS_HEADING)].strip().lower()) not in ("", *Wins):
            raise ValueError(_('under "winning_score", write highest or lowest'))
        return ExportLine(
            wins=Wins(wins) if wins else None,
            kind=kind,
            event=self.event(*[row[self.at(name)] for name in _EVENT]),
            sides=sides,
            game=row[self.at("game")].strip().lower(),
            day=self.days.get(row[self.at("date")].strip()),
            round=round_number,
            target=target,
            scores=scores,
            games=games,
            forfeits=sorted(map(letters.index, set(forfeits))),
            penalty=penalty,
            reason=as_text(row[self.at("reason")]),
            row=number,
            due=self.days.get(row[self.at("due")].strip()),
            venue=as_text(row[self.at("venue")]),
            fixture=self._cell(row, "fixture", as_whole),
            leg=self._number(row, "leg"),
            details=row[self.at("details")].strip(),
            depth=self._number(row, "depth"),
        )

    def _two_sides(
        self, row: list[str]
    ) -> tuple[tuple[tuple[Person, ...], ...], list[int], list[str]]:
        """Read the sides a and b, either of which may be empty."""
        seated = ([self.person(*(row[at] for at in seat)) for seat in self.seats[s]] for s in "ab")
        scores = [self._number(row, f"score_{letter}") for letter in "ab"]
        sides = tuple(tuple(filter(None, side)) for side in seated)
        return sides, [score for score in scores if score is not None], ["a", "b"]

    def _sides(
        self, row: list[str], kind: LineKind
    ) -> tuple[tuple[tuple[Person, ...], ...], list[int], list[str]]:
        sides, scores, letters = [], [], []
        for letter, seats in self.seats.items():
            seated = [self.person(*[row[at] for at in seat]) for seat in seats]
            side, score = tuple(filter(None, seated)), self._number(row, f"score_{letter}")
            if score is not None and not side:
                raise ValueError(_('the name under "{letter}1" is missing', letter=letter))
            if side and kind is LineKind.MATCH:
                if score is None:
                    raise ValueError(_("the score of {name} is missing", name=quoted(side[0].name)))
                scores.append(score)
            if side:
                sides.append(side)
                letters.append(letter)
        if kind is LineKind.SUBSTITUTION:
            if list(map(len, sides)) != [2, 2]:
                raise ValueError(_("a substitution has the old pair as side a, and the new as b"))
        elif not sides or (len(sides) > 1) != (kind is LineKind.MATCH):
            raise ValueError(_("a match has two sides or more, and any other kind of row has one"))
        return tuple(sides), scores, letters

    def _person(
        self, name: str, id: str, club: str, number: str, sex: str, born: str
    ) -> Person | None:
        if not (name := as_text(name)):
            if id.strip():
                raise ValueError(_("the name of the player with id {id} is missing", id=quoted(id)))
            return None
        check_length(name)
        if (sex := sex.strip().lower()) not in ("", "f", "m"):
            raise ValueError(_("the sex of {name} must be f or m", name=quoted(name)))
        person = Person(name, as_whole(id), as_text(club), as_text(number), sex, as_whole(born))
        if person.id is None:
            return person
        known = self.people.setdefault(person.id, person)
        if name_key(known.name) != name_key(name):
            raise ValueError(
                _(
                    "{name} has the id {id}, which is {other} above. Correct the name, or "
                    "empty its id",
                    name=quoted(name),
                    id=person.id,
                    other=quoted(known.name),
                )
            )
        return known

    def _event(self, name: str, season: str, scoring: str, id: str, held_on: str) -> ExportEvent:
        day = self.days.get(held_on.strip())
        return ExportEvent(as_text(name), as_text(season), read_scoring(scoring), as_whole(id), day)

    def _with_ids(self, lines: list[ExportLine]) -> list[ExportLine]:
        """Give each name that was typed without an id to the one player who has that name."""
        named: defaultdict[str, list[Person]] = defaultdict(list)
        for person in self.people.values():
            named[name_key(person.name)].append(person)

        @cache
        def meant(person: Person) -> Person:
            found = named[name_key(person.name)]
            if len(found) > 1:
                raise ValueError(
                    _("{name} could be several players. Give the id", name=quoted(person.name))
                )
            if not found:
                found.append(person)
            return found[0]

        for index, line in enumerate(lines):
            try:
                sides = tuple(
                    tuple([meant(each) if each.id is None else each for each in side])
                    for side in line.sides
                )
                if line.kind is LineKind.SUBSTITUTION:
                    if len({*sides[0]} & {*sides[1]}) != 1 or len({*sides[0], *sides[1]}) != 3:
                        raise ValueError(_("a substitution changes one player of a pair"))
                elif len(set().union(*sides)) < sum(map(len, sides)):
                    raise ValueError(_("one player is in the match twice"))
            except ValueError as error:
                raise self.sheet.refusal(line.row, error) from None
            if sides != line.sides:
                lines[index] = replace(line, sides=sides)
        return lines


def _is_remark(row: list[str]) -> bool:
    """Say whether a row is blank or one cell of comment, but not a match without separators."""
    text = "".join(row)
    return not text.strip() or (text in row and len(re.findall(r"[,;\t|]", text)) < 5)
