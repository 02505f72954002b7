"""Filling the site from a backup.

The database is built as it was at the backup's migration, and is migrated on once the rows are in.
So a backup opens wherever a database of its age would.
"""

from typing import IO

from django.apps.registry import Apps
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from tournaments.backups import archives, schema
from tournaments.errors import Conflict


def fill_empty_site(file: IO[bytes]) -> int:
    """Load a backup, whole or not at all. Return the number of rows. The caller migrates on."""
    with archives.opened(file) as archive:
        if (present := schema.applied()) and _holds_data(schema.apps_at(present)):
            raise Conflict(
                "This site already holds data. Restore into a new data folder or database."
            )
        MigrationExecutor(connection).migrate([(schema.APP, archive.migration)])
        with transaction.atomic():
            return archives.load(archive)


def _holds_data(apps: Apps) -> bool:
    """Say whether the site holds anything but the owner that `serve` makes, without a password."""
    users = apps.get_model(schema.APP, "user")._base_manager
    others = (model for name, model in schema.tables(apps).items() if name != "user")
    return users.exclude(is_superuser=True, password__startswith="!").exists() or any(
        model._base_manager.exclude(pk__in=archives.passing(model)).exists() for model in others
    )
