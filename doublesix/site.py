"""Getting Django and the database ready, for the commands that need them."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

import django
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from analytics import collector
from doublesix.commands import Refused
from tournaments.errors import Refusal

_MIGRATION_LOCK = 66


def set_up() -> None:
    os.environ["DJANGO_SETTINGS_MODULE"] = "doublesix.settings"
    # Each process has a core's worth of work. More threads make fitting ratings slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        # What loads now stays for good, and searching it for garbage took 40% of a start.
        with collector.paused():
            django.setup()
            gc.freeze()
    except ImproperlyConfigured as error:
        raise Refused(str(error)) from error


@contextmanager
def plain_refusals() -> Iterator[None]:
    try:
        yield
    except Refusal as error:
        raise Refused(str(error)) from error
    except (DatabaseError, ImproperlyConfigured) as error:
        named = " in DATABASE_URL" if os.environ.get("DATABASE_URL") else ""
        raise Refused(f"The database{named} could not be used: {error}".strip()) from error


def warm_up() -> None:
    """Load now what pages need, and keep it out of the collections that would pause a request."""
    from analytics.figures import theme

    import_module(settings.ROOT_URLCONF)
    theme.by_name([], "").add_bar().add_scatter().add_heatmap().to_json()
    gc.collect()
    gc.freeze()


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))


def migrate() -> None:
    """Bring the database up to date. Processes that start together take turns."""
    with _alone():
        if is_behind():
            call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


@contextmanager
def _alone() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_FOLDER / "migrate.lock"):
            yield
        return
    # One transaction, because behind PgBouncer a session's lock could stay with another client.
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # Deferred checks would block ALTER TABLE.
        yield
