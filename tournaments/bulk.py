"""Inserting rows by the hundred thousand, several times faster than `bulk_create`."""

import json
from collections.abc import Iterable, Sequence
from typing import Any

from django.db import connection, models


def insert(like: models.Model, names: Sequence[str], rows: Iterable[tuple[Any, ...]]) -> None:
    """Insert rows that differ from `like` in the named fields. Ids rise in the order given.

    Values are not checked or converted, but for JSON: give dates as text, and relations as ids.
    """
    given = [field for name in names for field in like._meta.fields if field.name == name]
    others = [
        field
        for field in like._meta.fields
        if not (field.primary_key or field in given) and field.db_default is models.NOT_PROVIDED
    ]
    same = tuple(
        json.dumps(field.value_from_object(like))
        if isinstance(field, models.JSONField)
        else field.get_db_prep_save(field.pre_save(like, add=True), connection)
        for field in others
    )
    in_json = [at for at, field in enumerate(given) if isinstance(field, models.JSONField)]

    def whole(row: tuple[Any, ...]) -> list[Any]:
        values = [*row, *same]
        for at in in_json:
            values[at] = json.dumps(values[at])
        return values

    quote = connection.ops.quote_name
    columns = [quote(str(field.column)) for field in given + others]
    table = f"{quote(like._meta.db_table)} ({', '.join(columns)})"
    with connection.cursor() as cursor, connection.wrap_database_errors:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {table} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(whole(row))
        else:
            statement = f"INSERT INTO {table} VALUES ({', '.join(['%s'] * len(columns))})"
            cursor.executemany(statement, map(whole, rows))  # type: ignore[arg-type]
