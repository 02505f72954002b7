"""The matches of a results file or a record file, in the one shape that an import takes."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from analytics.files import ResultsFile
from engine.records import Record, write_record
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.models import Result
from tournaments.services import records
from tournaments.services.roster import Who


class Figures(NamedTuple):
    """The fields of a `Result` that a file can change."""

    scores: list[int]
    hands: list[list[int]]
    games: list[list[int]]
    forfeits: list[int]
    record: str


@dataclass(frozen=True, slots=True)
class Row:
    place: str
    sides: tuple[tuple[Who, ...], ...]
    figures: Figures
    game: str
    day: date | None = None
    round: int | None = None
    rules: dict[str, Any] = field(default_factory=dict)


def from_results(found: ResultsFile, game: str) -> list[Row]:
    rows = []
    label = _("Row %d")
    for result, number in zip(found.results, found.rows, strict=True):
        scores = [side.score for side in result.sides]
        if max(map(abs, scores)) > limits.SCORE:
            raise Invalid(f"{label % number}: " + _("a score is at most %d.") % limits.SCORE)
        forfeits = [index for index, side in enumerate(result.sides) if side.forfeited]
        sides = tuple(tuple(map(Who, side.players)) for side in result.sides)
        figures = Figures(scores, [], [], forfeits, "")
        rows.append(Row(label % number, sides, figures, game, result.day, result.round))
    return rows


def from_records(text: str) -> list[Row]:
    return [_from_record(record) for record in records.read(text)]


def _from_record(record: Record) -> Row:
    rules = record.match.rules
    result = Result(record=write_record(record))
    records.fill(result, [record], [range(len(rules.sides))])
    round_name = record.headers.get("Round", "")
    return Row(
        place=_("Line %d") % record.line,
        sides=tuple(
            tuple(map(Who, dict.fromkeys(record.players[seat] for seat in side)))
            for side in rules.sides
        ),
        figures=Figures(*(getattr(result, name) for name in Figures._fields)),
        game=rules.game,
        day=_day(record),
        round=int(round_name) if round_name.isdecimal() and len(round_name) < 6 else None,
        rules=dict(rules.options()),
    )


def _day(record: Record) -> date | None:
    """A record's date is free text, and stays in it. Only a date that cannot mislead is used."""
    try:
        day = date.fromisoformat(record.headers.get("Date", "")[:10])
    except ValueError:
        return None
    return day if 1900 <= day.year < 3000 else None
