"""Defines Doublesix's export, which holds everything that standings are made from.

Every row stands alone, so that a spreadsheet may sort, filter and save them again.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from decimal import Decimal
from enum import StrEnum
from functools import cache
from string import ascii_lowercase
from typing import Any, NamedTuple

from analytics.results import Wins
from analytics.scoring import Scoring

VERSION = 2  # Version 1 had no `TEAM_COLUMNS`, and is still read.
VERSION_HEADING = "doublesix_version"
WINS_HEADING = "winning_score"  # Only in an export with a match that the lowest score wins.
TEAM_COLUMNS = ("due", "venue", "fixture", "leg", "details")
SANCTIONED = "sanctioned"  # The details of a match whose `fixture` ties sanctions to it.

KEEPS_RESULTS = "keeps_results"  # The details of a substitution, where the pair keeps one row.


class LineKind(StrEnum):
    MATCH = "match"
    BYE = "bye"
    PENALTY = "penalty"
    SANCTION = "sanction"  # Only in a file. In an `Export`, it is part of its match's line.
    SUBSTITUTION = "substitution"  # A pair before and after. `leg` puts the changes in order.
    ENTRANT = "entrant"  # Who is in a tournament's table without having played.
    # The rest are of a tournament of teams: see `team_rows.py`.
    TOURNAMENT = "tournament"
    TEAM = "team"
    SQUAD = "squad"
    FIXTURE = "fixture"  # One that has no result.
    LEG = "leg"


TEAM_KINDS = (LineKind.TOURNAMENT, LineKind.TEAM, LineKind.SQUAD, LineKind.FIXTURE, LineKind.LEG)


class Person(NamedTuple):
    """Identifies a player. `id` is from the exporting site, and tells namesakes in a file apart."""

    name: str
    id: int | None = None
    club: str = ""
    number: str = ""
    sex: str = ""
    born: int | None = None


class ExportSanction(NamedTuple):
    """Holds one sanction. `card` is the card that it came to."""

    player: Person
    points: int
    card_given: str
    is_absence: bool
    card: str
    counts_for_pair: bool
    reason: str

    @property
    def details(self) -> str:
        words = (
            "absent" if self.is_absence else self.card_given,
            f"came_to={self.card}" if self.card else "",
            "pair" if self.counts_for_pair else "",
        )
        return " ".join(filter(None, words))


@dataclass(frozen=True)
class ExportEvent:
    """Identifies a tournament. `scoring` holds the fields of `Scoring` that were chosen."""

    name: str
    season: str = ""
    scoring: Mapping[str, Any] = field(default_factory=dict, hash=False)
    id: int | None = None
    held_on: date | None = field(default=None, compare=False)  # A typed row may leave it out.


@dataclass(frozen=True, slots=True)
class ExportLine:
    kind: LineKind
    event: ExportEvent
    sides: tuple[tuple[Person, ...], ...]
    game: str = ""
    day: date | None = None
    round: int | None = None
    target: int | None = None
    scores: Sequence[int] = ()
    games: Sequence[Sequence[int]] = ()
    forfeits: Sequence[int] = ()
    penalty: Decimal | None = None
    reason: str = ""
    row: int = 0  # Where it stands, in a file that was read.
    # The rest are of a tournament of teams.
    due: date | None = None
    venue: str = ""
    fixture: int | None = None  # What ties legs, or sanctions, to their match.
    leg: int | None = None
    details: str = ""
    wins: Wins | None = None  # Of a match or a bye between people. None if the row does not say.
    depth: int | None = None  # In a knockout: see `analytics/knockouts.py`.
    sanctions: tuple[ExportSanction, ...] = ()

    @property
    def in_turn(self) -> tuple[bool, int, int]:
        """Return what orders substitutions, however the rows were sorted. Typed ones come last."""
        return self.leg is None, self.leg or 0, self.round or 0


@dataclass(frozen=True)
class Export:
    """Holds a whole export. `scoring` is that of the league or tournament that was exported."""

    lines: list[ExportLine]
    scoring: Mapping[str, Any]
    ranks_by_depth: bool = False  # The exported table is a knockout's.


def export_table(export: Export) -> tuple[list[str], Iterator[list[object]]]:
    """Return headings and rows, with as many sides and seats as the largest match needs."""
    shapes = {tuple(map(len, line.sides)) for line in export.lines}
    letters = ascii_lowercase[: max([2, *map(len, shapes)])]
    per_side = max([1, *map(max, shapes)])
    seats = [f"{letter}{seat + 1}" for letter in letters for seat in range(per_side)]
    has_lowest = any(line.wins is Wins.LOWEST for line in export.lines)
    has_depths = any(line.depth is not None for line in export.lines)
    has_held_on = any(line.event.held_on for line in export.lines)
    seated = {side for line in export.lines for side in line.sides}
    details = ["id", "club", "number"]
    if any(person.sex or person.born for side in seated for person in side):
        details += ["sex", "born"]
    ranked_by = "depth" if export.ranks_by_depth else ""
    headings = [
        *("tournament", "date", "round", "kind", *seats),
        *(f"score_{letter}" for letter in letters),
        *("games", "forfeit", "penalty", "reason", "target", "game", "season", *TEAM_COLUMNS),
        *([WINS_HEADING] if has_lowest else []),
        *(["depth", "ranked_by"] if has_depths else []),
        *(["held_on"] if has_held_on else []),
        *(f"{seat}_{detail}" for seat in seats for detail in details),
        *("tournament_id", "tournament_scoring", "scoring", "month", VERSION_HEADING),
    ]
    scoring, nobody = _scoring_text(export.scoring), Person("")
    scoring_of = cache(lambda event: _scoring_text(event.scoring))

    def cells(line: ExportLine) -> list[object]:
        day = line.day or line.due
        sides = [*line.sides, *[()] * (len(letters) - len(line.sides))]
        people = [each for side in sides for each in side + (nobody,) * (per_side - len(side))]
        return [
            *(line.event.name, line.day, line.round, line.kind.value),
            *(person.name for person in people),
            *line.scores,
            *[None] * (len(letters) - len(line.scores)),
            # In brackets, which no spreadsheet takes for a date or a number.
            " ".join(f"[{' '.join(map(str, game))}]" for game in line.games),
            " ".join(letters[side] for side in line.forfeits),
            *(line.penalty, line.reason, line.target, line.game, line.event.season),
            *(getattr(line, name) for name in TEAM_COLUMNS),
            *([str(line.wins or "")] if has_lowest else []),
            *([line.depth, ranked_by] if has_depths else []),
            *([line.event.held_on] if has_held_on else []),
            *(detail for person in people for detail in person[1 : 1 + len(details)]),
            *(line.event.id, scoring_of(line.event), scoring),
            # The month settles a date that a spreadsheet has rewritten as 3/4/2026.
            *(day and day.month, VERSION),
        ]

    return headings, map(cells, _with_sanction_rows(export.lines))


def _with_sanction_rows(lines: list[ExportLine]) -> Iterator[ExportLine]:
    for line in lines:
        yield replace(line, details=SANCTIONED) if line.sanctions else line
        for each in line.sanctions:
            yield ExportLine(
                LineKind.SANCTION,
                line.event,
                ((each.player,),),
                day=line.day,
                round=line.round,
                penalty=Decimal(each.points) if each.points else None,
                reason=each.reason,
                fixture=line.fixture,
                details=each.details,
            )


def read_scoring(text: str) -> dict[str, Any]:
    """Parse text like `points=3,1,0 order=points,wins bye_score=50`, or raise ValueError."""
    chosen: dict[str, Any] = {}
    for part in text.split():
        name, _, value = part.partition("=")
        if name == "order":
            chosen[name] = value.split(",")
        elif name == "points":
            numbers = map(float, value.split(","))
            chosen[name] = [int(each) if each.is_integer() else each for each in numbers]
        elif name in ("target", "bye_score", "forfeit_score") and len(value) < 8:
            chosen[name] = int(value)
        elif part == "full_bye":
            chosen[name] = True
        else:
            raise ValueError(part)
    Scoring(**chosen)
    return chosen


def _scoring_text(chosen: Mapping[str, Any]) -> str:
    return " ".join(
        name
        if value is True
        else f"{name}={value if isinstance(value, int) else ','.join(map(str, value))}"
        for name, value in sorted(chosen.items())
        if value is not None and value is not False
    )
