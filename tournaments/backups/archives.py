"""The whole site as one zip: a manifest, and a file of JSON lines for each table.

The manifest names the migration that the rows fit.
"""

import json
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import islice
from typing import IO, Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection
from django.db.models import SET_NULL, DateTimeField, Model, QuerySet
from django.utils import timezone

from tournaments.backups import schema
from tournaments.errors import Conflict, Invalid
from tournaments.models import Job, League

Row = tuple[Any, ...]

FORMAT = 1
_MANIFEST = "manifest.json"
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError)


class Archive:
    """A backup that is open for reading."""

    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        self.manifest: dict[str, Any] = json.loads(zipped.read(_MANIFEST))
        self.migration: str = self.manifest["migration"]

    @cached_property
    def models(self) -> dict[str, type[Model]]:
        """Return the tables as they were when the backup was made."""
        return schema.tables(schema.apps_at(self.migration))

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        """Yield a table's rows by column, with their values as JSON holds them."""
        described, count = self.manifest["tables"][table], 0
        with self._zipped.open(f"{table}.jsonl") as lines:
            for line in lines:
                count += 1
                yield dict(zip(described["columns"], json.loads(line), strict=True))
        if count != described["rows"]:
            raise ValueError(f"rows of {table} are missing")


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Archive]:
    """Open a backup. Damage is refused with `Invalid`, whenever the reading comes to it."""
    try:
        with zipfile.ZipFile(file) as zipped:
            archive = Archive(zipped)
            format, migration = archive.manifest["format"], archive.migration
            if format != FORMAT or not schema.is_known(migration):
                raise Invalid(
                    f"This backup (format {format}, {migration}) is from a later Doublesix. "
                    "Upgrade first."
                )
            yield archive
    except (*_DAMAGE, ValidationError, IntegrityError) as error:
        raise Invalid(f"This is not a whole Doublesix backup ({error}).") from error


def write(file: IO[bytes]) -> int:
    """Write the site as of one moment, without holding it up. Return the number of rows."""
    migration = schema.applied()
    if migration is None:
        raise Conflict("There is no site here to back up. Check DOUBLESIX_DATA and DATABASE_URL.")
    models = _parents_first(schema.tables(schema.apps_at(migration))).values()
    left_out: dict[str, set[Any]] = {}
    with snapshot():
        contents = ((model, _lasting_rows(model, columns_of(model), left_out)) for model in models)
        return write_tables(file, migration, contents)


def write_tables(
    file: IO[bytes], migration: str, contents: Iterable[tuple[type[Model], Iterable[Row]]]
) -> int:
    """Write these tables' rows, each with all its columns. Return the number of rows."""
    tables: dict[str, Any] = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for model, rows in contents:
            name, columns = schema.name_of(model), columns_of(model)
            tables[name] = {"columns": columns, "rows": 0}
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                for row in rows:
                    lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    tables[name]["rows"] += 1
        made = timezone.now().isoformat()
        manifest = {"format": FORMAT, "migration": migration, "made": made, "tables": tables}
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def load(archive: Archive) -> int:
    """Store the rows in tables that are at the backup's migration. Return how many there are."""
    models = archive.models
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {models['user']._meta.db_table}")
        if connection.vendor == "postgresql":  # A running worker would add its regular job.
            cursor.execute(f"LOCK TABLE {models['job']._meta.db_table} IN EXCLUSIVE MODE")
        passing(models["job"]).delete()
        for name, model in models.items():
            fields = {field.attname: field for field in model._meta.fields}
            for field in fields.values():
                if isinstance(field, DateTimeField):  # These classes are ours alone to change.
                    field.auto_now = field.auto_now_add = False
            loaded = (
                model(**{column: fields[column].to_python(value) for column, value in row.items()})
                for row in archive.rows(name)
            )
            while batch := list(islice(loaded, batch_size(model))):
                model._base_manager.bulk_create(batch)
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return sum(table["rows"] for table in archive.manifest["tables"].values())


@contextmanager
def snapshot() -> Iterator[None]:
    if connection.in_atomic_block:  # The caller's transaction is what keeps the site still.
        yield
        return
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _parents(model: type[Model]) -> dict[str, str]:
    """Name the table of each column whose row cannot exist without the row that it refers to."""
    return {
        field.attname: schema.name_of(field.remote_field.model)
        for field in model._meta.fields
        if field.remote_field and field.remote_field.on_delete is not SET_NULL
    }


def _parents_first(models: dict[str, type[Model]]) -> dict[str, type[Model]]:
    graph = {name: _parents(model).values() for name, model in models.items()}
    return {name: models[name] for name in TopologicalSorter(graph).static_order()}


def passing(model: type[Model]) -> QuerySet[Any]:
    """Return a table's rows that are true only of the running site."""
    rows = model._base_manager
    if schema.name_of(model) == "league":
        return rows.filter(slug__startswith=League.HIDDEN)
    return rows.filter(kind=Job.Kind.EXPIRE) if schema.name_of(model) == "job" else rows.none()


def _lasting_rows(
    model: type[Model], columns: list[str], left_out: dict[str, set[Any]]
) -> Iterator[tuple[Any, ...]]:
    """Skip the passing rows, and those that depend on a row that was left out. Note their ids."""
    ids = left_out[schema.name_of(model)] = set(passing(model).values_list("pk", flat=True))
    key = columns.index(model._meta.pk.attname)
    parents = [(columns.index(name), left_out[table]) for name, table in _parents(model).items()]
    parents = [(column, gone) for column, gone in parents if gone]
    for row in _rows(model, columns):
        if row[key] in ids or any(row[column] in gone for column, gone in parents):
            ids.add(row[key])
        else:
            yield row


def _rows(model: type[Model], columns: list[str]) -> Iterator[tuple[Any, ...]]:
    """Yield a table's rows, reading a few at a time."""
    rest = rows = model._base_manager.order_by("pk").values_list("pk", *columns)
    while batch := list(rest[: batch_size(model)]):
        yield from (row[1:] for row in batch)
        rest = rows.filter(pk__gt=batch[-1][0])


def columns_of(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.fields]


def batch_size(model: type[Model]) -> int:
    holds_files = any(field.get_internal_type() == "BinaryField" for field in model._meta.fields)
    return 1 if holds_files else 1000


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
