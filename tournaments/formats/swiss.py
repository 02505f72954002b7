"""Entrants with similar scores meet, round by round. With `qualifiers`, a knockout follows."""

from collections import Counter

from analytics.translation import _
from tournaments.formats import groups, single_elimination
from tournaments.formats.matching import MEETING, Past, farsighted_round
from tournaments.formats.options import Options, gettext_noop
from tournaments.formats.pairings import Event, Flaw, Format, Pairing, too_few_entrants


def pair(event: Event) -> list[Pairing]:
    if event.has_bracket:
        return []
    if (left := rounds(event) - event.last_round) > 0:
        return next_round(event, later=left - 1)
    if event.options.qualifiers and all(fixture.is_over for fixture in event.fixtures):
        return single_elimination.draw(event, groups.knockout_slots(event))
    return []


def places(event: Event) -> dict[int, int]:
    """Rank the qualifiers by the knockout, and the others as the Swiss rounds left them."""
    return {**event.ranks(), **single_elimination.places(event)} if event.has_bracket else {}


def start_error(event: Event) -> str:
    count = len(event.playing)
    if (error := too_few_entrants(event)) or event.options.qualifiers is None:
        return error
    if 2 <= event.options.qualifiers <= count:
        return ""
    return _("From 2 to {count} can go on to the knockout.", count=count)


def rounds(event: Event) -> int:
    if event.fixtures and len(event.playing) < 2:
        return event.last_round
    return _rounds(event.starters, event.options)


def next_round(event: Event, later: int) -> list[Pairing]:
    """Pair one round so that `later` more can follow without a rematch."""
    points = event.pairing_order()
    order = list(points) if event.fixtures else _top_half_against_bottom(event.playing)
    place = {entrant: index for index, entrant in enumerate(order)}
    past, lead = _history(event)
    span = max(points.values()) - min(points.values()) or 1

    def cost(one: int, other: int) -> int:
        gap = round(1_000 * (points[one] - points[other]) / span)
        both_due_the_same_side = max(0, lead[one] * lead[other])
        return 100_000 * gap**2 + 50 * both_due_the_same_side + abs(place[one] - place[other])

    number, lots = event.last_round + 1, event.lots()
    round_ = farsighted_round(order, len(order) % 2, past, cost, lots, later)
    pairings = []
    for meeting in round_.pairs:
        first, second = sorted(lots.sample(meeting, 2), key=lead.__getitem__)
        flaw: Flaw = "rematch" if past.have_met(first, second) else ""
        pairings.append(Pairing(number, ((first,), (second,)), flaw=flaw))
    return pairings + [
        Pairing(number, ((entrant,),), flaw="second-bye" if past.rests[entrant] else "")
        for entrant in round_.resting
    ]


def _top_half_against_bottom(seeds: list[int]) -> list[int]:
    half = len(seeds) // 2
    meetings = zip(seeds[:half], seeds[half : 2 * half], strict=True)
    return [seed for meeting in meetings for seed in meeting] + seeds[2 * half :]


def _history(event: Event) -> tuple[Past, Counter[int]]:
    """Return past meetings, and how often each entrant was the first side, less the second."""
    past, lead = Past(), Counter[int]()
    for fixture in event.fixtures:
        match [entrant for side in fixture.pairing.sides for entrant in side]:
            case [alone]:
                past.rests[alone] += 1
            case [first, second]:
                past.meet(first, second, MEETING if fixture.was_played else 1)
                if fixture.was_played:
                    lead.update({first: 1, second: -1})
    return past, lead


def _size(entrants: int, options: Options) -> int:
    return (entrants + 1) // 2 * _rounds(entrants, options) + (options.qualifiers or 0)


def _rounds(entrants: int, options: Options) -> int:
    """Default to enough rounds to leave one entrant unbeaten, and at least three if possible."""
    all_play_all = entrants - 1 + entrants % 2
    return options.rounds or min(all_play_all, max(3, (entrants - 1).bit_length()))


SWISS = Format(
    name="swiss",
    title=gettext_noop("Swiss"),
    options=("rounds", "qualifiers"),
    pair=pair,
    size=_size,
    start_error=start_error,
    rounds=rounds,
    places=places,
    ends_in_bracket=lambda options: options.qualifiers is not None,
)
