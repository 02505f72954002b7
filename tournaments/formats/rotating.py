"""Individuals, reseated each round: two against two, or each alone at a table of several."""

from analytics.translation import _
from tournaments.formats import by_standing, schedule, singles
from tournaments.formats.pairings import Event, Format, Options, Pairing, needs_two

TABLE_SIZE = 4
LARGEST_TABLE = 10
_ALL_PARTNER_ALL_UP_TO = 9


def pair(event: Event) -> list[Pairing]:
    total = rounds(event)
    left = total - event.last_round
    if left <= 0:
        return []
    if not event.teams:
        return singles.pair(event, event.options.table_size or TABLE_SIZE, left)
    if is_scheduled(event, total):
        return schedule.pair(event, total)
    return by_standing.pair(event, later=left - 1)


def rounds(event: Event) -> int:
    if len(event.playing) < (4 if event.teams else 2):
        return event.last_round
    return _rounds(event.starters, event.options, event.teams)


def check(event: Event) -> None:
    needs_two(event)
    size = event.options.table_size
    if event.teams and len(event.playing) < 4:
        raise ValueError(_("Rotating partners needs at least four players."))
    if event.teams and size not in (None, 4):
        raise ValueError(_("Partners play at tables of four."))
    if size is not None and not 2 <= size <= LARGEST_TABLE:
        raise ValueError(_("A table seats from 2 to {limit} players.", limit=LARGEST_TABLE))


def tables(event: Event) -> int:
    players, size = len(event.playing), event.options.table_size or TABLE_SIZE
    if event.teams or size == 2:  # Those left over rest.
        return players // size
    return -(-players // size)


def is_scheduled(event: Event, total: int) -> bool:
    if event.options.pairing:
        return event.options.pairing == "schedule"
    return total >= event.starters - 1 + event.starters % 2


def _rounds(players: int, options: Options, teams: bool) -> int:
    if options.rounds:
        return options.rounds
    if teams and (options.pairing == "schedule" or players <= _ALL_PARTNER_ALL_UP_TO):
        return schedule.full_length(players)
    return max(4, (players - 1).bit_length())


def _size(entrants: int, options: Options) -> int:
    tables = -(-entrants // (options.table_size or TABLE_SIZE))
    return tables * _rounds(entrants, options, teams=True)


FORMAT = Format(
    pair,
    _size,
    ("rounds", "pairing", "table_size"),
    by_round=True,
    rounds=rounds,
    check=check,
    tables=tables,
)
