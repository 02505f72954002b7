"""Reading Doublesix's own export, as it was written or as a spreadsheet has saved it since."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import date
from decimal import Decimal
from functools import cache
from itertools import islice
from typing import Any, TypeVar

from analytics.files.dates import read_dates
from analytics.files.export import (
    VERSION,
    VERSION_HEADING,
    Event,
    Export,
    Kind,
    Line,
    Person,
    read_scoring,
)
from analytics.files.headings import heading_key
from analytics.files.model import (
    MAX_COLUMNS,
    MAX_NAME_LENGTH,
    Columns,
    ResultsFile,
    ResultsFileError,
    Sheet,
    quoted,
)
from analytics.files.scores import scores_or_none
from analytics.files.table import says_total
from analytics.files.writer import unprotected
from analytics.names import clean_name, name_key
from analytics.results import Result, Side
from analytics.translation import _

T = TypeVar("T")

_SEARCHED_ROWS = 50
_EVENT = ("tournament", "season", "tournament_scoring", "tournament_id")
_SEAT = re.compile(r"([a-z])[1-9]\d?")
_WHOLE = re.compile(r"-?(\d{1,3}([.,' ]\d{3})+|\d{1,18})(?=([.,]0{1,2})?$)")
_GAMES = re.compile(r"(\[ ?(-?\d{1,7}( |(?=\])))+\] ?)*")


def read_export(sheets: list[Sheet], columns: Columns, notes: list[str]) -> ResultsFile | None:
    """None if no sheet is an export."""
    found = [(sheet, header) for sheet in sheets if (header := _header(sheet))]
    if not found:
        return None
    if len(found) > 1:
        raise ResultsFileError(_("More than one sheet is an export. Hide all of them but one."))
    sheet, header = found[0]
    export = _Reader(sheet, header, columns.day_first).read()
    keys = _keys({person for line in export.lines for side in line.sides for person in side})
    keys_of = cache(lambda side: tuple(keys[person] for person in side))
    played = [line for line in export.lines if line.kind in (Kind.MATCH, Kind.BYE)]
    penalties: defaultdict[str, Decimal] = defaultdict(Decimal)
    for line in export.lines:
        if line.penalty:
            penalties[keys[line.sides[0][0]]] -= line.penalty
    return ResultsFile(
        results=[_result(line, keys_of) for line in played],
        rows=[line.row for line in played],
        sheets=[sheet.name] * len(played),
        headings=[],
        columns=Columns(day_first=columns.day_first),
        notes=[*notes, _("This is a Doublesix export, version {known}.", known=VERSION)],
        warnings=[
            _("Skipped the sheet {name}: it is not part of the export.", name=quoted(other.name))
            for other in sheets
            if other is not sheet
        ],
        export=export,
        names={key: person.name for person, key in keys.items()},
        entrants=[keys_of(line.sides[0]) for line in export.lines if line.kind is Kind.ENTRANT],
        adjustments=dict(penalties),
    )


def _header(sheet: Sheet) -> int | None:
    mark = heading_key(VERSION_HEADING)
    filled = ((n, row) for n, row in enumerate(sheet.rows, 1) if any(row))
    for number, row in islice(filled, _SEARCHED_ROWS):
        if any(len(cell) < 50 and heading_key(cell) == mark for cell in row[:MAX_COLUMNS]):
            return number
    return None


class _Reader:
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
        self.width = len(sheet.rows[header - 1])
        # A column that was deleted is read from the empty cell that `_rows` adds to each row.
        self.at = cache(lambda name: keys.index(k) if (k := heading_key(name)) in keys else -1)
        self.seats: defaultdict[str, list[list[int]]] = defaultdict(list)
        for seat in sorted(filter(_SEAT.fullmatch, keys)):
            details = ("", "_id", "_club", "_number")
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
                raise ResultsFileError(f"{self.sheet.place(number)}: {error}.") from None
        if len(self.scorings) > 1:
            raise ResultsFileError(_('The rows disagree under "scoring". Make them all the same.'))
        lines = self._with_ids(lines)
        return Export(lines, read_scoring("".join(self.scorings)))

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
            if (text := row[self.at("date")].strip()) and text not in places:
                places[text], months[text] = self.sheet.place(number), row[self.at("month")]
        for order in (True, False) if day_first is None else ():
            with suppress(ValueError):
                days = read_dates(places, order)[0]
                if all(day and day.month == _whole(months[text]) for text, day in days.items()):
                    return days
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
                    expected=_expected(parse),
                )
                raise ValueError(message) from None
        parsed: T = self.parsed[name, text]
        return parsed

    def _number(self, row: list[str], name: str) -> int | None:
        return self._cell(row, name, _figure)

    def _line(self, number: int, row: list[str]) -> Line:
        if (version := self._number(row, VERSION_HEADING)) not in (None, VERSION):
            raise ValueError(
                _(
                    "the export has version {version}, and this program reads {known}",
                    version=version,
                    known=VERSION,
                )
            )
        kind = self._cell(row, "kind", _kind)
        for name in ("scoring", "tournament_scoring"):
            self._cell(row, name, read_scoring)
        if version:  # A row that was added by hand need not repeat it.
            self.scorings.add(row[self.at("scoring")].strip())
        sides, scores, letters = self._sides(row, kind)
        target, round_number = self._number(row, "target"), self._number(row, "round")
        if (target is not None and target < 1) or (round_number or 0) < 0:
            raise ValueError(_("the target must be at least 1, and the round at least 0"))
        games = self._cell(row, "games", _games)
        if any(len(game) != len(sides) for game in games):
            raise ValueError(_("each game needs a score for each side"))
        forfeits = row[self.at("forfeit")].lower().split()
        if not set(forfeits) <= set(letters):
            raise ValueError(_('under "forfeit", give the letters of the sides that forfeited'))
        penalty = self._cell(row, "penalty", _points)
        if (kind is Kind.PENALTY) != bool(penalty) or (penalty and len(sides[0]) > 1):
            raise ValueError(_("a penalty has a row of its own, with its points and one player"))
        return Line(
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
            reason=_text(row[self.at("reason")]),
            row=number,
        )

    def _sides(
        self, row: list[str], kind: Kind
    ) -> tuple[tuple[tuple[Person, ...], ...], list[int], list[str]]:
        sides, scores, letters = [], [], []
        for letter, seats in self.seats.items():
            seated = [self.person(row[a], row[b], row[c], row[d]) for a, b, c, d in seats]
            side, score = tuple(filter(None, seated)), self._number(row, f"score_{letter}")
            if score is not None and not side:
                raise ValueError(_('the name under "{letter}1" is missing', letter=letter))
            if side and kind is Kind.MATCH:
                if score is None:
                    raise ValueError(_("the score of {name} is missing", name=quoted(side[0].name)))
                scores.append(score)
            if side:
                sides.append(side)
                letters.append(letter)
        if not sides or (len(sides) > 1) != (kind is Kind.MATCH):
            raise ValueError(_("a match has two sides or more, and any other kind of row has one"))
        return tuple(sides), scores, letters

    def _person(self, name: str, id: str, club: str, number: str) -> Person | None:
        if not (name := _text(name)):
            if id.strip():
                raise ValueError(_("the name of the player with id {id} is missing", id=quoted(id)))
            return None
        if len(name) > MAX_NAME_LENGTH:
            raise ValueError(
                _("a name is longer than the limit of {limit} characters", limit=MAX_NAME_LENGTH)
            )
        person = Person(name, _whole(id), _text(club), _text(number))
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

    def _event(self, name: str, season: str, scoring: str, id: str) -> Event:
        return Event(_text(name), _text(season), read_scoring(scoring), _whole(id))

    def _with_ids(self, lines: list[Line]) -> list[Line]:
        """A name that was typed in without an id means the one player who has it."""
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
            found += [] if found else [person]
            return found[0]

        for index, line in enumerate(lines):
            try:
                sides = tuple(
                    tuple([meant(each) if each.id is None else each for each in side])
                    for side in line.sides
                )
                if len(set().union(*sides)) < sum(map(len, sides)):
                    raise ValueError(_("one player is in the match twice"))
            except ValueError as error:
                raise ResultsFileError(f"{self.sheet.place(line.row)}: {error}.") from None
            if sides != line.sides:
                lines[index] = replace(line, sides=sides)
        return lines


def _expected(parse: Callable[[str], object]) -> str:
    """Worded only after a failure: a long export has millions of cells."""
    kinds = ", ".join(Kind)
    wordings: dict[object, str] = {
        _figure: _("a whole number up to 1,000,000"),
        _kind: _("one of {kinds}", kinds=kinds),
        read_scoring: _("a scoring like points=3,1,0 order=points,wins"),
        _games: _("a list of games like [100 80] [45 100]"),
        _points: _("a number of points like 2 or 0.5"),
    }
    return wordings[parse]


def _is_remark(row: list[str]) -> bool:
    """Blank, or a remark in one cell. Not so a whole row that has lost its separators."""
    text = "".join(row)
    return not text.strip() or (text in row and len(re.findall(r"[,;\t|]", text)) < 5)


def _keys(people: set[Person]) -> dict[Person, str]:
    """Each player's name, with their id where a namesake makes that necessary."""
    counts = Counter(name_key(person.name) for person in people)
    return {p: p.name if counts[name_key(p.name)] == 1 else f"{p.name} #{p.id}" for p in people}


