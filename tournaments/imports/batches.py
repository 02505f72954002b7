"""Converts a results file, an export or a record file into a `Batch` that can be imported."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache
from pathlib import PurePath
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from analytics.files import Columns, ResultsFile
from analytics.files.dates import clear_date
from analytics.files.export import Export, ExportEvent, ExportSanction, LineKind, Person
from analytics.files.teams import TeamEvent
from analytics.names import name_key
from engine.errors import RecordError
from engine.records import Record, decode, write_record
from tournaments import games, limits
from tournaments.errors import Invalid, TooLarge
from tournaments.models import Result, texts
from tournaments.results import records
from tournaments.results.figures import Figures, figures_of


@dataclass(frozen=True, slots=True)
class MatchRow:
    """Holds a match, a fixture or a bye. An empty `game` means the tournament's game."""

    place: str
    sides: tuple[tuple[Person, ...], ...]
    figures: Figures = Figures()  # noqa: RUF009
    game: str = ""
    day: datetime.date | None = None
    round: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    venue: str = ""
    time: datetime.time | None = None
    depth: int | None = None
    sanctions: tuple[ExportSanction, ...] = ()

    @property
    def is_fixture(self) -> bool:
        return len(self.sides) > 1 and not self.figures.scores

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(person.name for person in side) for side in self.sides]

    def in_order(self, order: Sequence[int]) -> "MatchRow":
        """Return the row with its sides in another order. It must have no record."""
        scores, _hands, games, forfeits, *_rest = self.figures
        figures = Figures(
            [scores[side] for side in order if scores],
            games=[[game[side] for side in order] for game in games],
            forfeits=sorted(map(order.index, forfeits)),
        )
        return replace(self, sides=tuple(self.sides[side] for side in order), figures=figures)


@dataclass(frozen=True)
class Destination:
    """Holds what the organiser chose. An empty field is taken from the file."""

    tournament: str = ""
    season: str = ""
    game: str = ""


@dataclass
class TournamentRows:
    """Holds a file's rows for one tournament. `game` is set only if the organiser chose it."""

    event: ExportEvent
    game: str = ""
    rows: list[MatchRow] = field(default_factory=list)
    penalties: list[tuple[MatchRow, Decimal, str]] = field(default_factory=list)
    entrants: list[MatchRow] = field(default_factory=list)
    substitutions: list[MatchRow] = field(default_factory=list)  # The earliest first.
    teams: TeamEvent | None = None  # If it has a card. Then `team_leagues.py` stores it.
    lowest_wins: bool = False  # If the organiser said so, or the export does of the game `other`.
    is_named: bool = True  # Otherwise its name is only the file's.
    is_division: bool = False  # Its name is from a column of divisions.

    @property
    def has_fixtures(self) -> bool:
        return any(row.is_fixture for row in self.rows)

    @property
    def has_depths(self) -> bool:
        return any(row.depth is not None for row in (*self.rows, *self.entrants))


class Reading(NamedTuple):
    """Says how a results file was read."""

    headings: Sequence[str] = []
    columns: Columns = Columns()
    recalls_lowest_wins: bool = False  # Nobody said so of this file.


@dataclass(frozen=True)
class Batch:
    """Holds a whole file. Only an export has `scoring`."""

    source: str
    parts: list[TournamentRows]
    scoring: Mapping[str, Any] | None = None
    reading: Reading = Reading()  # noqa: RUF009
    skipped_names: frozenset[str] = frozenset()  # The keys of those in rows that were unreadable.

    def __post_init__(self) -> None:
        if not any(part.rows or part.entrants for part in self.parts):
            raise Invalid(_("The file holds no results."))
        if sum(len(part.rows) for part in self.parts) > limits.IMPORTED_MATCHES:
            raise TooLarge(_("An import takes at most %d matches.") % limits.IMPORTED_MATCHES)
        due = (row.is_fixture for part in self.parts if not part.teams for row in part.rows)
        if sum(due) > limits.MATCHES:
            raise TooLarge(_("An import takes at most %d fixtures.") % limits.MATCHES)

    @property
    def is_export(self) -> bool:
        return self.scoring is not None


