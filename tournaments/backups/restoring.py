"""Filling the site from a backup, whole or not at all.

An older backup is loaded into a database that is built as it was then, and is migrated on. So a
backup opens wherever a database of its age would.
"""

import shutil
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.apps import apps as present_apps
from django.apps.registry import Apps
from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.models import F, Max, Model
from django.db.models.functions import Coalesce, Greatest, Now
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournaments import receipts
from tournaments.accounts import users
from tournaments.backups import archives, child, folder, schema, upgrades
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.models import Job, League, Room, SentForm, User, Worker

_REVISIONS_COUNT_FROM = datetime(2026, 1, 1, tzinfo=UTC)


class Preview(NamedTuple):
    """What restoring a backup would do. The lists are of leagues' names."""

    made: datetime
    leagues: list[str]
    lost: list[str]
    public_again: list[str]


def preview(backup: Path) -> Preview:
    with backup.open("rb") as file, archives.opened(file) as archive:
        rows = [row for row in archive.rows("league") if not row["slug"].startswith("_")]
        # An id or an address may have been another league's, on another site or at another time.
        then = {datetime.fromisoformat(row["created_at"]): row for row in rows}
        now = League.objects.exclude(slug__startswith="_").order_by("name")
        public = {made for made, row in then.items() if row["is_public"]}
        names = {league.created_at: league.name for league in now}
        shown = _told_apart({made: row["name"] for made, row in then.items()} | names)
        return Preview(
            archive.made,
            leagues=sorted(shown[made] for made in then),
            lost=[shown[made] for made in names if made not in then],
            public_again=[
                shown[league.created_at]
                for league in now
                if not league.is_public and league.created_at in public
            ],
        )


def _told_apart(names: dict[datetime, str]) -> dict[datetime, str]:
    """Add to each name that several leagues have when its own league was started."""
    counts, text = Counter(names.values()), _("%(name)s (started %(time)s UTC)")
    return {
        made: name
        if counts[name] == 1
        else text % {"name": name, "time": date_format(made, "DATETIME_FORMAT")}
        for made, name in names.items()
    }


def fill_empty_site(backup: Path) -> int:
    """Return the number of rows."""
    with _opened(backup, at_least=schema.applied()) as archive, upgrades.all_or_nothing():
        schema.stop_other_writers()
        if (present := schema.applied()) and _holds_data(schema.apps_at(present)):
            raise Conflict(
                "This site already holds data. Restore into a new data folder or database."
            )
        MigrationExecutor(connection).migrate([(schema.APP, archive.migration)])
        _delete_all(archive.models["user"], archive.models["job"])
        rows = archives.load(archive)
        upgrades.migrate(has_backup=True)
        return rows


def _holds_data(apps: Apps) -> bool:
    """Say whether the site holds anything but the owner that `serve` makes, without a password."""
    accounts = apps.get_model(schema.APP, "user")._base_manager
    others = (model for name, model in schema.tables(apps).items() if name != "user")
    return accounts.exclude(is_superuser=True, password__startswith="!").exists() or any(
        model._base_manager.exclude(pk__in=archives.passing(model)).exists() for model in others
    )


def replace_site(backup: Path, by: User, session: str, sign_in: Callable[[User], None]) -> None:
    """Put a backup in the place of all that the running site holds, after backing that up.

    Every session ends but the owner's. `sign_in` is given their account as the backup has it, in
    the same transaction, so that they are not locked out if the answer never reaches them.
    """
    with one_at_a_time(), _opened(backup, at_least=schema.applied()) as archive:
        archive.check()
        with transaction.atomic():
            schema.stop_other_writers()
            receipts.sign()
            folder.make(folder.Reason.BEFORE_RESTORE)
            revision = unused_revision()
            _empty_the_site(session)
            archives.load(archive)
            _outdate_all_copies(revision)
            sign_in(_account_of(by))


@contextmanager
def one_at_a_time() -> Iterator[None]:
    data = settings.DATA_FOLDER
    try:
        with FileLock(data / "restore.lock", blocking=False):
            for left_by_a_kill in data.glob(".restoring-*"):
                shutil.rmtree(left_by_a_kill, ignore_errors=True)
            yield
    except Timeout as error:
        raise Conflict(_("Another backup is being restored. Wait for that to end.")) from error


@contextmanager
def _opened(backup: Path, at_least: str | None) -> Iterator[archives.Archive]:
    """Open a backup or, if it is older than that migration, a migrated copy of it."""
    upgrades.refuse_later_database()
    with backup.open("rb") as file, archives.opened(file) as archive:
        if at_least is None or archive.migration >= at_least:
            yield archive
            return
        archive.check()
    with (
        child.up_to_date(backup) as newer,
        newer.open("rb") as file,
        archives.opened(file) as archive,
    ):
        yield archive


def _empty_the_site(session: str) -> None:
    models = present_apps.get_app_config(schema.APP).get_models(include_auto_created=True)
    _delete_all(LogEntry, *(model for model in models if model not in (SentForm, Worker)))
    Session.objects.exclude(pk=session).delete()
    receipt = receipts.held()  # That of the form which asked for this, and must act only once.
    SentForm.objects.exclude(pk__in=[receipt.sent.pk] if receipt else []).delete()


def _delete_all(*models: type[Model]) -> None:
    with connection.cursor() as cursor:
        for model in models:
            cursor.execute(f"DELETE FROM {model._meta.db_table}")


def unused_revision() -> int:
    """Return a revision above any that a process, a page or a calendar may remember.

    The clock covers leagues and rooms that have since been removed, or were on another machine.
    """
    return 1 + max(
        int((timezone.now() - _REVISIONS_COUNT_FROM).total_seconds()),
        League.objects.aggregate(last=Max(F("revision") + F("refits")))["last"] or 0,
        Room.objects.aggregate(last=Max("revision"))["last"] or 0,
    )


def _outdate_all_copies(revision: int) -> None:
    """Make every cache, open page and running job find that what it holds is out of date."""
    League.objects.update(revision=Greatest(F("revision") + 1, revision))
    Room.objects.update(revision=Greatest(F("revision") + 1, revision))
    Job.objects.exclude(token="").update(token="", due_at=Now())
    # A link that signs in or resets a password works until this changes, and may have been used.
    User.objects.update(last_login=Coalesce(F("last_login") + timedelta(seconds=1), Now()))
    for league in League.objects.exclude(slug=League.ARENA).values_list("pk", flat=True):
        queue.enqueue_refit(league)


def _account_of(before: User) -> User:
    """Return the owner of that name, with their present password, or else the first owner."""
    owner = User.objects.filter(is_superuser=True, username=before.username).first()
    if owner and before.has_usable_password():
        owner.password = before.password
    owner = owner or users.ensure_owner()
    owner.is_active = True
    owner.save()
    return owner
