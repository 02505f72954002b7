"""What brackets share: seeding, and how entrants move from match to match."""

from collections.abc import Iterable, Mapping

from tournaments.formats.pairings import Feed, Fixture, Pairing, SideIds


def seeded(entrants: list[int]) -> list[SideIds]:
    """Return the first round's slots, top to bottom. The best seeds meet last and get the byes."""
    order = [0]
    while len(order) < len(entrants):
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return [(entrants[seed],) if seed < len(entrants) else () for seed in order]


def knockout(slots: list[SideIds], stage: str, first_round: int = 1) -> list[list[Pairing]]:
    """Return the rounds that reduce these slots to one winner."""
    meetings = enumerate(zip(slots[::2], slots[1::2], strict=True), 1)
    rounds = [[Pairing(first_round, two, stage, f"W1.{n}", (None, None)) for n, two in meetings]]
    while len(rounds[-1]) > 1:
        number, prefix = first_round + len(rounds), f"W{len(rounds) + 1}"
        winners = [Feed("winner", pairing.key) for pairing in rounds[-1]]
        fed = enumerate(zip(winners[::2], winners[1::2], strict=True), 1)
        rounds.append([Pairing(number, ((), ()), stage, f"{prefix}.{n}", two) for n, two in fed])
    return rounds


def arrivals(pairing: Pairing, fixtures: Mapping[str, Fixture]) -> tuple[tuple[SideIds, ...], bool]:
    """Return who has reached each side of a match, and whether its feeding matches are over."""
    sides = tuple(
        _arrival(feed, fixtures[feed.key]) if feed else side
        for side, feed in zip(pairing.sides, pairing.feeds, strict=True)
    )
    return sides, all(fixtures[feed.key].is_over for feed in pairing.feeds if feed)


def contests(fixtures: Iterable[Fixture]) -> list[Fixture]:
    """Return the matches that have two sides, or will have. The others are byes."""
    arriving: dict[Feed, bool] = {}
    found = []
    for fixture in fixtures:  # A feed always precedes its match.
        pairing = fixture.pairing
        present = [
            arriving[feed] if feed else bool(side)
            for side, feed in zip(pairing.sides, pairing.feeds, strict=True)
        ]
        has_winner = not fixture.is_over or fixture.winner is not None
        arriving[Feed("winner", pairing.key)] = has_winner and any(present)
        arriving[Feed("loser", pairing.key)] = has_winner and all(present)
        if all(present):
            found.append(fixture)
    return found


def byes(pairings: Iterable[Pairing]) -> set[str]:
    """Return the keys of a new bracket's matches that will never have two sides."""
    drawn = [Fixture(pairing) for pairing in pairings if pairing.key]
    return {each.pairing.key for each in drawn} - {each.pairing.key for each in contests(drawn)}


def shape(slots: list[SideIds]) -> object:
    """Return a value that is equal for two brackets that differ only in top and bottom."""
    half = len(slots) // 2
    return frozenset([shape(slots[:half]), shape(slots[half:])]) if half else slots[0]


def _arrival(feed: Feed, source: Fixture) -> SideIds:
    if source.winner is None:  # Not over, void, or forfeited by both: nobody moves on.
        return ()
    return source.pairing.sides[source.winner if feed.takes == "winner" else 1 - source.winner]
