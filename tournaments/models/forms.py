"""What the site remembers of the forms and requests that it was sent. None of it outlasts a day."""

from datetime import timedelta

from django.db import models
from django.utils import timezone

REMEMBERED = timedelta(days=1)
_LONGEST_REQUEST = timedelta(seconds=30)
_PROCESS_STARTED_AT = timezone.now()


class Sent(models.Model):
    """Something that must act once, however often it is sent: see `receipts.py`."""

    digest = models.CharField(max_length=64, unique=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    writer = models.CharField(max_length=32, blank=True)  # Names the copy whose write was stored.

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.digest

    @property
    def is_answered(self) -> bool:
        raise NotImplementedError

    @property
    def has_expired(self) -> bool:
        return self.sent_at < timezone.now() - REMEMBERED

    @property
    def is_abandoned(self) -> bool:
        """Say whether a crash seems to have cut it short. Its receipt makes a wrong guess safe."""
        cut_off = max(_PROCESS_STARTED_AT, timezone.now() - _LONGEST_REQUEST)
        return not self.is_answered and self.sent_at < cut_off


class SentForm(Sent):
    """A form that is being acted on or, once it has `leads_to`, has been."""

    leads_to = models.TextField(blank=True)
    is_anonymous = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["id"], condition=models.Q(is_anonymous=True), name="anonymous_forms"
            )
        ]

    @property
    def is_answered(self) -> bool:
        return bool(self.leads_to)


class SentRequest(Sent):
    """A request with an `Idempotency-Key`. Its digest is of the account and the key."""

    contents = models.CharField(max_length=64)  # A digest of the method, the path and the body.
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    answer = models.TextField(blank=True)

    @property
    def is_answered(self) -> bool:
        return self.status is not None


class KeptFile(models.Model):
    """The file of a form that came back, since a page cannot choose a file for its reader."""

    key = models.CharField(max_length=64, unique=True)
    name = models.TextField()
    data = models.BinaryField()
    # Without the index, finding the old ones would read through every file.
    kept_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name
