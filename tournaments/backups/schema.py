"""The site's tables as they were at a migration."""

from contextlib import suppress

from django.apps.registry import Apps
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils.translation import gettext as _

from tournaments.errors import Conflict

APP = "tournaments"
# These tables are true only of the running site.
_PASSING = ("worker", "attempt", "sentform", "sentrequest", "keptfile")
_TRIES_TO_LOCK = 60


def applied() -> str | None:
    """Name the database's last migration, or return None if the database is new."""
    records = MigrationRecorder(connection).applied_migrations()
    return max((name for app, name in records if app == APP), default=None)


def is_known(migration: str) -> bool:
    return (APP, migration) in MigrationLoader(None).graph.nodes


def is_latest(migration: str) -> bool:
    return (APP, migration) in MigrationLoader(None).graph.leaf_nodes()


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def apps_at(migration: str) -> Apps:
    return MigrationLoader(None).project_state((APP, migration)).apps


def tables(apps: Apps) -> dict[str, type[Model]]:
    """Return the tables that a backup holds, by name."""
    named = {name_of(model): model for model in apps.get_app_config(APP).get_models()}
    return {name: model for name, model in named.items() if name not in _PASSING}


def name_of(model: type[Model]) -> str:
    return str(model._meta.model_name)


def stop_other_writers() -> None:
    """Let others only read, until this transaction ends. On SQLite every transaction does so."""
    if connection.vendor == "sqlite":
        return
    names = [name for name in connection.introspection.table_names() if name.startswith(f"{APP}_")]
    if not names:
        return
    for _try in range(_TRIES_TO_LOCK):
        # Writers take their tables in any order, so give way before that counts as a deadlock.
        with suppress(OperationalError), transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("SET LOCAL lock_timeout = '500ms'")
            cursor.execute(f"LOCK TABLE {', '.join(names)} IN EXCLUSIVE MODE")
            cursor.execute("SET LOCAL lock_timeout TO DEFAULT")
            return
    raise Conflict(_("The database is too busy, so nothing was changed. Try again shortly."))
