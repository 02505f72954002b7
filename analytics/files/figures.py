"""Reads what a score's cell may hold besides a score: several games, or a forfeit."""

import re
from collections.abc import Sequence

from analytics.names import plain

Game = tuple[int, ...]

_PAIR = r"(\d{1,6}) ?(?:[-‐‑‒–—−:x×/]|a|to) ?(\d{1,6})"
_GAMES = re.compile(rf"{_PAIR}(?:(?:[,;/|\s()\[\]]+| y | and ){_PAIR})+")
_LOST = (
    r"[-−–]1(?:[.,]0+)?|dq|dsq|disqualified|forfeit(?:ed|s)?|fft?|default(?:ed)?|no[- ]?show|dn[sf]"
    r"|ret(?:ired)?|conceded|n\.?p|no (?:se )?present(?:o|ad[oa])|incomparecencia|abandono"
    r"|(?:descalificad|retirad)[oa]"
)
_FORFEIT = re.compile(rf"\(?(?:{_LOST})\.?\)?")
_WALKOVER = re.compile(r"\(?(?:w[/.]? ?o|walk[- ]?over)\.?\)?")
_HALVES = re.compile(rf"({_LOST}|\d{{1,6}}) ?[-–:/] ?({_LOST}|\d{{1,6}})")
_NAMED = re.compile(rf"(?:(?:{_LOST})(?: by| de| por)?[ :(]+(.+?)\)?|(.+?)[ :(]+(?:{_LOST})\)?)\.?")


def games_in(cell: str) -> list[Game]:
    """Read "100-95, 10-100, 100-90". The games won may stand first: "2-1 (100-95, …)"."""
    text = plain(cell[:200]).strip("'\"=[] ").lstrip("(")
    if not _GAMES.fullmatch(text.rstrip(").")):
        return []
    games: list[Game] = [(int(a), int(b)) for a, b in re.findall(_PAIR, text)]
    rest = games[1:]
    won = (sum(a > b for a, b in rest), sum(a < b for a, b in rest))
    if len(rest) > 1 and games[0] == won:
        return rest
    return [] if re.match(rf"{_PAIR} ?\(", text) else games  # Such as the score at half time.


def is_forfeit(cell: str) -> bool:
    return _FORFEIT.fullmatch(plain(cell[:200])) is not None


def is_walkover(cell: str) -> bool:
    """Say whether a cell tells of a walkover. Beside a name, it may mark either side."""
    return _WALKOVER.fullmatch(plain(cell[:200])) is not None


def as_own_cells(cell: str, names: Sequence[Sequence[str]]) -> list[str] | None:
    """Turn a shared cell that says whose forfeit it is, like "DQ-0" or "Cy forfeit", into two."""
    text = plain(cell[:200])
    if halves := _HALVES.fullmatch(text):
        return list(halves.groups())
    if named := _NAMED.fullmatch(text):
        cells = ["dq" if (named[1] or named[2]) in map(plain, side) else "" for side in names]
        return cells if any(cells) else None
    return None
