"""A knockout, with standard seeding and an optional match for third place."""

from tournaments.formats.bracket import seeded
from tournaments.formats.pairings import Event, Feed, Format, Pairing


def pair(event: Event) -> list[Pairing]:
    if event.fixtures:
        return []
    slots = seeded(event.playing)
    latest = [
        Pairing(1, sides, "knockout", f"W1.{place}", (None, None))
        for place, sides in enumerate(zip(slots[::2], slots[1::2], strict=True), 1)
    ]
    pairings = list(latest)
    while len(latest) > 1:
        number = latest[0].round + 1
        winners = [Feed("winner", pairing.key) for pairing in latest]
        losers = tuple(Feed("loser", pairing.key) for pairing in latest)
        latest = [
            Pairing(number, ((), ()), "knockout", f"W{number}.{place}", feeds)
            for place, feeds in enumerate(zip(winners[::2], winners[1::2], strict=True), 1)
        ]
        pairings += latest
        if len(latest) == 1 and event.options.third_place and len(event.playing) > 3:
            pairings.append(Pairing(number, ((), ()), "third-place", "T", losers))
    return pairings


def places(event: Event) -> dict[int, int]:
    """The further an entrant has got, the lower the number."""
    reached: dict[int, int] = {}
    for fixture in event.fixtures:
        pairing = fixture.pairing
        step = 4 * pairing.round - (2 if pairing.stage == "third-place" else 0)
        for index, side in enumerate(pairing.sides):
            reached.update(dict.fromkeys(side, -step - (index == fixture.winner)))
    return reached


FORMAT = Format(pair, lambda entrants, _: entrants, ("third_place",), places)
