"""Bringing one removed league back, whole or not at all.

Its rows go into a hidden league, a batch at a time. One short write then shows that league, and
adds the rows through which people and workers reach it.
"""

import json
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from django.conf import settings
from django.db import DEFAULT_DB_ALIAS, IntegrityError, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import Field, JSONField
from django.utils import timezone
from django.utils.translation import gettext as _
from filelock import FileLock, Timeout

from tournaments import models, questions
from tournaments.backups import archives, child, folder, restoring, schema
from tournaments.backups.removed_leagues import listing, outsiders, tables, ties
from tournaments.backups.removed_leagues.ids import NewIds, Row
from tournaments.backups.removed_leagues.tables import Table
from tournaments.backups.removed_leagues.ties import Ties
from tournaments.bots import ladders
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.leagues import hidden, lock, secret_links, together
from tournaments.models import Job, League, Role, Tournament, User, bulk, texts

_STORED_LAST: tuple[Table, ...] = (
    *(models.Membership, models.Claim, models.Invitation, models.TableCode, Job),
)
_ROWS_IN_A_BATCH = 5_000
_CHARACTERS_IN_A_BATCH = 4_000_000
_LONGEST_WAIT = 30  # Seconds.


class Revived(NamedTuple):
    league: League
    was: listing.RemovedLeague | None  # None if it was back already.
    renewals: list[secret_links.Renewal]
    ended_ties: Ties


def bring_back(key: str, by: User) -> Revived:
    """Bring back the league that has this `key` in the listing. `by` is an owner of the site."""
    turn = FileLock(settings.DATA_FOLDER / "reviving.lock", timeout=_LONGEST_WAIT)
    try:
        with turn, restoring.one_at_a_time():
            if league := listing.on_the_site(key):
                return Revived(league, None, [], Ties("", []))
            found = [each for each in listing.removed().leagues if each.key == key]
            if not found:
                raise Conflict(_("That copy is no longer kept. This list shows what there is now."))
            return _bring_back(found[0], by)
    except Timeout as error:
        raise Conflict(_("A league is being brought back. Look again in a minute.")) from error
    except OSError as error:
        raise Conflict(
            _("The league could not be brought back. %s") % _(folder.cause_of(error))
        ) from error


def _bring_back(removed: listing.RemovedLeague, by: User) -> Revived:
    with removed.file.open("rb") as file, archives.opened(file) as archive:
        ended_ties = ties.in_file(archive, removed.id)
    # What is left of the removal, or of an attempt that was killed, still has the league's ids.
    for rows in hidden.left_behind():
        bulk.delete_in_turns(rows)
    with (
        _fitting_copy(removed) as path,
        path.open("rb") as file,
        archives.opened(file) as archive,
        hidden.staging() as new_stage,
    ):
        try:
            returning = _Returning(archive, removed, new_stage(), by)
            returning.stage()
            renewals = returning.show()
        except IntegrityError as error:
            raise Conflict(_("This was interrupted, and nothing was stored. Try again.")) from error
    if removed.is_from_removal:
        with suppress(OSError):  # It expires in any case.
            removed.file.unlink()
    return Revived(League.objects.get(pk=returning.league.pk), removed, renewals, ended_ties)


def _fitting_copy(removed: listing.RemovedLeague) -> AbstractContextManager[Path]:
    """Give a file that holds only this league, and fits the tables as they are now."""
    with removed.file.open("rb") as file, archives.opened(file) as archive:
        if removed.is_from_removal and archive.migration == schema.applied():
            return nullcontext(removed.file)
    return child.up_to_date(removed.file, removed.id)


