from pathlib import PurePath

from django.db import models
from django.urls import reverse
from django.utils import timezone

from analytics.names import name_key
from tournaments.models.accounts import User
from tournaments.models.leagues import League
from tournaments.models.tournaments import Tournament


class Upload(models.Model):
    """A file on its way into a league. Once it is imported, only the counts are kept."""

    class Status(models.TextChoices):
        READING = "reading"
        REFUSED = "refused"
        READY = "ready"
        STORING = "storing"
        DONE = "done"

    league = models.ForeignKey(League, models.CASCADE, related_name="uploads")
    user = models.ForeignKey(User, models.CASCADE, related_name="+")
    name = models.TextField()
    data = models.BinaryField()
    status = models.CharField(max_length=10, choices=Status, default=Status.READING)
    # An `imports.choices.Choices`, and an `imports.previews.Preview`.
    choices = models.JSONField(default=dict, blank=True)
    preview = models.JSONField(default=dict, blank=True)
    answers = models.JSONField(default=dict, blank=True)  # To the questions of its previews.
    # Without the index, finding the old ones would read through every file.
    sent_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.league.slug, self.pk])

    @property
    def is_with_a_worker(self) -> bool:
        return self.status in (self.Status.READING, self.Status.STORING)


class Source(models.Model):
    """How a tournament's last file with some headings was read. Its matches keep their rows."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="sources")
    file_name = models.TextField()
    headings = models.JSONField(null=True, blank=True)  # Null if they were not kept.
    choices = models.JSONField(default=dict, blank=True)  # The fields of `Columns` that were given.
    # A player's id for each doubtful name's key.
    names = models.JSONField(default=dict, blank=True)

    def __str__(self) -> str:
        return self.file_name

    @property
    def file_key(self) -> str:
        """Return the file's name as it is compared with the name of a tournament."""
        return name_key(PurePath(self.file_name).stem)