def _result(line: Line, keys_of: Callable[[tuple[Person, ...]], tuple[str, ...]]) -> Result:
    winners = [game.index(max(game)) for game in line.games if game.count(max(game)) == 1]
    sides = tuple(
        Side(keys_of(side), score, winners.count(i) if line.games else None, i in line.forfeits)
        for i, (side, score) in enumerate(zip(line.sides, line.scores or [0], strict=True))
    )
    return Result(sides, line.day, line.round, line.target)


def _text(cell: str) -> str:
    return clean_name(unprotected(cell.strip()))


def _kind(text: str) -> Kind:
    return Kind(text.lower() or Kind.MATCH)


def _whole(text: str) -> int | None:
    if not (text := clean_name(text)):
        return None
    if number := _WHOLE.match(text):
        return int(re.sub(r"[.,' ]", "", number[0]))
    if as_a_score := scores_or_none(text, 1):
        return as_a_score[0]
    raise ValueError(_("{text} is not a whole number", text=quoted(text)))


def _figure(text: str) -> int | None:
    number = _whole(text)
    if abs(number or 0) > 1_000_000:
        raise ValueError(text)
    return number


def _points(text: str) -> Decimal | None:
    if text and not re.fullmatch(r"[-+]?(\d{1,6}|1000000)([.,]\d\d?(0{4})?)?", text):
        raise ValueError(text)
    return round(Decimal(text.replace(",", ".")), 2) if text else None


def _games(text: str) -> Sequence[Sequence[int]]:
    if not _GAMES.fullmatch(text := " ".join(text.split())):
        raise ValueError(text)
    return [list(map(int, game.split())) for game in re.findall(r"\[(.*?)\]", text)]
