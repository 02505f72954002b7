"""Runs a format as the site does, with results by lot and no database."""

from collections import Counter
from dataclasses import replace
from itertools import product
from random import Random

from tournaments.formats import FORMATS, bracket
from tournaments.formats.options import Options
from tournaments.formats.pairings import EntrantInfo, Event, Fixture


class Run:
    """Entrants are numbered from 1, in seed order."""

    def __init__(self, name, entrants, seed=0, teams=False, clubs=None, **options):
        self.format, self.dice = FORMATS[name], Random(f"{name} {entrants} {seed}")
        self.entrants = [EntrantInfo(n, clubs(n) if clubs else "") for n in range(1, entrants + 1)]
        self.options, self.teams, self.seed = Options(**options), teams, str(seed)
        self.fixtures, self.forfeits = [], 0.0
        if error := self.format.start_error(self.event):
            raise ValueError(error)

    @property
    def event(self):
        fixtures = tuple(self.fixtures)
        return Event(self.entrants[:], self.options, fixtures, self.seed, self.teams, self.table)

    @property
    def pairings(self):
        return [fixture.pairing for fixture in self.fixtures]

    @property
    def matches(self):
        return [p for p in self.pairings if len(p.sides) > 1 and all(p.sides)]

    def table(self, stage=""):
        points = {entrant.id: 0 for entrant in self.entrants}
        for fixture in self.fixtures:
            if fixture.winner is not None and stage in ("", fixture.pairing.stage):
                for entrant in fixture.pairing.sides[fixture.winner]:
                    points[entrant] += 2
        return sorted(points.items(), key=lambda row: -row[1])

    def pair(self):
        pairings = self.format.pair(self.event)
        self.fixtures += map(Fixture, pairings)
        return pairings

    def play_round(self, choose=None):
        """`choose` takes the sides and gives the winner's index, or None if all forfeit."""
        number = min(f.pairing.round for f in self.fixtures if not f.is_over)
        keyed = {fixture.pairing.key: fixture for fixture in self.fixtures}
        gone = {entrant.id for entrant in self.entrants if entrant.has_withdrawn}
        for index, fixture in enumerate(self.fixtures):
            pairing = fixture.pairing
            if pairing.round != number:
                continue
            if pairing.key:
                sides, is_complete = bracket.arrivals(pairing, keyed)
                assert is_complete
                pairing = replace(pairing, sides=sides)
            present = [
                place
                for place, side in enumerate(pairing.sides)
                if side and gone.isdisjoint(side) and self.dice.random() >= self.forfeits
            ]
            winner = self.dice.choice(present) if present else None
            if choose and len(present) > 1:
                winner = choose(pairing.sides)
            self.fixtures[index] = Fixture(pairing, True, winner, len(present) > 1)

    def step(self, choose=None):
        """Play the next round, pairing it if need be. False at the end."""
        if all(fixture.is_over for fixture in self.fixtures) and not self.pair():
            return False
        self.play_round(choose)
        return True

    def finish(self, choose=None):
        for _ in range(500):
            if not self.step(choose):
                return self
        raise AssertionError("The tournament does not end.")

    def withdraw(self, entrant):
        self.entrants[entrant - 1] = replace(self.entrants[entrant - 1], has_withdrawn=True)
        self.drop_waiting()

    def enter_late(self):
        self.entrants.append(EntrantInfo(len(self.entrants) + 1))
        self.drop_waiting()

    def drop_waiting(self):
        if self.format.by_round:
            self.fixtures = [fixture for fixture in self.fixtures if fixture.is_over]


def partners(pairings):
    return Counter(frozenset(side) for p in pairings for side in p.sides if len(side) == 2)


def opponents(pairings):
    return Counter(
        frozenset(meeting)
        for pairing in pairings
        for index, ours in enumerate(pairing.sides)
        for theirs in pairing.sides[:index]
        for meeting in product(ours, theirs)
    )


def rests(pairings):
    return Counter(pairing.sides[0][0] for pairing in pairings if len(pairing.sides) == 1)
