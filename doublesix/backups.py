"""The whole site as one zip: a manifest, and a file of JSON lines for each table.

The manifest names the migration that the rows fit. Restoring builds the database as it was then,
loads the rows and migrates on, so a backup opens wherever a database of its age would.
"""

import json
import zipfile
import zlib
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from graphlib import TopologicalSorter
from itertools import islice
from typing import IO, Any

from django.apps.registry import Apps
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import IntegrityError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import SET_NULL, DateTimeField, Model, QuerySet
from django.utils import timezone

from doublesix import site
from doublesix.commands import Refused
from tournaments.models import Job, League

FORMAT = 1
_APP = "tournaments"
_MANIFEST = "manifest.json"
# These tables are true only of the running site.
_PASSING = ("worker", "attempt", "sentform", "sentrequest", "keptfile")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, TypeError, ValueError)


def write(file: IO[bytes]) -> int:
    """Write the site as of one moment, without holding it up. Return the number of rows."""
    executor = MigrationExecutor(connection)
    migration = _applied(executor)
    if migration is None:
        raise Refused("There is no site here to back up. Check DOUBLESIX_DATA and DATABASE_URL.")
    tables: dict[str, Any] = {}
    with _snapshot(), zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        left_out: dict[str, set[Any]] = {}
        for name, model in _parents_first(_models(_apps_at(executor, migration))).items():
            columns = [field.attname for field in model._meta.fields]
            tables[name] = {"columns": columns, "rows": 0}
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                for row in _lasting_rows(model, columns, left_out):
                    lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    tables[name]["rows"] += 1
        made = timezone.now().isoformat()
        manifest = {"format": FORMAT, "migration": migration, "made": made, "tables": tables}
        archive.writestr(_MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def restore(file: IO[bytes]) -> int:
    """Load a backup into an empty site, whole or not at all. Return the number of rows."""
    try:
        with zipfile.ZipFile(file) as archive:
            manifest = json.loads(archive.read(_MANIFEST))
            apps = _prepare(manifest["format"], manifest["migration"])
            with transaction.atomic():
                rows = _load(archive, apps, manifest["tables"])
    except (*_DAMAGE, ValidationError, IntegrityError) as error:
        raise Refused(f"This is not a whole Doublesix backup ({error}).") from error
    site.migrate()
    return rows


def _prepare(format: int, migration: str) -> Apps:
    executor = MigrationExecutor(connection)
    if format != FORMAT or (_APP, migration) not in executor.loader.graph.nodes:
        raise Refused(
            f"This backup (format {format}, {migration}) is from a later Doublesix. Upgrade first."
        )
    if (present := _applied(executor)) and _holds_data(_apps_at(executor, present)):
        raise Refused("This site already holds data. Restore into a new data folder or database.")
    executor.migrate([(_APP, migration)])
    return _apps_at(executor, migration)


def _holds_data(apps: Apps) -> bool:
    """Say whether the site holds anything but the owner that `serve` makes, without a password."""
    users = apps.get_model(_APP, "user")._base_manager
    others = (model for name, model in _models(apps).items() if name != "user")
    return users.exclude(is_superuser=True, password__startswith="!").exists() or any(
        model._base_manager.exclude(pk__in=_passing(model)).exists() for model in others
    )


def _load(archive: zipfile.ZipFile, apps: Apps, tables: dict[str, Any]) -> int:
    models = _models(apps)
    with connection.cursor() as cursor:
        cursor.execute(f"DELETE FROM {models['user']._meta.db_table}")
        if connection.vendor == "postgresql":  # A running worker would add its regular job.
            cursor.execute(f"LOCK TABLE {models['job']._meta.db_table} IN EXCLUSIVE MODE")
        _passing(models["job"]).delete()
        for name, model in models.items():
            by_column = {field.attname: field for field in model._meta.fields}
            fields = [by_column[column] for column in tables[name]["columns"]]
            for field in fields:
                if isinstance(field, DateTimeField):  # These classes are ours alone to change.
                    field.auto_now = field.auto_now_add = False
            with archive.open(f"{name}.jsonl") as lines:
                rows = (zip(fields, json.loads(line), strict=True) for line in lines)
                loaded = (model(**{f.attname: f.to_python(v) for f, v in row}) for row in rows)
                while batch := list(islice(loaded, _batch(model))):
                    model._base_manager.bulk_create(batch)
            if model._base_manager.count() != tables[name]["rows"]:
                raise ValueError(f"rows of {name} are missing")
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)
    return sum(table["rows"] for table in tables.values())


@contextmanager
def _snapshot() -> Iterator[None]:
    is_sqlite = connection.vendor == "sqlite"
    with connection.cursor() as cursor:
        cursor.execute("BEGIN" if is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _applied(executor: MigrationExecutor) -> str | None:
    return max(
        (name for app, name in executor.loader.applied_migrations if app == _APP), default=None
    )


def _apps_at(executor: MigrationExecutor, migration: str) -> Apps:
    return executor.loader.project_state((_APP, migration)).apps


def _models(apps: Apps) -> dict[str, type[Model]]:
    named = {_name(model): model for model in apps.get_app_config(_APP).get_models()}
    return {name: model for name, model in named.items() if name not in _PASSING}


def _parents(model: type[Model]) -> dict[str, str]:
    """Name the table of each column whose row cannot exist without the row that it refers to."""
    return {
        field.attname: _name(field.remote_field.model)
        for field in model._meta.fields
        if field.remote_field and field.remote_field.on_delete is not SET_NULL
    }


def _parents_first(models: dict[str, type[Model]]) -> dict[str, type[Model]]:
    graph = {name: _parents(model).values() for name, model in models.items()}
    return {name: models[name] for name in TopologicalSorter(graph).static_order()}


def _name(model: type[Model]) -> str:
    return str(model._meta.model_name)


def _passing(model: type[Model]) -> QuerySet[Any]:
    """Return a table's rows that are true only of the running site."""
    rows = model._base_manager
    if _name(model) == "league":
        return rows.filter(slug__startswith=League.HIDDEN)
    return rows.filter(kind=Job.Kind.EXPIRE) if _name(model) == "job" else rows.none()


def _lasting_rows(
    model: type[Model], columns: list[str], left_out: dict[str, set[Any]]
) -> Iterator[tuple[Any, ...]]:
    """Skip the passing rows, and those that depend on a row that was left out. Note their ids."""
    ids = left_out[_name(model)] = set(_passing(model).values_list("pk", flat=True))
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
    while batch := list(rest[: _batch(model)]):
        yield from (row[1:] for row in batch)
        rest = rows.filter(pk__gt=batch[-1][0])


def _batch(model: type[Model]) -> int:
    holds_files = any(field.get_internal_type() == "BinaryField" for field in model._meta.fields)
    return 1 if holds_files else 1000


def _as_text(value: object) -> str:
    return b64encode(value).decode() if isinstance(value, bytes | memoryview) else str(value)
