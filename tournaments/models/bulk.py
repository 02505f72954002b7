"""Writing rows by the hundred thousand, several times faster than the ORM.

Values are not checked or converted: give dates and JSON as text, and relations as ids.
"""

import json
import shutil
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain, islice
from math import inf
from pathlib import Path
from typing import Any

from django.db import DatabaseError, OperationalError, connection, models, transaction
from django.db.backends.utils import CursorWrapper
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils.translation import gettext as _

from tournaments.errors import Conflict

Row = tuple[Any, ...]

_VALUES_IN_A_QUERY = 900
_ROWS_IN_A_TURN = 20_000
_SPARE_BYTES = 32_000_000
_FIRST_DELETION = 8  # Rows.
_SECONDS_IN_A_DELETION = 0.1
_LONGEST_PAUSE = 0.15  # Seconds. A writer that waits for SQLite tries again every 0.1 s.
# With SQLite's usual 2 MB, a large write stores each page of an index again and again.
_SQLITE_CACHE_KB = 128_000


@contextmanager
def one_turn() -> Iterator[None]:
    """Make one transaction of many, then pause: SQLite has no queue for writers that wait."""
    started = time.monotonic()
    with transaction.atomic():
        yield
    if connection.vendor == "sqlite" and not connection.in_atomic_block:
        time.sleep(min(time.monotonic() - started, _LONGEST_PAUSE))


def in_parts(ids: Sequence[int]) -> Iterator[Sequence[int]]:
    """Cut the ids into lists that are short enough for one query."""
    return (ids[at : at + _VALUES_IN_A_QUERY] for at in range(0, len(ids), _VALUES_IN_A_QUERY))


def insert(like: models.Model, names: Sequence[str], rows: Iterable[Row]) -> None:
    """Insert rows that differ from `like` in the named fields. Ids rise in the order given.

    Outside a transaction it commits a batch at a time, and lets other writers in between.
    """
    if connection.in_atomic_block:
        _insert(like, names, rows)
        return
    left = iter(rows)
    while batch := list(islice(left, _ROWS_IN_A_TURN)):
        _check_space()
        with one_turn():
            _insert(like, names, batch)


def _check_space() -> None:
    """Stop before SQLite's disk is full, since it could then not even delete what was inserted."""
    if connection.vendor != "sqlite":
        return
    with connection.cursor() as cursor:
        cursor.execute(
            "SELECT freelist_count * page_size FROM pragma_freelist_count, pragma_page_size"
        )
        (reusable,) = cursor.fetchone()
    folder = Path(connection.settings_dict["NAME"]).parent
    if shutil.disk_usage(folder).free + reusable < _SPARE_BYTES:
        raise Conflict(_("The site's disk is nearly full, so nothing was stored. Tell its owner."))


def _insert(like: models.Model, names: Sequence[str], rows: Iterable[Row]) -> None:
    given = [field for name in names for field in like._meta.fields if field.name == name]
    others = [
        field
        for field in like._meta.fields
        if not (field.primary_key or field in given) and field.db_default is models.NOT_PROVIDED
    ]
    same = [
        json.dumps(field.value_from_object(like))
        if isinstance(field, models.JSONField)
        else field.get_db_prep_save(field.pre_save(like, add=True), connection)
        for field in others
    ]
    quote = connection.ops.quote_name
    columns = ", ".join(quote(str(field.column)) for field in given + others)
    table = f"{quote(like._meta.db_table)} ({columns})"
    with _cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row((*row, *same))
            return
        # OR FAIL leaves undoing to the transaction, which saves a journal for each statement.
        start = f"INSERT OR FAIL INTO {table} SELECT *{', ?' * len(same)} FROM"
        one_row, left = f"({', '.join('?' * len(given))})", iter(rows)
        while part := list(islice(left, _VALUES_IN_A_QUERY // len(given))):
            statement = f"{start} (VALUES {', '.join([one_row] * len(part))})"
            connection.connection.execute(statement, [*same, *chain.from_iterable(part)])


def update(model: type[models.Model], names: Sequence[str], rows: Sequence[Row]) -> None:
    """Give each row its own values. A row holds those of the named fields, and then its id."""
    quote = connection.ops.quote_name
    changes = ", ".join(f"{quote(name)} = %s" for name in names)
    with _cursor() as cursor:
        statement = f"UPDATE {quote(model._meta.db_table)} SET {changes} WHERE id = %s"
        cursor.executemany(statement, rows)


def delete(rows: models.QuerySet[Any]) -> int:
    """Delete the rows and all that depends on them, without reading any. Return their number.

    Use a transaction. Dependent rows go first, so the filter must not rely on them. They include
    those marked RESTRICT, since a hidden match may still seat a player or an entrant.
    """
    with _cursor():
        return _cascade(rows)


def delete_in_turns(rows: models.QuerySet[Any], until: float = inf) -> bool:
    """Delete the rows a batch at a time. Return False if `time.monotonic` passed `until` first.

    Batches grow while they are quick. One that fails is tried again smaller, because deleting
    needs space too, and a full disk may have a little.
    """
    size, most = _FIRST_DELETION, _VALUES_IN_A_QUERY
    while ids := list(rows.order_by().values_list("pk", flat=True)[:size]):
        try:
            with one_turn():
                started = time.monotonic()
                # While this waited, a league that was brought back may have taken those ids.
                unwanted = list(rows.filter(pk__in=ids).order_by().values_list("pk", flat=True))
                delete(rows.model._base_manager.filter(pk__in=unwanted))
                is_quick = time.monotonic() - started < _SECONDS_IN_A_DELETION
        except OperationalError as error:
            if len(ids) == 1 or is_busy(error):
                raise
            size = most = max(len(ids) // 4, 1)
            if connection.vendor == "sqlite":  # A checkpoint lets it reuse the space of its log.
                with suppress(OperationalError), connection.cursor() as cursor:
                    cursor.execute("PRAGMA wal_checkpoint(PASSIVE)")
            continue
        size = min(2 * size, most) if is_quick else max(size // 2, 1)
        if time.monotonic() > until:
            return False
    return True


def is_busy(error: DatabaseError) -> bool:
    """Say whether SQLite gave up waiting for another write to end."""
    code: int = getattr(error.__cause__, "sqlite_errorcode", 0)
    return code & 0xFF == sqlite3.SQLITE_BUSY  # The higher bits give the kind of wait.


def _cascade(rows: models.QuerySet[Any]) -> int:
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        name = relation.field.name
        dependents = relation.related_model._base_manager.filter(**{f"{name}__in": rows})
        if relation.on_delete in (models.CASCADE, models.RESTRICT):
            _cascade(dependents)
        elif relation.on_delete is models.SET_NULL:
            dependents.update(**{name: None})
    return rows._raw_delete(rows.db)


@contextmanager
def _cursor() -> Iterator[CursorWrapper]:
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor != "sqlite":
            yield cursor
            return
        sqlite = connection.connection
        (usual,) = sqlite.execute("PRAGMA cache_size").fetchone()
        sqlite.execute(f"PRAGMA cache_size = -{_SQLITE_CACHE_KB}")
        try:
            yield cursor
        finally:
            sqlite.execute(f"PRAGMA cache_size = {usual}")
