"""The whole site as one zip: a manifest, and a file of JSON lines for each table.

The manifest names the migration that the rows fit.
"""

import json
import zipfile
from base64 import b64encode
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cached_property
from graphlib import TopologicalSorter
from itertools import islice
from typing import IO, Any

from django.apps import apps as present_apps
from django.core.exceptions import ValidationError
from django.db import DataError, IntegrityError, connection
from django.db.models import SET_NULL, AutoField, DateTimeField, Model, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.backups import schema
from tournaments.errors import Conflict, Invalid
from tournaments.models import Job, League
from tournaments.models.moments import one_moment
from tournaments.owner.backup_names import DAMAGED_ZIP, MANIFEST, MANIFEST_IN_A_ZIP

Row = tuple[Any, ...]

FORMAT = 1
_REMOVED_LEAGUE = "removed_league"
_DAMAGE = (
    *DAMAGED_ZIP,
    *(AttributeError, LookupError, OverflowError, TypeError, ValueError),
    *(ValidationError, DataError, IntegrityError),
)
_ENCRYPTED = 0x1  # A flag of a file in a zip.
_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)


class Archive:
    """A backup that is open for reading."""

    def __init__(self, zipped: zipfile.ZipFile) -> None:
        self._zipped = zipped
        self._folder = _folder_in(zipped)
        self.manifest: dict[str, Any] = json.loads(zipped.read(self._folder + MANIFEST))
        self.migration: str = self.manifest["migration"]

    @property
    def made(self) -> datetime:
        return datetime.fromisoformat(self.manifest["made"])

    @property
    def of_removed_league(self) -> dict[str, Any] | None:
        """Return what the copy of one league notes beside its rows. A whole backup has None."""
        return self.manifest.get(_REMOVED_LEAGUE)

    @cached_property
    def models(self) -> dict[str, type[Model]]:
        """Return the tables as they were when the backup was made."""
        return schema.tables(schema.apps_at(self.migration))

    def rows(self, table: str) -> Iterator[dict[str, Any]]:
        """Yield a table's rows by column, with their values as JSON holds them."""
        described, count = self.manifest["tables"][table], 0
        with self._zipped.open(f"{self._folder}{table}.jsonl") as lines:
            for line in lines:
                count += 1
                yield dict(zip(described["columns"], json.loads(line), strict=True))
        if count != described["rows"]:
            raise ValueError(f"rows of {table} are missing")

    def check(self) -> None:
        """Read every row, so that any damage shows."""
        for table in self.manifest["tables"]:
            for _row in self.rows(table):
                pass


def _folder_in(zipped: zipfile.ZipFile) -> str:
    files = zipped.infolist()
    if any(file.flag_bits & _ENCRYPTED or file.compress_type not in _METHODS for file in files):
        raise Invalid(
            _(
                "This zip has a password, or is packed in a way that cannot be read here. "
                "Use the backup as Doublesix made it."
            )
        )
    found = [match for file in files if (match := MANIFEST_IN_A_ZIP.fullmatch(file.filename))]
    if len(found) > 1 or (not found and any(file.filename.endswith(".zip") for file in files)):
        raise Invalid(_("This zip holds other backups. Unzip it, and choose one of them."))
    if not found:
        raise ValueError(f"it has no {MANIFEST}")
    if any(file.header_offset < 0 for file in files):  # Reading would blame the disk.
        raise ValueError("a part of it is missing")
    return found[0]["folder"]


