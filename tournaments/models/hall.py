from datetime import timedelta

from django.db import models
from django.urls import reverse
from django.utils import timezone

from tournaments.models.tournaments import Tournament


class TableCode(models.Model):
    """The secret in a table's QR code. It is not hashed, so that it can be printed again."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="table_codes")
    table = models.PositiveIntegerField()
    code = models.CharField(max_length=32, unique=True)

    class Meta:
        ordering = ["table"]
        constraints = [models.UniqueConstraint("tournament", "table", name="one_code_per_table")]

    def __str__(self) -> str:
        return f"table {self.table}"

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.code])


class Clock(models.Model):
    """The time for one round. While it is paused, `ends_at` is as of `paused_at`."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    round = models.PositiveIntegerField()
    minutes = models.PositiveSmallIntegerField()
    ends_at = models.DateTimeField()
    paused_at = models.DateTimeField(null=True, blank=True)

    def __str__(self) -> str:
        minutes, seconds = divmod(self.seconds_left, 60)
        return f"{minutes}:{seconds:02}"

    @property
    def seconds_left(self) -> int:
        left = self.ends_at - (self.paused_at or timezone.now())
        return round(max(left, timedelta()).total_seconds())
