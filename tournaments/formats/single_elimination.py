"""A knockout, with standard seeding and an optional match for third place."""

from tournaments.formats.bracket import knockout, seeded
from tournaments.formats.pairings import Event, Feed, Format, Pairing, Side


def pair(event: Event) -> list[Pairing]:
    return [] if event.fixtures else draw(event, seeded(event.playing))


def draw(event: Event, slots: list[Side]) -> list[Pairing]:
    """The whole bracket, after any rounds that the event has had."""
    entrants = sum(map(bool, slots))
    if entrants < 2:
        return []
    rounds = knockout(slots, "knockout", event.last_round + 1)
    pairings = [pairing for round_ in rounds for pairing in round_]
    if event.options.third_place and entrants > 3:
        losers = tuple(Feed("loser", semi_final.key) for semi_final in rounds[-2])
        pairings.append(Pairing(pairings[-1].round, ((), ()), "third-place", "T", losers))
    return pairings


def places(event: Event) -> dict[int, int]:
    """The further an entrant has got, the lower the number."""
    reached: dict[int, int] = {}
    for fixture in (fixture for fixture in event.fixtures if fixture.pairing.key):
        pairing = fixture.pairing
        step = 4 * pairing.round - (2 if pairing.stage == "third-place" else 0)
        for index, side in enumerate(pairing.sides):
            reached.update(dict.fromkeys(side, -step - (index == fixture.winner)))
    return reached


FORMAT = Format(pair, lambda entrants, _: entrants, ("third_place",), places)
