from django.db import models
from django.urls import reverse

from tournaments.models.accounts import User
from tournaments.models.leagues import League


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
    # `Choices` and `Preview` of `imports.previews`.
    choices = models.JSONField(default=dict, blank=True)
    preview = models.JSONField(default=dict, blank=True)
    may_replace = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("upload", args=[self.league.slug, self.pk])

    @property
    def is_with_a_worker(self) -> bool:
        return self.status in (self.Status.READING, self.Status.STORING)
