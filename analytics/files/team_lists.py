"""Opens a pasted list of teams, and works out what each of its columns holds."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from analytics.files.header_row import grid_below
from analytics.files.headings import column_names
from analytics.files.loading import load_file
from analytics.files.model import Grid, ResultsFileError, Sheet
from analytics.names import clean_name, name_key, plain
from analytics.translation import _

MOST_COLUMNS = 120
_SEPARATORS = "\t;|,"  # The comma is last, because it also stands between the players in a cell.
_SEARCHED_ROWS = 10


class Role(StrEnum):
    IGNORE = ""
    TEAM = "team"
    VENUE = "venue"
    DIVISION = "division"
    PLAYERS = "players"
    PLAYER = "player"  # One name, which may have a comma in it.
    SURNAME = "surname"


_CAPTAIN = "(?:(?:vice |team )?captain|(?:vice ?|sub)?capitana?)"
_HEADINGS = {
    Role.TEAM: "teams?|side|equipos?",
    Role.VENUE: "(?:home )?(?:venues?|pubs?|ground)|home|plays at|location|sedes?|local|bar|lugar",
    Role.DIVISION: "divisions?|div|league|section|group|tier|liga|categoria|grupo",
    Role.PLAYERS: "(?:team )?(?:players|members)|squad|names|jugador[ae]s|plantilla|integrantes",
    Role.PLAYER: rf"(?:player|member|reserve|jugadora?|suplente)(?: ?\d+)?|{_CAPTAIN}"
    "|first|forename|full",
    Role.SURNAME: "surname|last|family|apellidos?",
}
_NAME, _CLUB = re.compile("name|nombre"), re.compile("club")
_FILLER = re.compile(r"\b(?:name|nombre|of|the|s|del?|la|los)\b")
_DIVISION = re.compile(
    r"(?:division|div|section|group|grupo|categoria)(?: \w+|\d+)|\w+ division"
    r"|(?:league|liga) (?:\d+|[a-z]|one|two|three|four)"
    r"|premier(?: league)?|premiership|championship|primera|segunda|tercera|preferente"
    r"|division de honor"
)
_CONTACT = re.compile(r"[^\s@]{1,64}@[^\s@]+\.\w+|\(?\+?(?:\d[ ().-]{0,2}){6,}\d\)?")


class Row(NamedTuple):
    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


@dataclass(frozen=True)
class TeamList:
    """Holds every row, the row of headings if there is one, and the grid with its guessed roles."""

    rows: list[Row]
    headings: Row | None
    grid: Grid


def open_list(text: str) -> TeamList:
    """Cut the text into cells and guess the columns, or raise `ResultsFileError`."""
    rows = _rows(text)
    width = max((at for row in rows for at, cell in enumerate(row.cells, 1) if cell), default=1)
    if width > MOST_COLUMNS:
        raise ResultsFileError(
            _("The file has more than the limit of {limit:,} columns.", limit=MOST_COLUMNS)
        )
    rows = [Row(line, (cells + [""] * width)[:width]) for line, cells in rows]
    headings = _find_headings(rows)
    below = rows[headings.line :] if headings else rows
    data = [row.cells for row in below if row.filled and not is_title(row)]
    roles = _by_headings(headings.cells) if headings else _by_cells(data, width)
    names = column_names(headings.cells if headings else [""] * width)
    grid = replace(grid_below(Sheet("", data), 0, names), roles=list(roles))
    return TeamList(rows, headings, grid)


def is_title(row: Row) -> bool:
    """Say whether the row only names a division, as "Premier" and "North:" do."""
    return len(row.filled) == 1 and (_is_division(row.filled[0]) or row.cells[0].endswith(":"))


def without_contacts(cell: str) -> str:
    """Take out phone numbers and e-mail addresses. What has no letter left is no name."""
    rest, count = _CONTACT.subn(" ", cell)
    name = clean_name(re.sub(r"[(<]\s*[)>]?\s*$", "", rest)).strip(" -–:") if count else cell
    return name if any(map(str.isalpha, name)) else ""


def _rows(text: str) -> list[Row]:
    """Cut at the separator that gives headings, or else at the surest one that the text has."""
    unquoted = re.sub(r'"[^"\n]*"', "", text)
    cuts = [_cut(text, each) for each in [s for s in _SEPARATORS if s in unquoted] or ["\t"]]
    for rows in cuts:
        if (headings := _find_headings(rows)) and headings.filled[1:]:
            return rows
    return [_cut_again(row, text) for row in cuts[0]]


def _cut(text: str, separator: str) -> list[Row]:
    own = re.match(r'\ufeff?"?sep=.*', text)
    declared = text if own else f"sep={separator}\n" + text.lstrip("\ufeff")
    rows = load_file(declared.encode(), _("Teams"), "utf-8").sheets[0].rows[0 if own else 1 :]
    return [
        Row(line, ["\n".join(map(clean_name, cell.split("\n"))).strip() for cell in cells])
        for line, cells in enumerate(rows, 1)
    ]


def _cut_again(row: Row, text: str) -> Row:
    """Cut a line that was typed with another separator than the others."""
    if len(row.cells) != 1 or f'"{row.cells[0]}"' in text:
        return row
    separator = next((each for each in _SEPARATORS if each in row.cells[0]), None)
    return Row(row.line, list(map(clean_name, row.cells[0].split(separator)))) if separator else row


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", plain(cell)))


def _is_division(cell: str) -> bool:
    return bool(_DIVISION.fullmatch(_words(cell)))


def _role(heading: str) -> Role:
    words = " ".join(_FILLER.sub("", _words(re.sub(r"\(.*", "", heading))).split())
    return next(
        (role for role, each in _HEADINGS.items() if re.fullmatch(each, words)), Role.IGNORE
    )


def _find_headings(rows: Sequence[Row]) -> Row | None:
    """Find the row of headings, above which there may only be titles."""
    for row in [each for each in rows if each.filled][:_SEARCHED_ROWS]:
        roles = [_role(cell) for cell in row.filled]
        known = [
            bool(role or _NAME.fullmatch(_words(cell)) or _CLUB.fullmatch(_words(cell)))
            for role, cell in zip(roles, row.filled, strict=True)
        ]
        if Role.TEAM in roles or (sum(known) > 1 and (known[0] or sum(known) > 2)):
            return row
        if len(row.filled) > 2:
            break
    return None


def _by_headings(cells: Sequence[str]) -> list[Role]:
    roles = [_role(cell) for cell in cells]
    names, clubs = (
        [at for at, cell in enumerate(cells) if each.fullmatch(_words(cell))]
        for each in (_NAME, _CLUB)
    )
    if Role.TEAM not in roles:
        pubs = [at for at, role in enumerate(roles) if role is Role.VENUE]
        for at in (clubs or names or pubs)[:1]:
            roles[at] = Role.TEAM
    for at in names:
        roles[at] = roles[at] or Role.PLAYER
    for at, cell in enumerate(cells):
        if at and not cell and roles[at - 1] in (Role.PLAYER, Role.PLAYERS):
            roles[at] = roles[at - 1]  # A squad runs on past its heading.
        elif roles[at] in (Role.TEAM, Role.VENUE, Role.DIVISION) and roles[at] in roles[:at]:
            roles[at] = Role.IGNORE
    if len([cell for cell in cells if cell]) == 1 and roles[0] is Role.TEAM:
        return [Role.TEAM, Role.VENUE, *[Role.PLAYERS] * len(cells)][: len(cells)]
    return roles


def _by_cells(rows: Sequence[list[str]], width: int) -> list[Role]:
    """Take the columns as the team, its venue and its players, passing over those of numbers."""
    roles: list[Role] = []
    for at in range(width):
        cells = [row[at] for row in rows if row[at]]
        is_empty_margin = not cells and Role.TEAM not in roles
        if width > 1 and (is_empty_margin or (cells and not any(map(without_contacts, cells)))):
            roles.append(Role.IGNORE)
        elif cells and Role.DIVISION not in roles and all(map(_is_division, cells)):
            roles.append(Role.DIVISION)
        elif Role.TEAM not in roles:
            roles.append(Role.TEAM)
        elif Role.VENUE in roles or Role.PLAYERS in roles:
            roles.append(Role.PLAYERS)
        else:
            roles.append(Role.PLAYERS if _varies(rows, roles.index(Role.TEAM), at) else Role.VENUE)
    return roles


def _varies(rows: Sequence[list[str]], team_column: int, column: int) -> bool:
    """Say whether most teams have several values in the column, which a venue cannot have."""
    values: defaultdict[str, set[str]] = defaultdict(set)
    team = ""
    for row in rows:
        team = name_key(row[team_column]) or team
        if row[column]:
            values[team].add(name_key(row[column]))
    return 2 * sum(len(each) > 1 for each in values.values()) > len(values)
