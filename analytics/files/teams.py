"""Defines a tournament of teams as an export holds it. What has no column is JSON in `details`."""

import datetime as dates
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from functools import cache
from typing import Any, Literal, NamedTuple, TypeVar

from analytics import outcomes
from analytics.cards import Card, PlayedLeg
from analytics.files.export import ExportEvent, ExportLine, LineKind, Person
from analytics.knockouts import Meeting, depths_reached
from analytics.results import MatchResult, Wins

Details = TypeVar("Details")


@dataclass(frozen=True)
class Setup:
    """Holds the details of a tournament. `wins` is of its fixtures, and a leg may differ."""

    format: str
    card: Card
    rules: dict[str, str | int | bool | None] = field(default_factory=dict)
    options: dict[str, str | int | bool | None] = field(default_factory=dict)
    division: int | None = None
    starts: date | None = None
    every_days: int = 7
    breaks: tuple[date, ...] = ()
    time: dates.time | None = None
    swap: int | None = None  # Of its season.
    wins: Wins = Wins.HIGHEST
    lowest_wins_legs: tuple[int, ...] = ()  # Their numbers, from 1.

    def wins_leg(self, number: int | None) -> Wins:
        return Wins.LOWEST if number in self.lowest_wins_legs else Wins.HIGHEST


@dataclass(frozen=True)
class Entry:
    """Holds the details of a team."""

    seed: int | None = None
    has_withdrawn: bool = False
    is_struck_out: bool = False
    name: str = ""  # What it was called that season, if it has another name now.


@dataclass(frozen=True)
class Stay:
    """Holds the details of a player in a squad. `club` is the one that they had there."""

    joined: date | None = None
    left: date | None = None
    club: str = ""


@dataclass(frozen=True)
class Slot:
    """Holds the details of a fixture: its place in the draw, and its status if it has no result."""

    table: int | None = None
    draw: int = 1
    stage: str = ""
    key: str = ""
    feeds: tuple[tuple[Literal["winner", "loser"], str] | None, ...] = ()
    flaw: str = ""
    status: Literal["ready", "waiting", "bye", "void"] = "ready"
    by_withdrawal: bool = False
    time: dates.time | None = None
    is_postponed: bool = False
    decided_for: Literal[0, 1] | None = None  # The side that won a level fixture of a knockout.


class ExportMember(NamedTuple):
    person: Person
    stay: Stay
    row: int


class ExportTeam(NamedTuple):
    person: Person
    venue: str
    entry: Entry
    members: list[ExportMember]
    row: int
    depth: int | None  # In a knockout: see `analytics/knockouts.py`.

    @property
    def squad(self) -> list[Person]:
        """List everyone who has been in the squad, once."""
        return list(dict.fromkeys(each.person for each in self.members))


class ExportFixture(NamedTuple):
    line: ExportLine
    slot: Slot
    legs: list[ExportLine]


@dataclass(frozen=True)
class TeamEvent:
    """Holds a tournament that was read. `row` is where its settings stand."""

    event: ExportEvent
    game: str
    setup: Setup
    row: int
    teams: list[ExportTeam] = field(default_factory=list)
    fixtures: list[ExportFixture] = field(default_factory=list)
    penalties: list[ExportLine] = field(default_factory=list)

    def played_legs(self, legs: list[ExportLine], ids: Mapping[Person, int]) -> list[PlayedLeg]:
        """Return legs as a result stores them. Whoever has no id in `ids` is left out."""
        return [
            PlayedLeg(
                sides=[[ids[each] for each in side if each in ids] for side in leg.sides if side],
                scores=list(leg.scores),
                forfeit=list(leg.forfeits),
                winner=outcomes.winner(leg.scores, [], leg.forfeits, self.setup.wins_leg(leg.leg)),
            )
            for leg in legs
        ]

    def table_results(
        self, keys: Mapping[Person, str], teams: Collection[Person]
    ) -> Iterator[MatchResult]:
        """Yield the results and byes among those teams, with what the card makes them worth."""
        for line, _slot, legs in self.fixtures:
            if line.kind is not LineKind.FIXTURE and all(side[0] in teams for side in line.sides):
                result = _result(line, keys, self.setup.wins, line)
                yield self.setup.card.in_the_table(result, self.played_legs(legs, {}))

    def depths(self, keys: Mapping[Person, str]) -> dict[str, int]:
        """Return how far each team got. It is empty unless the tournament has a bracket."""
        meetings: list[Meeting] = [
            (team.depth, [[keys[team.person]]], None)
            for team in self.teams
            if team.depth is not None
        ]
        for line, slot, _legs in self.fixtures:
            if line.kind is LineKind.MATCH and line.depth is not None:
                winner = outcomes.winner(line.scores, [], line.forfeits, self.setup.wins)
                sides = [[keys[team] for team in side] for side in line.sides]
                meetings.append((line.depth, sides, slot.decided_for if winner is None else winner))
        return depths_reached(meetings)

    def leg_results(self, keys: Mapping[Person, str]) -> Iterator[tuple[int, MatchResult]]:
        """Yield the row and the result of each leg that was played."""
        for line, _slot, legs in self.fixtures:
            for leg in legs:
                if not leg.forfeits:
                    yield leg.row, _result(leg, keys, self.setup.wins_leg(leg.leg), line)


def details_text(details: Setup | Entry | Stay | Slot) -> str:
    return str(_adapter(type(details).__name__).dump_json(details, exclude_defaults=True).decode())


def read_details(kind: type[Details], text: str) -> Details:
    """Parse a cell of details, or raise pydantic's `ValidationError`."""
    details: Details = _adapter(kind.__name__).validate_json(text or "{}")
    return details


@cache
def _adapter(name: str) -> Any:
    from pydantic import TypeAdapter  # Slow to import, and seldom needed.

    return TypeAdapter({kind.__name__: kind for kind in (Setup, Entry, Stay, Slot)}[name])


def _result(
    line: ExportLine, keys: Mapping[Person, str], wins: Wins, fixture: ExportLine
) -> MatchResult:
    players = [tuple(keys[person] for person in side) for side in line.sides]
    sides = outcomes.sides(players, line.scores or [0], [], line.forfeits, wins)
    return MatchResult(sides, fixture.day, fixture.round, line.target, wins)
