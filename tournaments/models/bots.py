from django.db import models
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from analytics.names import name_key
from tournaments import labels, limits
from tournaments.models.accounts import User


class Bot(models.Model):
    """A program that plays. A house bot has no owner, and plays every game."""

    slug = models.SlugField(max_length=60, unique=True)
    name = models.TextField()
    key = models.TextField()  # The name as its owner typed it, folded.
    owner = models.ForeignKey(User, models.PROTECT, null=True, blank=True, related_name="bots")
    game = models.CharField(max_length=30, choices=labels.games, blank=True)
    # If given, it plays only there, on no public ladder, and only that league can see it.
    league = models.ForeignKey(
        "tournaments.League", models.CASCADE, null=True, blank=True, related_name="bots"
    )

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("bot", args=[self.slug])

    @property
    def typed_name(self) -> str:
        """Return the name without its author's, which is added where another bot had it first."""
        start = self.name.rpartition(" (")[0]
        return start if start and name_key(start) == self.key else self.name


class BotVersion(models.Model):
    """One upload of a bot. Its code never changes, so neither does its strength."""

    class Status(models.TextChoices):
        CHECKING = "checking", _("Being checked")
        ACTIVE = "active", _("Active")
        REJECTED = "rejected", _("Rejected")
        BENCHED = "benched", _("Benched")
        REPLACED = "replaced", pgettext_lazy("a version of a bot", "Replaced")

    # Of the versions that passed their checks, only the newest can be active.
    PASSED = (Status.ACTIVE, Status.BENCHED, Status.REPLACED)

    bot = models.ForeignKey(Bot, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField()
    status = models.CharField(max_length=10, choices=Status, default=Status.CHECKING)
    fault = models.TextField(blank=True)  # Why it is rejected or benched, for its owner alone.
    recent_forfeits = models.PositiveIntegerField(default=0)  # A bit for each recent match.
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint("bot", "number", name="one_version_per_number")]

    def __str__(self) -> str:
        return self.bot.name if self.number == 1 else f"{self.bot.name} v{self.number}"

    def get_absolute_url(self) -> str:
        return reverse("bot-version", args=[self.bot.slug, self.number])

    @property
    def player_name(self) -> str:
        """Return the name for a roster. If it is too long, the middle goes and the number stays."""
        name, half = str(self), limits.NAME_LENGTH // 2
        return name if len(name) <= limits.NAME_LENGTH else f"{name[: half - 1]}…{name[-half:]}"


class Bundle(models.Model):
    """A version's files, as one checked zip. They are apart so that lists never load them."""

    version = models.OneToOneField(BotVersion, models.CASCADE, primary_key=True)
    data = models.BinaryField()
    size = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"files of {self.version}"


class BotLog(models.Model):
    """What a version printed in a match, or in its check match, and why it forfeited."""

    version = models.ForeignKey(BotVersion, models.CASCADE, related_name="logs")
    match = models.ForeignKey("tournaments.Match", models.CASCADE, null=True, related_name="+")
    output = models.TextField(blank=True)
    fault = models.TextField(blank=True)
    moves = models.JSONField(default=list, blank=True)  # Each is the fields of a `MoveNote`.
    record_digest = models.CharField(max_length=64, blank=True)  # Of the record that they fit.

    def __str__(self) -> str:
        return f"log of {self.version}"


class Trial(models.Model):
    """A sequential test of a version against an earlier one."""

    class Verdict(models.TextChoices):
        BETTER = "better", _("Better")
        WORSE = "worse", _("Worse")
        LEVEL = "level", _("No difference found")
        STOPPED = "stopped", _("Stopped")

    version = models.ForeignKey(BotVersion, models.CASCADE, related_name="trials")
    against = models.ForeignKey(BotVersion, models.CASCADE, related_name="+")
    seed = models.CharField(max_length=64)
    margins = models.JSONField(default=list)  # Points a match ahead, for each paired deal.
    verdict = models.CharField(max_length=10, choices=Verdict, blank=True)
    fault = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint("version", "against", name="one_trial_per_pair")]

    def __str__(self) -> str:
        return f"{self.version} against {self.against}"

    @property
    def margin(self) -> float:
        return float(sum(self.margins) / (len(self.margins) or 1))
