"""Reads Doublesix's own export, as it was written or as a spreadsheet saved it later."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import cache
from itertools import islice

from analytics import outcomes, sanctions
from analytics.cards import as_rated
from analytics.files.export import (
    KEEPS_RESULTS,
    VERSION_HEADING,
    Export,
    ExportLine,
    LineKind,
    Person,
)
from analytics.files.export_rows import RowReader
from analytics.files.headings import heading_key
from analytics.files.model import MAX_COLUMNS, Columns, ResultsFile, ResultsFileError, Sheet, quoted
from analytics.files.sanction_rows import take_sanctions
from analytics.files.team_rows import take_teams
from analytics.files.teams import TeamEvent
from analytics.knockouts import depths_reached
from analytics.line_ups import LineUp, follow, with_shared_depths
from analytics.names import name_key
from analytics.results import MatchResult, Ruling, Wins
from analytics.standings import side_key
from analytics.translation import _

_SEARCHED_ROWS = 50

_KeysOf = Callable[[tuple[Person, ...]], tuple[str, ...]]


def read_export(sheets: list[Sheet], columns: Columns, notes: list[str]) -> ResultsFile | None:
    """Read the sheet that is an export, or return None if there is none."""
    found = [(sheet, header) for sheet in sheets if (header := _header(sheet))]
    if not found:
        return None
    if len(found) > 1:
        raise ResultsFileError(_("More than one sheet is an export. Hide all of them but one."))
    sheet, header = found[0]
    reader = RowReader(sheet, header, columns.day_first)
    export = reader.read()
    keys = _keys({person for line in export.lines for side in line.sides for person in side})
    keys_of = cache(lambda side: tuple(keys[person] for person in side))
    export = take_sanctions(export, sheet, lowest_wins=bool(columns.lowest_wins))
    export, teams = take_teams(export, sheet)
    export = _with_wins(export, columns)
    played = [line for line in export.lines if line.kind in (LineKind.MATCH, LineKind.BYE)]
    changes = [line for line in export.lines if line.kind is LineKind.SUBSTITUTION]
    present = follow(
        (keys_of(line.sides[0]), keys_of(line.sides[1]))
        for line in sorted(changes, key=lambda line: line.in_turn)
        if line.details == KEEPS_RESULTS
    )
    entered = [keys_of(line.sides[0]) for line in export.lines if line.kind is LineKind.ENTRANT]
    depths = depths_reached(
        (line.depth, list(map(keys_of, line.sides)), _winner(line, keys_of))
        for line in export.lines
        if export.ranks_by_depth and line.depth is not None
    )
    of_people = ResultsFile(
        results=[_result(line, keys_of) for line in played],
        rows=[line.row for line in played],
        sheets=[sheet.name] * len(played),
        headings=[],
        columns=replace(columns, date=None, split=None),
        notes=[*notes, _("This is a Doublesix export, version {known}.", known=reader.version)],
        warnings=[
            _("Skipped the sheet {name}: it is not part of the export.", name=quoted(other.name))
            for other in sheets
            if other is not sheet
        ],
        export=export,
        names={key: person.name for person, key in keys.items()},
        labels=_labels(keys),
        entrants=[*entered, *dict.fromkeys(present.values())],
        adjustments=_adjustments(export.lines, keys, present),
        depths=with_shared_depths(depths, present),
        present_pairs=present,
    )
    return _with_teams(of_people, teams, keys, sheet) if teams else of_people


def _with_wins(export: Export, columns: Columns) -> Export:
    """Settle which score wins each row. One that was typed in follows its tournament."""
    lowest = {line.event.name for line in export.lines if line.wins is Wins.LOWEST}
    lines = [
        replace(line, wins=Wins.LOWEST)
        if columns.lowest_wins or (not line.wins and line.event.name in lowest)
        else line
        for line in export.lines
    ]
    return replace(export, lines=lines)


def _with_teams(
    of_people: ResultsFile, teams: list[TeamEvent], keys: dict[Person, str], sheet: Sheet
) -> ResultsFile:
    """Add the legs to the results, and give each tournament of teams a table of its own."""
    tables = [("", of_people)] if of_people.results or of_people.entrants else []
    has_seasons = len({each.event.season for each in teams}) > 1
    for each in teams:
        standing = {team.person for team in each.teams if not team.entry.is_struck_out}
        table = replace(
            of_people,
            results=list(each.table_results(keys, standing)),
            export=Export([], each.event.scoring),
            entrants=[(keys[team],) for team in standing],
            adjustments=_adjustments(each.penalties, keys, {}),
            depths=each.depths(keys),
        )
        season = each.event.season if has_seasons else ""
        name = " / ".join(filter(None, (season, each.event.name)))
        tables.append((name, table))
    legs = [leg for each in teams for leg in each.leg_results(keys)]
    return replace(
        of_people,
        results=[*of_people.results, *(as_rated(result) for _row, result in legs)],
        rows=[*of_people.rows, *(row for row, _result in legs)],
        sheets=[*of_people.sheets, *[sheet.name] * len(legs)],
        teams=teams,
        tables=tables,
    )


def _header(sheet: Sheet) -> int | None:
    mark = heading_key(VERSION_HEADING)
    filled = ((n, row) for n, row in enumerate(sheet.rows, 1) if any(row))
    for number, row in islice(filled, _SEARCHED_ROWS):
        if any(len(cell) < 50 and heading_key(cell) == mark for cell in row[:MAX_COLUMNS]):
            return number
    return None


def _keys(people: set[Person]) -> dict[Person, str]:
    """Return each player's key: their name, followed by their id if they have a namesake."""
    counts = Counter(name_key(person.name) for person in people)
    return {p: p.name if counts[name_key(p.name)] == 1 else f"{p.name} #{p.id}" for p in people}