@contextmanager
def opened(file: IO[bytes]) -> Iterator[Archive]:
    """Open a backup. Damage is refused with `Invalid`, whenever the reading comes to it."""
    try:
        if not zipfile.is_zipfile(file):
            raise Invalid(
                _(
                    "This is not a whole Doublesix backup: it is not a zip, or it was cut short. "
                    "If your computer has unzipped the backup, zip that folder again."
                )
            )
        with zipfile.ZipFile(file) as zipped:
            archive = Archive(zipped)
            format, migration = archive.manifest["format"], archive.migration
            if format != FORMAT or not schema.is_known(migration):
                text = _(
                    "This backup (format %(format)s, %(migration)s) is from a later Doublesix. "
                    "Upgrade first."
                )
                raise Invalid(text % {"format": format, "migration": migration})
            yield archive
    except _DAMAGE as error:
        raise Invalid(
            _("This is not a whole Doublesix backup. The reader says: %s") % error
        ) from error


def write(file: IO[bytes], now_and_then: Callable[[], None] = lambda: None) -> int:
    """Write the site as of one moment, without holding it up. Return the number of rows."""
    with one_moment():
        if (migration := schema.applied()) is None:
            raise Conflict(
                "There is no site here to back up. Check DOUBLESIX_DATA and DATABASE_URL."
            )
        apps = present_apps if schema.is_latest(migration) else schema.apps_at(migration)
        left_out: dict[str, set[Any]] = {}
        models = _parents_first(schema.tables(apps)).values()
        contents = ((model, _lasting_rows(model, columns_of(model), left_out)) for model in models)
        return write_tables(file, migration, contents, now_and_then)


def write_tables(
    file: IO[bytes],
    migration: str,
    contents: Iterable[tuple[type[Model], Iterable[Row]]],
    now_and_then: Callable[[], None],
    of_removed_league: dict[str, Any] | None = None,
) -> int:
    """Write these tables' rows, each with all its columns. Return the number of rows."""
    tables: dict[str, Any] = {}
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=3) as archive:
        for model, rows in contents:
            name, batch = schema.name_of(model), batch_size(model)
            tables[name] = {"columns": columns_of(model), "rows": 0}
            with archive.open(f"{name}.jsonl", "w", force_zip64=True) as lines:
                for row in rows:
                    if tables[name]["rows"] % batch == 0:
                        now_and_then()
                    lines.write(json.dumps(row, default=_as_text).encode() + b"\n")
                    tables[name]["rows"] += 1
        made = timezone.now().isoformat()
        manifest = {"format": FORMAT, "migration": migration, "made": made, "tables": tables}
        if of_removed_league is not None:
            manifest[_REMOVED_LEAGUE] = of_removed_league
        archive.writestr(MANIFEST, json.dumps(manifest, indent=1))
    return sum(table["rows"] for table in tables.values())


def load(archive: Archive) -> int:
    """Store the rows in empty tables that are at the backup's migration. Return their number."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET CONSTRAINTS ALL DEFERRED")
    for name, model in archive.models.items():
        fields = {field.attname: field for field in model._meta.fields}
        if set(archive.manifest["tables"][name]["columns"]) != set(fields):
            raise ValueError(f"the columns of {name} are wrong")
        for field in fields.values():
            if isinstance(field, DateTimeField):  # These classes are ours alone to change.
                field.auto_now = field.auto_now_add = False
        loaded = (
            model(**{column: fields[column].to_python(value) for column, value in row.items()})
            for row in archive.rows(name)
        )
        while batch := list(islice(loaded, batch_size(model))):
            model._base_manager.bulk_create(batch)
        _raise_next_id(model)
    connection.check_constraints()
    return sum(table["rows"] for table in archive.manifest["tables"].values())


def _raise_next_id(model: type[Model]) -> None:
    """Never lower it, since no rollback would undo that, and no id may be given out twice."""
    key, table = model._meta.pk, model._meta.db_table
    if connection.vendor == "postgresql" and isinstance(key, AutoField):
        with connection.cursor() as cursor:
            cursor.execute(
                f"""SELECT setval(counter, GREATEST(highest, nextval(counter)))
                FROM pg_get_serial_sequence(%s, %s) counter,
                    (SELECT MAX({key.column}) highest FROM {table}) ids
                WHERE highest IS NOT NULL""",
                [table, key.column],
            )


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
