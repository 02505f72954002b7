"""A knockout, with standard seeding and an optional match for third place."""

from tournaments.formats.bracket import knockout, seeded
from tournaments.formats.options import gettext_noop
from tournaments.formats.pairings import Event, Feed, Format, Pairing, SideIds


def pair(event: Event) -> list[Pairing]:
    return [] if event.fixtures else draw(event, seeded(event.in_draw_order))


def draw(event: Event, slots: list[SideIds]) -> list[Pairing]:
    """Pair the whole bracket, after any rounds already paired."""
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
    """Rank entrants by how far they have got. Lower is better."""
    reached: dict[int, int] = {}
    for fixture in (fixture for fixture in event.fixtures if fixture.pairing.key):
        pairing = fixture.pairing
        step = 4 * pairing.round - (2 if pairing.stage == "third-place" else 0)
        for index, side in enumerate(pairing.sides):
            reached.update(dict.fromkeys(side, -step - 1 if index == fixture.winner else -step))
    return reached


SINGLE_ELIMINATION = Format(
    name="single-elimination",
    title=gettext_noop("Knockout"),
    options=("third_place", "draw"),
    pair=pair,
    size=lambda entrants, options: entrants,
    places=places,
    ends_in_bracket=lambda options: True,
)
