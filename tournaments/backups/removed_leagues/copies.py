"""One league as a file in the format of a backup.

Beside its own rows and jobs, it holds the public bots that played in it, without their source, and
just enough of each account to know it again. So it loads into an empty database, and migrates.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import inf
from typing import IO, Any

from django.apps import apps
from django.utils.translation import gettext as _

from tournaments.backups import archives, schema
from tournaments.backups.removed_leagues import tables, ties
from tournaments.backups.removed_leagues.tables import Table
from tournaments.errors import Conflict
from tournaments.models import Bot, BotVersion, Job, League, User
from tournaments.models.moments import one_moment

_IDS_IN_A_QUERY = 900
_KEPT_OF_AN_ACCOUNT = ("id", "date_joined", "is_active", "is_superuser")


class NoRoom(Exception):
    """The copy is larger than it may be."""


def write(file: IO[bytes], league_id: int, most_bytes: float = inf) -> None:
    """Write the league as of one moment, without holding it up."""

    def check_size() -> None:
        if file.tell() > most_bytes:
            raise NoRoom

    migration = schema.applied()
    assert migration is not None
    with one_moment():
        if not League.objects.not_hidden().filter(pk=league_id).exists():
            raise Conflict(_("This league has been removed."))
        noted = ties.on_the_site(league_id)._asdict()
        archives.write_tables(file, migration, _contents(league_id), check_size, noted)
    check_size()


def _contents(league_id: int) -> Iterator[tuple[Table, Iterator[archives.Row]]]:
    """Yield every table with its rows, which must be read before the next table is asked for."""
    ids = defaultdict[Table, set[int]](set)
    ids.update({table: tables.own_ids(table, league_id) for table in tables.of_a_league()})
    for kind, table in tables.JOB_TARGETS.items():
        jobs = Job.objects.filter(kind=kind).values_list("pk", "target")
        ids[Job].update(pk for pk, target in jobs if target in ids[table])
    # The site's owners saw its secret links too.
    ids[User].update(User.objects.filter(is_superuser=True).values_list("pk", flat=True))
    shared: tuple[Table, ...] = (BotVersion, Bot, User)

    def rows_of(table: Table) -> Iterator[archives.Row]:
        columns = archives.columns_of(table)
        refers_to = tables.references(table)
        outward = {columns.index(name): to for name, to in refers_to.items() if to in shared}
        for row in _rows(table, ids[table]):
            for index, to in outward.items():
                if row[index] is not None:
                    ids[to].add(row[index])
            yield row

    # The shared tables come last, when it is known which of their rows the others refer to.
    for table in (*(each for each in schema.tables(apps).values() if each not in shared), *shared):
        yield table, map(_without_details, rows_of(table)) if table is User else rows_of(table)


def _rows(table: Table, ids: set[int]) -> Iterator[archives.Row]:
    in_order, size = sorted(ids), min(archives.batch_size(table), _IDS_IN_A_QUERY)
    rows = table._base_manager.order_by("pk").values_list(*archives.columns_of(table))
    for start in range(0, len(in_order), size):
        yield from rows.filter(pk__in=in_order[start : start + size])


def _without_details(account: archives.Row) -> archives.Row:
    columns = archives.columns_of(User)
    stored = dict(zip(columns, account, strict=True))
    kept: dict[str, Any] = {column: stored[column] for column in _KEPT_OF_AN_ACCOUNT}
    blank = User(username=f"account-{kept['id']}", password="!", **kept)
    return tuple(getattr(blank, column) for column in columns)