def holds_records(filename: str) -> bool:
    return filename.lower().endswith(".dom")


def from_results(found: ResultsFile, source: str, to: Destination) -> Batch:
    if to.game:
        games.check_name(to.game)
    if found.export:
        return _from_export(found.export, found.teams, source, to)
    divisions = _by_division(found, to.game)
    parts = []
    if to.tournament or not any(divisions):
        rows = [row for each in divisions.values() for row in each]
        parts.append(TournamentRows(_event(source, to), rows=rows, is_named=bool(to.tournament)))
    else:
        for name, rows in divisions.items():
            named = replace(to, tournament=_("Division %s") % name if name.isdecimal() else name)
            parts.append(TournamentRows(_event(source, named), rows=rows, is_division=True))
    for part in parts:
        part.game, part.lowest_wins = to.game, bool(found.columns.lowest_wins)
        if all(row.is_fixture for row in part.rows):  # Only entries put its teams in the table.
            teams = {side: row for row in part.rows for side in row.sides if len(side) < 3}
            part.entrants = [MatchRow(row.place, (side,)) for side, row in teams.items()]
    return Batch(
        source, parts, skipped_names=found.skipped_names if found.bad_rows else frozenset()
    )


def _by_division(found: ResultsFile, game: str) -> dict[str, list[MatchRow]]:
    divisions: defaultdict[str, list[MatchRow]] = defaultdict(list)
    spellings: dict[str, str] = {}
    rows_of = cache(lambda name: divisions[spellings.setdefault(name_key(name), name)])
    people = cache(lambda names: tuple(map(Person, names)))
    sheets = {*found.sheets, *(each.sheet for each in found.fixtures)}
    label = _("Row %(row)d") if len(sheets) < 2 else _("“%(sheet)s”, row %(row)d")
    for index, result in enumerate(found.results):
        place = label % {"row": found.rows[index], "sheet": found.sheets[index]}
        sides = tuple([people(side.players) for side in result.sides])
        scores = [side.score for side in result.sides] if len(sides) > 1 else ()
        forfeits = [seat for seat, side in enumerate(result.sides) if side.forfeited]
        games_played = [list(each) for each in found.games.get(index, ())]
        figures = Figures(scores, (), games_played or (), forfeits or ())
        venue = found.venues[index][: limits.NAME_LENGTH] if found.venues else ""
        rows_of(found.divisions[index] if found.divisions else "").append(
            MatchRow(place, sides, figures, game, result.day, result.round, venue=venue)
        )
    first_year, last_year = limits.YEARS
    for each in found.fixtures:
        if each.day is None or first_year <= each.day.year <= last_year:
            place = label % {"row": each.row, "sheet": each.sheet}
            sides, venue = tuple(map(people, each.sides)), each.venue[: limits.NAME_LENGTH]
            rows_of(each.division).append(
                MatchRow(place, sides, day=each.day, round=each.round, venue=venue, time=each.time)
            )
    return divisions


def from_record_file(
    data: bytes, source: str, to: Destination, encoding: str | None = None
) -> Batch:
    try:
        text = decode(data, encoding)
    except RecordError as error:
        raise Invalid(str(error)) from error
    rows = [from_record(record) for record in records.read(text)]
    return Batch(
        source, [TournamentRows(_event(source, to), rows=rows, is_named=bool(to.tournament))]
    )


def tournament_name(source: str, to: Destination) -> str:
    return to.tournament or PurePath(source).stem[: limits.NAME_LENGTH]


def _event(source: str, to: Destination) -> ExportEvent:
    name = tournament_name(source, to)
    return ExportEvent(texts.checked_name(name), texts.checked_line(to.season, limits.NAME_LENGTH))


