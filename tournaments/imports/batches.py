"""Converts a results file, an export or a record file into a `Batch` that can be imported."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cache
from pathlib import PurePath
from typing import Any

from django.utils.translation import gettext as _

from analytics.files import ResultsFile
from analytics.files.export import Export, ExportEvent, LineKind, Person
from analytics.files.teams import TeamEvent
from analytics.names import name_key
from engine.errors import RecordError
from engine.records import Record, decode, write_record
from tournaments import games, limits, texts
from tournaments.errors import Invalid, TooLarge
from tournaments.models import Result
from tournaments.results import records
from tournaments.results.figures import Figures, figures_of


@dataclass(frozen=True, slots=True)
class MatchRow:
    """Holds a match, or a bye if it has one side. An empty `game` means the tournament's game."""

    place: str
    sides: tuple[tuple[Person, ...], ...]
    figures: Figures = Figures()  # noqa: RUF009
    game: str = ""
    day: date | None = None
    round: int | None = None
    rules: Mapping[str, Any] = field(default_factory=dict)
    venue: str = ""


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
    teams: TeamEvent | None = None  # If it has a card. Then `team_leagues.py` stores it.
    fixtures: list[MatchRow] = field(default_factory=list)  # They have a day, and no figures.
    lowest_wins: bool = False  # If the organiser said so, or the export does of the game `other`.


@dataclass(frozen=True)
class Batch:
    """Holds a whole file. Only an export has `scoring`."""

    source: str
    parts: list[TournamentRows]
    scoring: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        if not any(part.rows or part.entrants or part.fixtures for part in self.parts):
            raise Invalid(_("The file holds no results."))
        if sum(len(part.rows) for part in self.parts) > limits.IMPORTED_MATCHES:
            raise TooLarge(_("An import takes at most %d matches.") % limits.IMPORTED_MATCHES)
        if sum(len(part.fixtures) for part in self.parts) > limits.MATCHES:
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
    part = TournamentRows(_event(source, to), to.game, lowest_wins=bool(found.columns.lowest_wins))
    people = cache(lambda names: tuple(map(Person, names)))
    sheets = {*found.sheets, *(each.sheet for each in found.fixtures)}
    label = _("Row %(row)d") if len(sheets) < 2 else _("“%(sheet)s”, row %(row)d")
    placed = zip(found.results, found.rows, found.sheets, strict=True)
    for index, (result, number, sheet) in enumerate(placed):
        sides = tuple([people(side.players) for side in result.sides])
        scores = [side.score for side in result.sides] if len(sides) > 1 else ()
        place = label % {"row": number, "sheet": sheet}
        forfeits = [seat for seat, side in enumerate(result.sides) if side.forfeited]
        games_played = [list(game) for game in found.games.get(index, ())]
        figures = Figures(scores, (), games_played or (), forfeits or ())
        part.rows.append(MatchRow(place, sides, figures, to.game, result.day, result.round))
    first_year, last_year = limits.YEARS
    for each in found.fixtures:
        if first_year <= each.day.year <= last_year:
            place, sides = (
                label % {"row": each.row, "sheet": each.sheet},
                tuple(map(people, each.sides)),
            )
            venue = each.venue[: limits.NAME_LENGTH]
            part.fixtures.append(
                MatchRow(place, sides, day=each.day, round=each.round, venue=venue)
            )
    if not part.rows:  # With no results, only entries would put the teams in the table.
        teams = {side: row for row in part.fixtures for side in row.sides if len(side) < 3}
        part.entrants = [MatchRow(row.place, (side,)) for side, row in teams.items()]
    return Batch(source, [part])


def from_record_file(
    data: bytes, source: str, to: Destination, encoding: str | None = None
) -> Batch:
    try:
        text = decode(data, encoding)
    except RecordError as error:
        raise Invalid(str(error)) from error
    rows = [from_record(record) for record in records.read(text)]
    return Batch(source, [TournamentRows(_event(source, to), rows=rows)])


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
        event = ExportEvent(texts.checked_name(event.name), season, event.scoring, event.id)
        key = name_key(event.name), event.id
        if event.id is None:  # A row that was typed in joins the tournament of its name.
            key = next((each for each in parts if each[0] == key[0]), key)
        return parts.setdefault(key, TournamentRows(event, to.game))

    label, check_game = _("Row %d"), cache(games.check_name)
    for line in export.lines:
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
            row = MatchRow(place, line.sides, figures, game, line.day, line.round, rules)
            if line.penalty:
                reason = texts.checked_line(line.reason, limits.REASON_LENGTH)
                part.penalties.append((row, line.penalty, reason))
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
    part = TournamentRows(ExportEvent(name, season, event.scoring, event.id), teams=teams)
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
        day=records.day_of(record),
        round=int(round_name) if round_name.isdecimal() and len(round_name) < 6 else None,
        rules=dict(rules.options()),
    )
