"""What the site remembers of the forms and requests that it was sent. None of it outlasts a day."""

from django.db import models
from django.utils import timezone


class SentForm(models.Model):
    """A form that is being acted on or, once it has `leads_to`, has been."""

    digest = models.CharField(max_length=64, unique=True)
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    leads_to = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest


class SentRequest(models.Model):
    """A request with an `Idempotency-Key`. It is being acted on until it has a `status`."""

    digest = models.CharField(max_length=64, unique=True)  # Of the account and the key.
    contents = models.CharField(max_length=64)  # A digest of the method, the path and the body.
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)
    status = models.PositiveSmallIntegerField(null=True, blank=True)
    answer = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.digest


class KeptFile(models.Model):
    """The file of a form that came back, since a page cannot choose a file for its reader."""

    key = models.CharField(max_length=64, unique=True)
    name = models.TextField()
    data = models.BinaryField()
    kept_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name