def _labels(keys: dict[Person, str]) -> dict[str, str]:
    """Add to a namesake's name their club or, if that does not tell them apart, their id."""
    in_club = Counter((name_key(person.name), person.club) for person in keys)
    return {
        key: f"{p.name} ({p.club})"
        if key != p.name and p.club and in_club[name_key(p.name), p.club] == 1
        else key
        for p, key in keys.items()
    }


def _adjustments(
    lines: Sequence[ExportLine], keys: dict[Person, str], present: Mapping[str, LineUp]
) -> dict[str, Decimal]:
    """Count each penalty against its player, and against their pairs in that tournament."""
    penalties = [(line.event, line.sides[0][0], line.penalty) for line in lines if line.penalty]
    penalised = {player for _event, player, _points in penalties}
    seen = [(line.event, side) for line in lines for side in line.sides if penalised & {*side}]
    totals: defaultdict[str, Decimal] = defaultdict(Decimal)
    for event, player, points in penalties:
        sides = (side for other, side in seen if player in side and other == event)
        charged = {side_key(keys[each] for each in side) for side in sides}
        if pair := present.get(keys[player]):
            charged.add(side_key(pair))
        for key in charged:
            totals[key] -= points
    return dict(totals)


def _winner(line: ExportLine, keys_of: _KeysOf) -> int | None:
    if line.kind is not LineKind.MATCH:
        return None
    if line.sanctions:
        return sanctions.goes_on(_result(line, keys_of))
    return outcomes.winner(line.scores, line.games, line.forfeits, Wins.named(line.wins))


def _result(line: ExportLine, keys_of: _KeysOf) -> MatchResult:
    players = list(map(keys_of, line.sides))
    wins = Wins.named(line.wins)
    sides = outcomes.sides(players, line.scores or [0], line.games, line.forfeits, wins)
    if line.sanctions:
        given = [(keys_of((each.player,))[0], each) for each in line.sanctions]
        sides = sanctions.with_rulings(
            sides,
            [(key, Ruling(each.points, each.card, each.is_absence)) for key, each in given],
            [key for key, each in given if each.counts_for_pair],
        )
    return MatchResult(sides, line.day, line.round, line.target, wins)
