"""Players enter alone and change seats each round: two against two, or each for themselves."""

from math import ceil

from analytics.translation import _
from tournaments.formats import by_standing, schedule, singles
from tournaments.formats.options import Options, gettext_noop
from tournaments.formats.pairings import Event, Format, Pairing, too_few_entrants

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
    return by_standing.pair(event, later=left - 1)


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
