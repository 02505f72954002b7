"""Players enter alone and change seats each round: two against two, or each for themselves."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import accumulate, pairwise
from math import ceil

from analytics.translation import _
from tournaments.formats import schedule, swiss, team_mates
from tournaments.formats.matching import due_to_rest, farsighted_round
from tournaments.formats.options import Options, gettext_noop
from tournaments.formats.pairings import Event, Fixture, Format, Pairing, too_few_entrants
from tournaments.formats.seating import Seating

TABLE_SIZE = 4
_FULL_SCHEDULE_UP_TO = 9
_SWEEPS = 100
_SWAPS_A_ROUND = 12_000
_SWAPS_A_SCHEDULE = 150_000


def pair(event: Event) -> list[Pairing]:
    return team_mates.apart(event, _pair_as_individuals(event))


def _pair_as_individuals(event: Event) -> list[Pairing]:
    total = rounds(event)
    left = total - event.last_round
    if left <= 0:
        return []
    if not event.teams:
        return _pair_singles(event, event.options.table_size or TABLE_SIZE, left)
    if _is_scheduled(event):
        return schedule.pair(event, total)
    return _pair_by_standing(event, later=left - 1)


def rounds(event: Event) -> int:
    if len(event.playing) < (4 if event.teams else 2):
        return event.last_round
    return _rounds(event.starters, event.options, event.teams)


def start_error(event: Event) -> str:
    if error := too_few_entrants(event):
        return error
    if event.teams and len(event.playing) < 4:
        return _("Rotating partners needs at least four players.")
    if event.teams and event.options.table_size not in (None, 4):
        return _("Partners play at tables of four.")
    return ""


def tables(event: Event) -> int:
    players, size = len(event.playing), event.options.table_size or TABLE_SIZE
    if event.teams or size == 2:  # Those left over rest.
        return players // size
    return ceil(players / size)


def _is_scheduled(event: Event) -> bool:
    if event.options.pairing:
        return event.options.pairing == "schedule"
    return max(rounds(event), event.last_round) >= event.starters - 1 + event.starters % 2


def _rounds(players: int, options: Options, teams: bool) -> int:
    if options.rounds:
        return options.rounds
    if teams and (options.pairing == "schedule" or players <= _FULL_SCHEDULE_UP_TO):
        return schedule.full_length(players)
    return max(4, (players - 1).bit_length())


def _size(entrants: int, options: Options) -> int:
    tables = ceil(entrants / (options.table_size or TABLE_SIZE))
    return tables * _rounds(entrants, options, teams=True)


def _pair_by_standing(event: Event, later: int) -> list[Pairing]:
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


def _pair_singles(event: Event, table_size: int, left: int) -> list[Pairing]:
    """Seat each player alone: for the next round by the standings, or for all `left` rounds."""
    count = 1
    if event.options.pairing == "schedule":
        event, count = replace(event, standings=lambda stage: ()), left
    pairings: list[Pairing] = []
    if table_size == 2:
        for done in range(count):
            fixtures = [*event.fixtures, *map(Fixture, pairings)]
            pairings += swiss.next_round(replace(event, fixtures=fixtures), left - done - 1)
        return pairings
    seating, points, first = Seating(event), event.points(), event.last_round + 1
    order, lots = list(points), seating.lots
    table_count = ceil(len(order) / table_size)
    sizes = [len(order[table::table_count]) for table in range(table_count)]
    for number in range(first, first + count):
        if number == 1 or count > 1:
            order = seating.clubs_apart(lots.sample(order, len(order)), table_count)
        tables = [order[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]
        _mix(tables, points, seating, min(_SWAPS_A_ROUND, _SWAPS_A_SCHEDULE // count))
        for table in tables:
            sides = tuple((player,) for player in lots.sample(table, len(table)))
            seating.oppose(sides)
            pairings.append(Pairing(number, sides))
    return pairings


def _mix(
    tables: list[list[int]], points: Mapping[int, float], seating: Seating, swaps: int
) -> None:
    """Swap players who are level on points, to find new opponents and separate club-mates."""
    table_of = {player: table for table in tables for player in table}
    level: dict[float, list[int]] = {}
    for player in table_of:
        level.setdefault(points[player], []).append(player)

    def cost(player: int, in_place_of: int) -> int:
        others = [other for other in table_of[in_place_of] if other != in_place_of]
        return seating.as_opponents([player], others)

    for _sweep in range(_SWEEPS):
        unhappy = [player for player in table_of if cost(player, player)]
        if not unhappy or swaps <= 0:
            return
        swaps -= len(unhappy) + len(table_of) // 4  # Looking for them takes time too.
        for one in unhappy:
            other = seating.lots.choice(level[points[one]])
            here, there = table_of[one], table_of[other]
            if here is there:
                continue
            if cost(one, other) + cost(other, one) <= cost(one, one) + cost(other, other):
                here[here.index(one)], there[there.index(other)] = other, one
                table_of[one], table_of[other] = there, here


ROTATING = Format(
    name="rotating",
    title=gettext_noop("Rotating partners or tables"),
    options=("rounds", "pairing", "table_size"),
    pair=pair,
    size=_size,
    start_error=start_error,
    rounds=rounds,
    enters_alone=True,
    tables=tables,
    table_shape=lambda options, teams: (2, 2) if teams else (options.table_size or TABLE_SIZE, 1),
    seats_by_standing=lambda event: event.teams and not _is_scheduled(event),
)
