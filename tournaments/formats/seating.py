"""Who has sat with whom in a rotating event, and what it costs to seat them together again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from tournaments.formats.matching import MEETING, Past, Round, best_round
from tournaments.formats.pairings import Event, Pairing, Side
from tournaments.formats.whist import Table

# A repeated opponent outweighs all the club-mates that one change of seats could bring together.
REPEAT = 16


class Seating:
    def __init__(self, event: Event) -> None:
        self.lots = event.lots()
        self.partners = Past()
        self.opposed: defaultdict[int, Counter[int]] = defaultdict(Counter)
        # Whoever has no club is a club of one.
        self.club = {e.id: e.club.strip().casefold() or e.id for e in event.entrants}
        for fixture in event.fixtures:
            sides = [side for side in fixture.pairing.sides if side]
            if len(sides) == 1:
                self.partners.rests.update(sides[0])
                continue
            for side in sides:
                for pair in combinations(side, 2):
                    self.partners.meet(*pair, MEETING if fixture.was_played else 1)
            if fixture.was_played:
                self.oppose(sides)

    def oppose(self, sides: Sequence[Side], times: int = 1) -> None:
        for ours, theirs in combinations(sides, 2):
            for one, other in product(ours, theirs):
                self.opposed[one][other] += times
                self.opposed[other][one] += times

    def sit(self, table: Table, times: int = 1) -> None:
        """Count a table's partners and opponents, or with −1 take them back."""
        self.oppose(table, times)
        for pair in table:
            self.partners.meet(*pair, times * MEETING)

    def as_partners(self, one: int, other: int) -> int:
        return 3 * (self.club[one] == self.club[other])

    def as_opponents(self, ours: Iterable[int], theirs: Sequence[int], counted: int = 0) -> int:
        """Each repeat costs more than the last. `counted` is 1 if this meeting is in the past."""
        cost = 0
        for one in ours:
            opposed, club = self.opposed[one], self.club[one]
            for other in theirs:
                cost += REPEAT * (opposed.get(other, 0) - counted) ** 2 + (club == self.club[other])
        return cost

    def is_ideal(self, table: Table) -> bool:
        """Whether a table that has been counted has only new opponents, and no club-mates."""
        return not self.as_opponents(*table, counted=1) and not any(
            self.as_partners(*p) for p in table
        )

    def repeats(self) -> tuple[int, int]:
        """How unevenly partners, and opponents, have been shared out. Lower is better."""
        partners, opponents = (
            sum(times**2 for others in met.values() for times in others.values())
            for met in (self.partners.met, self.opposed)
        )
        return partners, opponents

    def clubs_apart(self, players: Sequence[int], tables: int) -> list[int]:
        """The players, table by table, with each club dealt around the room."""
        members = Counter(self.club[player] for player in players)
        if len(members) == len(players):
            return list(players)
        rank = {club: index for index, (club, _) in enumerate(members.most_common())}
        dealt = sorted(players, key=lambda player: rank[self.club[player]])
        return [player for table in range(tables) for player in dealt[table::tables]]

    def tables(self, round_: Round, place: dict[int, int] | None = None) -> list[Table]:
        """Match the pairs to each other: near in `place` if given, then least often opposed."""
        pairs = round_.pairs
        height = [place[a] + place[b] if place else 0 for a, b in pairs]

        def cost(a: int, b: int) -> int:
            return 1_000_000 * (height[a] - height[b]) ** 2 + self.as_opponents(pairs[a], pairs[b])

        order = sorted(range(len(pairs)), key=height.__getitem__)
        return [
            (pairs[a], pairs[b]) for a, b in best_round(order, 0, Past(), cost, self.lots).pairs
        ]

    def pairings(self, number: int, tables: list[Table], players: Sequence[int]) -> list[Pairing]:
        """A round of two against two, in which the other players rest. It is added to the past."""
        pairings = []
        for table in tables:
            repeats = any(self.partners.have_met(*pair) for pair in table)
            pairings.append(Pairing(number, table, flaw="repeated-partner" if repeats else ""))
        pairs = [pair for table in tables for pair in table]
        resting = sorted(set(players).difference(*pairs))
        self.partners.add(Round(pairs, resting))
        return pairings + [Pairing(number, ((player,),)) for player in resting]