class _Returning:
    def __init__(
        self, archive: archives.Archive, removed: listing.RemovedLeague, stage: League, by: User
    ) -> None:
        self.league, self._archive, self._removed = stage, archive, removed
        self._accounts, self._ids = outsiders.Accounts(archive), NewIds()
        self._ids.given[User] = self._accounts.ids
        self._ids.given[League] = {removed.id: stage.pk}
        self._bots = outsiders.Bots(archive, self._ids, stage, by)

    def stage(self) -> None:
        own = [table for table in tables.of_a_league() if table is not League]
        for table in own:
            if table._meta.pk.attname == "id":
                self._ids.reserve(table, {row["id"] for row in self._own_rows(table)})
        for table in own:
            if table is Tournament:  # Closed, as those of a league that is being removed are.
                closed = {"status": Tournament.Status.FINISHED, "sign_up_code": ""}
                _insert(table, (row | closed for row in self._rows(table)))
            elif table not in _STORED_LAST:
                _insert(table, self._rows(table))

    def show(self) -> list[secret_links.Renewal]:
        last = {table: list(self._rows(table)) for table in _STORED_LAST}
        last[Job] = [self._waiting(job) for job in last[Job]]
        states = [(row["status"], row["sign_up_code"], row["id"]) for row in self._rows(Tournament)]
        revision = restoring.unused_revision()
        # Withdrawing a deleted account's bots has consequences that nobody here can choose.
        with questions.answered_by(questions.Caller({}, confirms_all=True)), lock.one_write():
            self._accounts.hold()
            if self._bots.has_any_to_erase:
                lock.hold([ladders.arena().pk])
            self._unhide(revision)
            with lock.lock_league(self.league.pk):
                bulk.update(Tournament, ["status", "sign_up_code"], states)
                _drop_repeats_of(last[Job])
                for table, rows in last.items():
                    _insert(table, rows)
                self._bots.erase()
                together.renew_pages_that_list(self.league.players.all())
                # A backup does not say who lost a role between then and the removal.
                is_known = self._removed.is_from_removal
                lost = self._accounts.highest_role_lost if is_known else Role.OWNER
                return secret_links.renew_those_seen_by(self.league, lost)

    def _unhide(self, unused_revision: int) -> None:
        (row,) = self._archive.rows("league")
        values = {
            field.attname: field.to_python(row[field.attname]) for field in League._meta.fields
        }
        del values["id"]
        if League.objects.filter(slug=row["slug"]).exists():
            values["slug"] = texts.free_slug(row["name"], "league", League.objects.all())
        # Nor does a backup say whether the league was made private after it.
        values["is_public"] &= self._removed.is_from_removal
        values["revision"] = max(row["revision"] + row["refits"], unused_revision)
        values["refitted"] = 0
        # The stage has another slug if it lost its lock, and was taken for abandoned.
        stage = League.objects.filter(pk=self.league.pk, slug=self.league.slug)
        if listing.on_the_site(self._removed.key) or not stage.update(**values):
            raise Conflict(_("This was interrupted, and nothing was stored. Try again."))
        self.league.refresh_from_db()

    def _own_rows(self, table: Table) -> Iterator[Row]:
        rows, given = self._archive.rows(schema.name_of(table)), self._ids.given[table]
        return (row for row in rows if row.get("id") not in given)

    def _rows(self, table: Table) -> Iterator[Row]:
        """Yield a table's rows as they are to be stored, without those that must not return."""
        if table is models.Invitation and not self._removed.is_from_removal:
            return  # They may have been used or revoked since the backup.
        required = [field.attname for field in table._meta.fields if not field.null]
        of_accounts = [name for name in required if tables.references(table).get(name) is User]
        for old in self._own_rows(table):
            if table is models.BotLog and old["version_id"] in self._bots.without_logs:
                continue
            row = self._ids.put_in(table, old)
            if table is models.Bot and row["owner_id"] is None:
                row["owner_id"] = self._bots.keeper.pk
            if all(row[name] is not None for name in of_accounts):
                yield row

    def _waiting(self, job: Row) -> Row:
        """Take the job from any worker that had it. One that was set aside stays so."""
        if job["share"] == queue.league_share(self._removed.id):
            job["share"] = queue.league_share(self.league.pk)
        if job["due_at"] and job["kind"] != Job.Kind.START:
            job["due_at"] = timezone.now()
        return job | {"token": ""}


def _drop_repeats_of(jobs: list[Row]) -> None:
    """A removal takes only the matches out of the queue, so the other jobs may still be there."""
    for job in jobs:
        if job["kind"] != Job.Kind.PLAY:
            Job.objects.filter(kind=job["kind"], target=job["target"], token="").delete()


def _insert(table: Table, rows: Iterable[Row]) -> None:
    """Store the rows. Outside a transaction, each batch is one of its own."""
    fields = [field for field in table._meta.fields if not (table is Job and field.primary_key)]
    names, database = [field.name for field in fields], connections[DEFAULT_DB_ALIAS]
    batch: list[bulk.Row] = []
    characters = 0
    for row in rows:
        batch.append(tuple(_stored(field, row[field.attname], database) for field in fields))
        characters += sum(len(value) for value in row.values() if isinstance(value, str))
        if len(batch) >= _ROWS_IN_A_BATCH or characters >= _CHARACTERS_IN_A_BATCH:
            bulk.insert(table(), names, batch)
            batch, characters = [], 0
    if batch:
        bulk.insert(table(), names, batch)


def _stored(field: "Field[Any, Any]", value: Any, database: BaseDatabaseWrapper) -> Any:
    if value is None:
        return None
    if isinstance(field, JSONField):
        return json.dumps(value)
    if isinstance(value, int):
        return value
    return field.get_db_prep_save(field.to_python(value), database)
