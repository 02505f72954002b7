"""Migrating the database without risk to what it holds."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection, transaction
from filelock import BaseFileLock, FileLock

from tournaments.backups import archives, folder, schema
from tournaments.errors import Conflict, Refusal

_ADVISORY_LOCK = 66


def migrate(*, has_backup: bool = False) -> None:
    """Bring the database up to date. Processes that start together take turns."""
    with _turn():
        refuse_later_database()
        if schema.is_behind():
            call_command(
                "migrate", verbosity=0, interactive=False, skip_checks=True, has_backup=has_backup
            )


@contextmanager
def all_or_nothing() -> Iterator[None]:
    """Make any number of migrations one transaction.

    Left alone, Django records a migration that makes an index only after it has committed it. A
    kill between the two would leave a database that can be neither used nor migrated.
    """
    with _turn(), ExitStack() as stack:
        if connection.vendor == "sqlite":  # It cannot switch them off inside a transaction.
            stack.enter_context(connection.constraint_checks_disabled())
        stack.enter_context(transaction.atomic())
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                # Behind PgBouncer, a session's lock could stay with another client.
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_ADVISORY_LOCK])
                cursor.execute("SET CONSTRAINTS ALL IMMEDIATE")  # Or they would block ALTER TABLE.
        refuse_later_database()
        yield


def _turn() -> BaseFileLock:
    return FileLock(settings.DATA_FOLDER / "migrate.lock", is_singleton=True)


def back_up_first() -> None:
    """Back up a database that is about to be migrated, in the migration's transaction."""
    if schema.applied() is None:
        return
    schema.stop_other_writers()
    try:
        folder.make(folder.Reason.BEFORE_UPGRADE)
    except Refusal as refusal:
        raise Conflict(
            f"The database has to be updated, and is backed up first, into {folder.path()}. "
            f"{refusal} Nothing was changed. Put that right, and start Doublesix again."
        ) from refusal


def refuse_later_database() -> None:
    migration = schema.applied()
    if migration is None or schema.is_known(migration):
        return
    way_back = "a backup from before the upgrade"
    if backup := _last_that_opens():
        way_back = f"the backup from before the upgrade, {backup},"
    raise Conflict(
        "This site has been opened by a later version of Doublesix, so this version cannot use "
        "it. Nothing was changed. Install the later version again. Or, to stay with this one, "
        f"restore {way_back} into a new data folder or database."
    )


def _last_that_opens() -> Path | None:
    for backup in folder.kept():
        with suppress(Refusal, OSError), backup.path.open("rb") as file, archives.opened(file):
            return backup.path
    return None
