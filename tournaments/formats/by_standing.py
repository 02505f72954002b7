"""One round of rotating partners, seated by the standings."""

from itertools import accumulate

from tournaments.formats.matching import due_to_rest, farsighted_round
from tournaments.formats.pairings import Event, Pairing
from tournaments.formats.seating import Seating


def pair(event: Event, later: int) -> list[Pairing]:
    """Seat fours in standings order, 1st and 3rd against 2nd and 4th, unless partners repeat."""
    seating, order = Seating(event), list(event.pairing_order())
    due = due_to_rest(order, len(order) % 4, seating.partners)
    seated = [player for player in order if player not in due]
    if not event.fixtures:
        seated = seating.clubs_apart(seated, len(seated) // 4)
        order = seated + due[::-1]
    # A player who is due to rest may be needed after all, and takes the next player's place.
    place = dict(zip(order, accumulate((p not in due for p in order), initial=0), strict=False))

    def cost(one: int, other: int) -> int:
        a, b = place[one], place[other]
        mates = seating.as_partners(one, other)
        if a // 4 != b // 4 or one in due or other in due:
            return 1_000_000 * (4 + (a - b) ** 2) + mates
        if abs(a - b) == 2:
            return 0
        others = [p for p in seated[a - a % 4 :][:4] if p not in (one, other)]
        is_lopsided = a // 2 == b // 2  # First and second against third and fourth.
        repeats = seating.as_opponents((one, other), others) + mates
        return 1_000_000 + 2 * repeats + (1 if is_lopsided else 0)

    round_ = farsighted_round(order, len(due), seating.partners, cost, seating.lots, later)
    tables = seating.tables(round_, place)
    return seating.pairings(event.last_round + 1, tables, order)