def _from_export(export: Export, teams: list[TeamEvent], source: str, to: Destination) -> Batch:
    """Keep each tournament's name, season and scoring, unless all the rows go into one."""
    default = _event(source, to)
    parts: dict[tuple[str, int | None], TournamentRows] = {}

    @cache
    def part_of(event: ExportEvent) -> TournamentRows:
        if to.tournament or not event.name:
            event = ExportEvent(default.name, default.season, export.scoring)
        season = default.season or texts.checked_line(event.season, limits.NAME_LENGTH)
        event = replace(event, name=texts.checked_name(event.name), season=season)
        key = name_key(event.name), event.id
        if event.id is None:  # A row that was typed in joins the tournament of its name.
            key = next((each for each in parts if each[0] == key[0]), key)
        return parts.setdefault(key, TournamentRows(event, to.game))

    label, check_game = _("Row %d"), cache(games.check_name)
    changes = [line for line in export.lines if line.kind is LineKind.SUBSTITUTION]
    others = [line for line in export.lines if line.kind is not LineKind.SUBSTITUTION]
    if to.tournament and len({line.event.id for line in export.lines} - {None}) > 1:
        changes = []  # A pair's change holds in its own tournament alone.
    for line in (*others, *sorted(changes, key=lambda line: line.in_turn)):
        place = label % line.row
        try:
            if line.game:
                check_game(line.game)
            part = part_of(line.event)
            figures = Figures(line.scores, (), line.games, line.forfeits)
            rules: dict[str, Any] = {"target": line.target} if line.target else {}
            if line.wins:
                rules["wins"] = line.wins.value
            game = to.game or line.game
            row = MatchRow(
                *(place, line.sides, figures, game, line.day, line.round, rules),
                depth=line.depth,
                sanctions=line.sanctions,
            )
            if line.penalty:
                reason = texts.checked_line(line.reason, limits.REASON_LENGTH)
                part.penalties.append((row, line.penalty, reason))
            elif line.kind is LineKind.SUBSTITUTION:
                part.substitutions.append(row)
            elif line.kind is LineKind.ENTRANT:
                part.entrants.append(row)
            else:
                part.rows.append(row)
        except Invalid as error:
            raise Invalid(f"{place}: {error}") from error
    for part in parts.values():
        part.lowest_wins = bool(part.rows) and all(
            row.game == games.OTHER and games.lowest_wins(row.game, row.rules) for row in part.rows
        )
    if to.tournament and teams and (parts or teams[1:]):
        raise Invalid(_("Each tournament of teams keeps its own name. Leave the tournament empty."))
    return Batch(
        source, [*parts.values(), *(_of_teams(each, to) for each in teams)], export.scoring
    )


def _of_teams(teams: TeamEvent, to: Destination) -> TournamentRows:
    """List the fixtures to count and to show, and as `entrants` everyone else who is named."""
    label, event = _("Row %d"), teams.event
    name = texts.checked_name(to.tournament or event.name)
    season = texts.checked_line(to.season or event.season, limits.NAME_LENGTH)
    part = TournamentRows(replace(event, name=name, season=season), teams=teams)
    for team in teams.teams:
        part.entrants.append(MatchRow(label % team.row, ((team.person, *team.squad),)))
    for line, _slot, legs in teams.fixtures:
        if all(line.sides):
            day = line.day or line.due
            part.rows.append(MatchRow(label % line.row, line.sides, Figures(line.scores), "", day))
        part.entrants += [MatchRow(label % leg.row, leg.sides) for leg in legs]
    for line in teams.penalties:
        reason = texts.checked_line(line.reason, limits.REASON_LENGTH)
        part.penalties.append(
            (MatchRow(label % line.row, line.sides), line.penalty or Decimal(), reason)
        )
    return part


def from_record(record: Record) -> MatchRow:
    rules = record.match.rules
    result = Result(record=write_record(record))
    records.fill(result, [record], [range(len(rules.sides))])
    round_name = record.headers.get("Round", "")
    return MatchRow(
        place=_("Line %d") % record.line,
        sides=tuple(tuple(map(Person, names)) for names in record.sides),
        figures=figures_of(result),
        game=rules.game,
        day=clear_date(record.headers.get("Date", "")),
        round=int(round_name) if round_name.isdecimal() and len(round_name) < 6 else None,
        rules=dict(rules.options()),
    )
