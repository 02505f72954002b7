"""Parses an export's cells, which a spreadsheet may have changed. Bad ones raise ValueError."""

import re
from collections.abc import Callable, Sequence
from decimal import Decimal

from analytics.files.export import LineKind, read_scoring
from analytics.files.model import quoted
from analytics.files.scores import scores_or_none
from analytics.files.writer import unprotected
from analytics.names import clean_name
from analytics.translation import _

_WHOLE = re.compile(r"-?(\d{1,3}([.,' ]\d{3})+|\d{1,18})(?=([.,]0{1,2})?$)")
_GAMES = re.compile(r"(\[ ?(-?\d{1,7}( |(?=\])))+\] ?)*")


def as_text(cell: str) -> str:
    return clean_name(unprotected(cell.strip()))


def as_kind(text: str) -> LineKind:
    return LineKind(text.lower() or LineKind.MATCH)


def as_whole(text: str) -> int | None:
    if not (text := clean_name(text)):
        return None
    if number := _WHOLE.match(text):
        return int(re.sub(r"[.,' ]", "", number[0]))
    if as_a_score := scores_or_none(text, 1):
        return as_a_score[0]
    raise ValueError(_("{text} is not a whole number", text=quoted(text)))


def as_figure(text: str) -> int | None:
    number = as_whole(text)
    if abs(number or 0) > 1_000_000:
        raise ValueError(text)
    return number


def as_points(text: str) -> Decimal | None:
    if text and not re.fullmatch(r"[-+]?(\d{1,6}|1000000)([.,]\d\d?(0{4})?)?", text):
        raise ValueError(text)
    return round(Decimal(text.replace(",", ".")), 2) if text else None


def as_games(text: str) -> Sequence[Sequence[int]]:
    if not _GAMES.fullmatch(text := " ".join(text.split())):
        raise ValueError(text)
    return [list(map(int, game.split())) for game in re.findall(r"\[(.*?)\]", text)]


def expected(parse: Callable[[str], object]) -> str:
    """Describe what `parse` accepts. This is too slow to do for every cell, so errors call it."""
    kinds = ", ".join(LineKind)
    wordings: dict[object, str] = {
        as_whole: _("a whole number"),
        as_figure: _("a whole number up to 1,000,000"),
        as_kind: _("one of {kinds}", kinds=kinds),
        read_scoring: _("a scoring like points=3,1,0 order=points,wins"),
        as_games: _("a list of games like [100 80] [45 100]"),
        as_points: _("a number of points like 2 or 0.5"),
    }
    return wordings[parse]
