"""Players enter alone and change seats each round: two against two, or each for themselves."""

from itertools import accumulate
from math import ceil

from analytics.translation import _
from tournaments.formats import schedule, singles
from tournaments.formats.matching import due_to_rest, farsighted_round
from tournaments.formats.options import Options, gettext_noop
from tournaments.formats.pairings import Event, Format, Pairing, too_few_entrants
from tournaments.formats.seating import Seating

TABLE_SIZE = 4
_FULL_SCHEDULE_UP_TO = 9


def pair(event: Event) -> list[Pairing]:
    total = rounds(event)
    left = total - event.last_round
    if left <= 0:
        return []
    if not event.teams:
        return singles.pair(event, event.options.table_size or TABLE_SIZE, left)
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
