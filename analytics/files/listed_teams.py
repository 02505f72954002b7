"""Reads the divisions, teams and squads of a list whose columns are known."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from analytics.files.model import ResultsFileError, quoted
from analytics.files.team_lists import Role, Row, TeamList, is_title, without_contacts
from analytics.names import clean_name, name_key
from analytics.translation import _


@dataclass
class ListedTeam:
    name: str
    venue: str = ""
    players: list[str] = field(default_factory=list)


@dataclass
class ListedDivision:
    """Holds its teams by their names' keys. `name` is empty if the list gives none."""

    name: str = ""
    teams: dict[str, ListedTeam] = field(default_factory=dict)


@dataclass
class Reading:
    """Holds the divisions from the top down. `notes` say what was left out."""

    divisions: list[ListedDivision] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def read_teams(listed: TeamList, roles: Sequence[str]) -> Reading:
    """Read the rows by these roles of the columns, or raise `ResultsFileError`."""
    if Role.TEAM not in roles:
        raise ResultsFileError(_("Choose the column that holds the teams."))
    for role in (Role.TEAM, Role.VENUE, Role.DIVISION):
        names = [n for n, each in zip(listed.grid.headings, roles, strict=True) if each == role]
        if names[1:]:
            text = _("Only one of these columns can hold this: {names}.", names=", ".join(names))
            raise ResultsFileError(text)
    reader = _Reader(roles)
    titles = _titles(listed)
    for row in listed.rows:
        if not row.filled:
            reader.end_block()
        elif row.line in titles:
            reader.enter_division(row.filled[0])
        elif listed.headings and row.line < listed.headings.line:
            reader.leave_out(row, ", ".join(row.filled))
        elif not (listed.headings and row.cells == listed.headings.cells):
            reader.read(row)
    reader.reading.divisions = _in_order([each for each in reader.reading.divisions if each.teams])
    return reader.reading


class _Reader:
    def __init__(self, roles: Sequence[str]) -> None:
        self.reading, self._roles = Reading(), roles
        self._division: ListedDivision | None = None
        self._named: dict[str, ListedDivision] = {}
        self._team: ListedTeam | None = None
        self._rows: list[list[str]] = []

    def end_block(self) -> None:
        """Let an empty line end a division that has teams, unless a column names the divisions."""
        if Role.DIVISION not in self._roles and self._division and self._division.teams:
            self._division = self._team = None

    def enter_division(self, name: str) -> ListedDivision:
        name = clean_name(name).rstrip(":. ")
        name = _("Division {number}", number=name) if name.isdecimal() else name
        division = self._named.get(name_key(name)) if name else None
        if division is None:
            division = self._named[name_key(name)] = ListedDivision(name)
            self.reading.divisions.append(division)
        if division is not self._division:
            self._division, self._team = division, None
        return division

    def leave_out(self, row: Row, text: str) -> None:
        note = _("Line {line}: {text} is left out.", line=row.line, text=quoted(text))
        self.reading.notes.append(note)

    def read(self, row: Row) -> None:
        cells = dict(zip(self._roles, map(clean_name, row.cells), strict=True))
        named = cells.get(Role.DIVISION, "")
        division = self._division if self._division and not named else self.enter_division(named)
        venue, players = self._name(row, cells.get(Role.VENUE, "")), list(self._players(row))
        if name := cells[Role.TEAM]:
            self._team = division.teams.setdefault(name_key(name), ListedTeam(name))
        elif not (venue or players):
            return
        if (team := self._team) is None:
            raise ResultsFileError(_("Line {line} does not begin with a team.", line=row.line))
        if venue and team.venue and name_key(venue) != name_key(team.venue):
            raise ResultsFileError(
                _(
                    "Line {line} gives {team} a second venue: {venue}.",
                    line=row.line,
                    team=quoted(team.name),
                    venue=quoted(venue),
                )
            )
        team.venue = team.venue or venue
        known = set(map(name_key, team.players))
        is_repeated = players and known >= set(map(name_key, players))
        if is_repeated and row.cells not in self._rows:
            note = _(
                "Line {line}: {team} already has {name}, so this is taken as the same player. "
                "If it is somebody else, add to one of the names, such as “Jr”.",
                line=row.line,
                team=quoted(team.name),
                name=quoted(players[0]),
            )
            self.reading.notes.append(note)
        self._rows.append(row.cells)
        team.players += {name_key(p): p for p in players if name_key(p) not in known}.values()

    def _players(self, row: Row) -> Iterator[str]:
        """Yield the names. Each column of surnames completes the column of players of its rank."""
        columns = list(zip(self._roles, row.cells, strict=True))
        surnames = iter([cell for role, cell in columns if role == Role.SURNAME])
        names = []
        for role, cell in columns:
            if role == Role.PLAYERS:
                names += re.split(r"[,;\n]", cell)
            elif role == Role.PLAYER:
                names += f"{cell} {next(surnames, '')}".split("\n")
        return filter(None, (self._name(row, each.strip()) for each in [*names, *surnames]))

    def _name(self, row: Row, cell: str) -> str:
        name = without_contacts(cell)
        if name != cell:
            self.leave_out(row, cell.replace(name, "", 1).strip(" -–:"))
        return name


def _titles(listed: TeamList) -> set[int]:
    """Find the lines that name a division: by their words, or by standing alone above each one."""
    rows = [row for row in listed.rows if not listed.headings or row.cells != listed.headings.cells]
    found = {row.line for row in rows if is_title(row)}
    blocks = [
        list(each) for is_filled, each in groupby(rows, lambda r: bool(r.filled)) if is_filled
    ]
    if blocks[1:] and all(_has_a_title(block, listed) for block in blocks):
        found.update(block[0].line for block in blocks)
    return found


def _has_a_title(block: list[Row], listed: TeamList) -> bool:
    first, *rest = block
    team = listed.grid.roles.index(Role.TEAM) if Role.TEAM in listed.grid.roles else 0
    are_teams = len({row.cells[team] for row in rest} - {""}) > 1
    return len(first.filled) == 1 and are_teams and all(row.filled[1:] for row in rest)


def _in_order(divisions: list[ListedDivision]) -> list[ListedDivision]:
    """Sort numbered divisions. Empty lines that stand between all teams end no division."""
    if all(len(each.teams) == 1 for each in divisions):
        joined: list[ListedDivision] = []
        for each in divisions:
            if joined and not each.name and not each.teams.keys() & joined[-1].teams.keys():
                joined[-1].teams |= each.teams
            else:
                joined.append(each)
        divisions = joined
    numbers = [re.findall(r"\d{1,4}", each.name) for each in divisions]
    if all(len(each) == 1 for each in numbers):
        order = sorted(range(len(divisions)), key=lambda at: int(numbers[at][0]))
        return [divisions[at] for at in order]
    return divisions
