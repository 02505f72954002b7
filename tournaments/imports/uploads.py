"""Handles an upload: a worker previews it, the organiser confirms, and a worker stores it."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.files import MAX_BYTES
from analytics.names import clean_name
from tournaments import limits, questions, receipts
from tournaments.accounts import throttle
from tournaments.errors import Conflict, OverQuota, Refusal, TooLarge
from tournaments.imports import importing
from tournaments.imports.batches import Batch
from tournaments.imports.choices import Choices
from tournaments.imports.plans import ImportReport
from tournaments.imports.previews import Counts, Preview, look_at
from tournaments.jobs import queue
from tournaments.models import Job, League, Upload, User

KEPT = timedelta(days=1)


class _NotAsConfirmed(Exception):
    pass


def uploads_of(league: League) -> QuerySet[Upload]:
    """Return the league's uploads without their bytes, which only a worker needs."""
    return league.uploads.exclude(pk__in=expired()).defer("data").order_by("pk")


def expired() -> QuerySet[Upload]:
    """Return the uploads that are too old. One that is confirmed waits for its worker."""
    old = Upload.objects.filter(sent_at__lt=timezone.now() - KEPT)
    return old.exclude(status=Upload.Status.STORING)


def receive(league: League, by: User, file: UploadedFile, choices: Choices) -> Upload:
    throttle.spend(throttle.UPLOAD, by.pk)
    if (file.size or 0) > MAX_BYTES:
        raise TooLarge(_("The file is larger than the limit of %d MB.") % (MAX_BYTES // 10**6))
    if uploads_of(league).exclude(status=Upload.Status.DONE).count() >= limits.WAITING_UPLOADS:
        message = _("%d files are already waiting in this league. Import or discard one first.")
        raise OverQuota(message % limits.WAITING_UPLOADS)
    with transaction.atomic():
        receipts.sign()
        upload = league.uploads.create(
            user=by,
            name=clean_name(file.name or ""),
            data=file.read(),
            choices=choices.model_dump(),
        )
        _enqueue(upload)
    return upload


def choose(upload: Upload, choices: Choices) -> None:
    """Queue the file to be read again with these choices, and with this request's answers."""
    now = (Upload.Status.READY, Upload.Status.REFUSED)
    asked = Preview(**upload.preview).questions
    answers = upload.answers | questions.answers_to({each.id: each.on_confirm for each in asked})
    changes = {"choices": choices.model_dump(), "answers": answers}
    if not _hand_over(upload, now, status=Upload.Status.READING, **changes):
        raise Conflict(_("This file is being read, or has been imported."))


def confirm(upload: Upload, by: User, choices: Choices) -> None:
    """Queue the file to be stored as previewed. Confirming twice imports it once.

    The choices may differ from the preview's in what they replace and overwrite.
    """
    if upload.status in (Upload.Status.STORING, Upload.Status.DONE):
        return
    changes = {"status": Upload.Status.STORING, "user": by, "choices": choices.model_dump()}
    if not _hand_over(upload, (Upload.Status.READY,), **changes):
        raise Conflict(_("This file has no preview to confirm."))


def discard(upload: Upload) -> None:
    Upload.objects.filter(pk=upload.pk).delete()


def work_on(pk: int) -> Callable[[], None]:
    """Read the file, and store it if it is confirmed and its preview is still true."""
    upload = Upload.objects.select_related("league", "user").filter(pk=pk).first()
    if upload is None or not upload.is_with_a_worker:
        return lambda: None
    with questions.answered_by(questions.Caller(upload.answers)):
        preview, batch = look_at(upload)
        # It is stored here, and not in the job's own transaction, so that it is planned without
        # the lock. The upload is marked as done with it, so a job that runs twice stores it once.
        if batch and upload.status == Upload.Status.STORING and _store(upload, batch, preview):
            return lambda: None
    return lambda: _show(_as_it_was(upload), preview)


def give_up(pk: int, reason: str) -> None:
    _show(Upload.objects.filter(pk=pk).exclude(status=Upload.Status.DONE), Preview(error=reason))


def _enqueue(upload: Upload) -> None:
    share = queue.account_share(upload.user_id)
    queue.enqueue(Job.Kind.UPLOAD, upload.pk, Job.Priority.SOMEONE_WAITS, share)


@transaction.atomic
def _hand_over(upload: Upload, now: tuple[str, ...], **changes: Any) -> bool:
    if not Upload.objects.filter(pk=upload.pk, status__in=now).update(**changes):
        return False
    _enqueue(upload)
    upload.refresh_from_db(fields=list(changes))
    return True


def _as_it_was(upload: Upload) -> QuerySet[Upload]:
    """Find the upload, unless it has since been discarded, imported or given other choices."""
    found = Upload.objects.filter(pk=upload.pk, status=upload.status)
    is_same = (upload.choices, upload.answers) in found.values_list("choices", "answers")
    return found if is_same else found.none()


def _store(upload: Upload, batch: Batch, preview: Preview) -> bool:
    """Import the file if that does what was confirmed. If not, say why in the preview."""
    changed = _("The league changed after the preview, so nothing was stored. Look again.")
    kept = {"counts", "tournaments", "conflict_count", "absent_count", "repeat_count"}
    choices = Choices(**upload.choices)

    def mark_as_done(report: ImportReport) -> None:
        seen = Preview(**upload.preview)  # One from before an upgrade may have only its counts.
        is_as_seen = (
            seen.fingerprint == report.fingerprint
            if seen.fingerprint
            else seen.counts == Counts(**report.counts)
        )
        if not is_as_seen or not _as_it_was(upload).update(
            status=Upload.Status.DONE,
            data=b"",
            preview=preview.model_dump(mode="json", include=kept),
        ):
            raise _NotAsConfirmed

    try:
        importing.store(upload.league, batch, upload.user, choices.policy, mark_as_done)
    except (_NotAsConfirmed, questions.Unanswered):
        pass
    except Refusal as refusal:
        preview.error = str(refusal)
    else:
        return True
    preview.warnings.insert(0, changed)
    return False


def _show(upload: QuerySet[Upload], preview: Preview) -> None:
    status = Upload.Status.REFUSED if preview.error else Upload.Status.READY
    upload.update(status=status, preview=preview.model_dump(mode="json"))
