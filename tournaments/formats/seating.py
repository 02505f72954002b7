"""Who has sat with whom in a rotating format, and what it costs to seat them together again."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations, product

from tournaments.formats.matching import MEETING, Past, Round, best_round
from tournaments.formats.pairings import Event, Pairing, SideIds
from tournaments.formats.whist import Foursome

# A repeated opponent outweighs all the club-mates that one change of seats could bring together.
REPEAT = 16


class Seating:
    def __init__(self, event: Event) -> None:
        self.lots = event.lots()
        self.partners = Past()
        self.opposed: defaultdict[int, Counter[int]] = defaultdict(Counter)
        # The id stands in for a missing club, so that such players are not club-mates.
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

    def oppose(self, sides: Sequence[SideIds], times: int = 1) -> None:
        for ours, theirs in combinations(sides, 2):
            for one, other in product(ours, theirs):
                self.opposed[one][other] += times
                self.opposed[other][one] += times

    def sit(self, table: Foursome, times: int = 1) -> None:
        """Count a table's partners and opponents, or with −1 take them back."""
        self.oppose(table, times)
        for pair in table:
            self.partners.meet(*pair, times * MEETING)

    def as_partners(self, one: int, other: int) -> int:
        return 3 if self.club[one] == self.club[other] else 0

    def as_opponents(self, ours: Iterable[int], theirs: Sequence[int], counted: int = 0) -> int:
        """Return the cost of their meeting. `counted` is 1 if `opposed` already includes it."""
        cost = 0
        for one in ours:
            opposed, club = self.opposed[one], self.club[one]
            for other in theirs:
                cost += REPEAT * (opposed.get(other, 0) - counted) ** 2
                if club == self.club[other]:
                    cost += 1
        return cost

    def is_ideal(self, table: Foursome) -> bool:
        """Say whether a table, already counted, has only new opponents, and no club-mates."""
        has_club_mates = any(self.as_partners(*pair) for pair in table)
        return not has_club_mates and not self.as_opponents(*table, counted=1)

    def repeats(self) -> tuple[int, int]:
        """Measure how often partners and opponents have been repeated. Lower is better."""
        partners, opponents = (
            sum(times**2 for others in met.values() for times in others.values())
            for met in (self.partners.met, self.opposed)
        )
        return partners, opponents

    def clubs_apart(self, players: Sequence[int], tables: int) -> list[int]:
        """Order the players table by table, with each club spread over the tables."""
        members = Counter(self.club[player] for player in players)
        if len(members) == len(players):
            return list(players)
        rank = {club: index for index, (club, _) in enumerate(members.most_common())}
        dealt = sorted(players, key=lambda player: rank[self.club[player]])
        return [player for table in range(tables) for player in dealt[table::tables]]

    def tables(self, round_: Round, place: dict[int, int] | None = None) -> list[Foursome]:
        """Match the pairs to each other: near in `place` if given, then least often opposed."""
        pairs = round_.pairs
        height = [place[a] + place[b] if place else 0 for a, b in pairs]

        def cost(a: int, b: int) -> int:
            return 1_000_000 * (height[a] - height[b]) ** 2 + self.as_opponents(pairs[a], pairs[b])

        order = sorted(range(len(pairs)), key=height.__getitem__)
        matched = best_round(order, 0, Past(), cost, self.lots).pairs
        return [(pairs[a], pairs[b]) for a, b in matched]

    def pairings(
        self, number: int, tables: list[Foursome], players: Sequence[int]
    ) -> list[Pairing]:
        """Pair these tables, rest the other players, and count the round in `partners`."""
        pairings = []
        for table in tables:
            repeats = any(self.partners.have_met(*pair) for pair in table)
            pairings.append(Pairing(number, table, flaw="repeated-partner" if repeats else ""))
        pairs = [pair for table in tables for pair in table]
        resting = sorted(set(players).difference(*pairs))
        self.partners.add(Round(pairs, resting))
        return pairings + [Pairing(number, ((player,),)) for player in resting]
