"""One round of a rotating event, seated by the standings."""

from itertools import accumulate, pairwise

from tournaments.formats.matching import due_to_rest, farsighted_round
from tournaments.formats.pairings import Event, Pairing
from tournaments.formats.seating import Seating

_SWAPS_PER_PLAYER = 150
_MOST_COMPARISONS = 600_000


def partners(event: Event, later: int) -> list[Pairing]:
    """Fours down the table, first and third against second and fourth, unless partners repeat."""
    seating, order = Seating(event), list(event.table())
    due = due_to_rest(order, len(order) % 4, seating.partners)
    seated = [player for player in order if player not in due]
    if not event.fixtures:
        seated = seating.clubs_apart(seated, len(seated) // 4)
        order = seated + due[::-1]
    # One who is due to rest may be needed after all, and then sits with the next below.
    place = dict(zip(order, accumulate((p not in due for p in order), initial=0), strict=False))

    def cost(one: int, other: int) -> int:
        a, b = place[one], place[other]
        mates = seating.as_partners(one, other)
        if a // 4 != b // 4 or one in due or other in due:
            return 100_000 * (4 + (a - b) ** 2) + mates
        if abs(a - b) == 2:
            return 0
        others = [p for p in seated[a - a % 4 :][:4] if p not in (one, other)]
        is_lopsided = a // 2 == b // 2  # First and second against third and fourth.
        return 100_000 + 2 * (seating.as_opponents((one, other), others) + mates) + is_lopsided

    round_ = farsighted_round(order, len(due), seating.partners, cost, seating.lots, later)
    tables = seating.tables(round_, place)
    return seating.pairings(event.last_round + 1, tables, order)


def singles(event: Event, table_size: int) -> list[Pairing]:
    """Tables down the standings. Players level on points change places to meet new opponents."""
    seating, points = Seating(event), event.table()
    order, lots = list(points), seating.lots
    count = -(-len(order) // table_size)
    if not event.fixtures:
        order = seating.clubs_apart(lots.sample(order, len(order)), count)
    sizes = [len(order[table::count]) for table in range(count)]
    tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
    table_of = {player: table for table in tables for player in table}
    level: dict[float, list[int]] = {}
    for player in order:
        level.setdefault(points[player], []).append(player)

    for _ in range(min(_SWAPS_PER_PLAYER * len(order), _MOST_COMPARISONS // (4 * sizes[0] + 20))):
        one = lots.choice(order)
        other = lots.choice(level[points[one]])
        here, there = table_of[one], table_of[other]
        if here is there:
            continue
        ours, theirs = [p for p in here if p != one], [p for p in there if p != other]
        now = seating.as_opponents([one], ours) + seating.as_opponents([other], theirs)
        if now and seating.as_opponents([one], theirs) + seating.as_opponents([other], ours) <= now:
            here[here.index(one)], there[there.index(other)] = other, one
            table_of[one], table_of[other] = there, here
    return [
        Pairing(event.last_round + 1, tuple((player,) for player in lots.sample(table, len(table))))
        for table in tables
    ]
