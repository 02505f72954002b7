"""Two losses put an entrant out: a winners' bracket, a losers' bracket and a final."""

from itertools import count

from tournaments.formats.bracket import knockout, seeded
from tournaments.formats.options import gettext_noop
from tournaments.formats.pairings import Event, Feed, Format, Pairing


def pair(event: Event) -> list[Pairing]:
    if event.fixtures:
        return _replay(event)
    winners = knockout(seeded(event.in_draw_order), "winners")
    pairings = [pairing for round_ in winners for pairing in round_]
    round_of = {pairing.key: pairing.round for pairing in pairings}
    steps = count(1)

    def play(firsts: list[Feed], seconds: list[Feed]) -> list[Feed]:
        """Add a round to the losers' bracket, and return its winners."""
        step, survivors = next(steps), []
        for place, feeds in enumerate(zip(firsts, seconds, strict=True), 1):
            key = f"L{step}.{place}"
            round_of[key] = 1 + max(round_of[feed.key] for feed in feeds)
            pairings.append(Pairing(round_of[key], ((), ()), "losers", key, feeds))
            survivors.append(Feed("winner", key))
        return survivors

    alive, *drops = ([Feed("loser", pairing.key) for pairing in round_] for round_ in winners)
    for turn, dropped in enumerate(drops):
        alive = play(_crossed(dropped, turn), play(alive[::2], alive[1::2]))
    finalists = (Feed("winner", winners[-1][0].key), alive[0])
    pairings.append(Pairing(pairings[-1].round + 1, ((), ()), "final", "F1", finalists))
    return sorted(pairings, key=lambda pairing: pairing.round)


def _crossed(dropped: list[Feed], turn: int) -> list[Feed]:
    """Reorder a round's losers, to keep them away from the entrants they have beaten."""
    if turn % 4 in (0, 1):
        dropped = dropped[::-1]
    half = len(dropped) // 2 if turn % 4 in (1, 2) else 0
    return dropped[half:] + dropped[:half]


def _replay(event: Event) -> list[Pairing]:
    """Pair the final again if the unbeaten finalist lost it."""
    match [fixture for fixture in event.fixtures if fixture.pairing.stage == "final"]:
        case [final] if final.winner == 1 and all(final.pairing.sides):
            sides = final.pairing.sides
            return [Pairing(final.pairing.round + 1, sides, "final", "F2", (None, None))]
    return []


def places(event: Event) -> dict[int, int]:
    """Rank entrants by the round in which they went out, or still could. Lower is better."""
    second_chance = {
        feed.key: fixture.pairing.round
        for fixture in event.fixtures
        for feed in fixture.pairing.feeds
        if feed and feed.takes == "loser"
    }
    reached: dict[int, int] = {}
    for fixture in sorted(event.fixtures, key=lambda fixture: fixture.pairing.round):
        step = 2 * second_chance.get(fixture.pairing.key, fixture.pairing.round)
        for index, side in enumerate(fixture.pairing.sides):
            reached.update(dict.fromkeys(side, -step - 1 if index == fixture.winner else -step))
    return reached


DOUBLE_ELIMINATION = Format(
    name="double-elimination",
    title=gettext_noop("Double elimination"),
    options=("draw",),
    pair=pair,
    size=lambda entrants, options: 2 * entrants - 1,
    places=places,
    ends_in_bracket=lambda options: True,
)
