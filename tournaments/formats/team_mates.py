"""Reseating the rounds of a rotating format so that two of a team do not share a table.

While a team has two more players at one table than at another, some swap between those two tables
leaves fewer team-mates together. So each team ends up spread as evenly as the tables allow.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, groupby, product
from typing import NamedTuple

from tournaments.formats.pairings import Event, Flaw, Pairing, SideIds
from tournaments.formats.seating import Seating

Table = tuple[SideIds, ...]


class Faults(NamedTuple):
    """Counts what is wrong with some tables, the worst kind first."""

    team_mates: int = 0
    repeats: int = 0  # Of partners or, where two play alone, of opponents.


def apart(event: Event, pairings: list[Pairing]) -> list[Pairing]:
    """Return the pairings, which come round by round, with team-mates moved apart."""
    if all(entrant.team is None for entrant in event.entrants):
        return pairings
    room, reseated = _Room(event), []
    for _number, group in groupby(pairings, lambda pairing: pairing.round):
        of_round = list(group)
        matches = [each for each in of_round if len(each.sides) > 1]
        tables = room.repaired([each.sides for each in matches])
        for match, table in zip(matches, tables, strict=True):
            reseated.append(replace(match, sides=table, flaw=room.flaw(table)))
            room.sit(table)
        reseated += [each for each in of_round if len(each.sides) == 1]
    return reseated


class _Room:
    def __init__(self, event: Event) -> None:
        self._seating = Seating(event)
        self._team = {each.id: each.team for each in event.entrants if each.team is not None}

    def sit(self, table: Table) -> None:
        self._seating.oppose(table)
        for side in table:
            for pair in combinations(side, 2):
                self._seating.partners.meet(*pair)

    def flaw(self, table: Table) -> Flaw:
        faults = self._faults(table)
        if faults.team_mates:
            return "team-mates"
        if faults.repeats:
            return "repeated-partner" if len(table[0]) == 2 else "rematch"
        return ""

    def repaired(self, tables: list[Table]) -> list[Table]:
        has_changed = True
        while has_changed:
            has_changed = False
            for here in range(len(tables)):
                while any(self._faults(tables[here])) and self._improve(tables, here):
                    has_changed = True
        return tables

    def _improve(self, tables: list[Table], here: int) -> bool:
        """Make the nearest swap that helps and repeats no partner, or else any that helps."""
        best: tuple[tuple[int, ...], dict[int, Table]] | None = None
        for there in sorted(range(len(tables)), key=lambda index: abs(index - here)):
            before = self._faults(*(tables[index] for index in {here, there}))
            for swapped in _swaps(tables, here, there):
                if (after := self._faults(*swapped.values())) < before:
                    harm = (
                        max(after.repeats - before.repeats, 0),
                        abs(there - here),
                        after.team_mates - before.team_mates,
                        sum(map(self._lesser_cost, swapped.values())),
                    )
                    if best is None or harm < best[0]:
                        best = harm, swapped
            if best and not best[0][0]:
                break
        for index, table in best[1].items() if best else ():
            tables[index] = table
        return best is not None

    def _faults(self, *tables: Table) -> Faults:
        team_mates = repeats = 0
        for table in tables:
            teams = [self._team[each] for each in _players(table) if each in self._team]
            team_mates += sum(one == other for one, other in combinations(teams, 2))
            if len(table[0]) == 2:
                repeats += sum(self._seating.partners.have_met(*side) for side in table)
            elif len(table) == 2:
                repeats += bool(self._seating.opposed[table[0][0]][table[1][0]])
        return Faults(team_mates, repeats)

    def _lesser_cost(self, table: Table) -> int:
        """Weigh repeated opponents and club-mates, which choose between equally good swaps."""
        partners = sum(self._seating.as_partners(*side) for side in table if len(side) == 2)
        return partners + sum(self._seating.as_opponents(*two) for two in combinations(table, 2))


def _swaps(tables: Sequence[Table], here: int, there: int) -> Iterator[dict[int, Table]]:
    """Yield the two tables, by their index, after each exchange of two of their players."""
    for one, other in product(_players(tables[here]), _players(tables[there])):
        exchange = {one: other, other: one}
        yield {
            index: tuple(tuple(exchange.get(each, each) for each in side) for side in tables[index])
            for index in (here, there)
        }


def _players(table: Table) -> list[int]:
    return [player for side in table for player in side]
