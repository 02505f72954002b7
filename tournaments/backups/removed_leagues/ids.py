"""The ids that a returning league's rows get.

They keep their own, so that links to them work again. But a database may have given those out
since: restoring a backup lowers its counters, and on SQLite so does a migration that rebuilds a
table. Then all the league's ids in that table move up by one amount, which keeps their order.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from django.db import connection, transaction

from tournaments.backups.removed_leagues import tables
from tournaments.backups.removed_leagues.tables import Table
from tournaments.models import Entrant, Job, Player, Result, Source
from tournaments.teams import report_exchange

Row = dict[str, Any]


class NewIds:
    def __init__(self) -> None:
        # For rows that are on the site already. None stands for one that is gone.
        self.given = defaultdict[Table, dict[int, int | None]](dict)
        self._moved_by: dict[Table, int] = {}

    def reserve(self, table: Table, ids: Collection[int]) -> None:
        """Find room for these rows, and keep the database from giving it to any others."""
        self._moved_by[table] = 0
        if not ids:
            return
        lowest, highest = min(ids), max(ids)
        if _last_id(table) < highest:
            with _no_inserts(table):
                _set_last_id(table, max(_last_id(table), highest))
        between = table._base_manager.filter(pk__range=(lowest, highest)).order_by()
        if any(pk in ids for pk in between.values_list("pk", flat=True)):
            with _no_inserts(table):
                self._moved_by[table] = _last_id(table) + 1 - lowest
                _set_last_id(table, highest + self._moved_by[table])

    def of(self, table: Table, old: int | None) -> int | None:
        if old is None:
            return None
        if old in self.given[table]:
            return self.given[table][old]
        if (parent := tables.references(table).get(table._meta.pk.attname)) is not None:
            return self.of(parent, old)
        return old + self._moved_by[table]

    def put_in(self, table: Table, old: Row) -> Row:
        """Return the row with every id in it replaced, also those that are not foreign keys."""
        row = dict(old)
        for column, parent in tables.references(table).items():
            row[column] = self.of(parent, old[column])
        if table is Job:
            row["target"] = self.of(tables.JOB_TARGETS[row["kind"]], row["target"])
            del row["id"]
        elif "id" in row:
            row["id"] = self.of(table, row["id"])
        if table is Source:
            row["names"] = {key: self.of(Player, pk) for key, pk in row["names"].items()}
        if table is Result:
            row["legs"] = [self._leg(leg) for leg in row["legs"]]
            entrant = row["sender"].rpartition(":")[2]
            if entrant.isdecimal() and row["sender"] == report_exchange.sender(int(entrant)):
                row["sender"] = report_exchange.sender(self.of(Entrant, int(entrant)))
        return row

    def _leg(self, leg: Row) -> Row:
        return leg | {"sides": [[self.of(Player, pk) for pk in side] for side in leg["sides"]]}


@contextmanager
def _no_inserts(table: Table) -> Iterator[None]:
    with transaction.atomic(), connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute(f"LOCK TABLE {table._meta.db_table} IN SHARE ROW EXCLUSIVE MODE")
        yield


def _last_id(table: Table) -> int:
    """Return a number that is no lower than any id that has been given out."""
    if connection.vendor == "postgresql":
        query = "SELECT nextval(pg_get_serial_sequence(%s, 'id'))"
    else:
        query = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = %s"
    with connection.cursor() as cursor:
        cursor.execute(query, [table._meta.db_table])
        return int(cursor.fetchone()[0])


def _set_last_id(table: Table, last: int) -> None:
    name = table._meta.db_table
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            cursor.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [name, last])
        else:
            cursor.execute("DELETE FROM sqlite_sequence WHERE name = %s", [name])
            cursor.execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", [name, last])
