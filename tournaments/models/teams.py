"""A team is a `Player`, which lasts from season to season. A `Team` is what it is in one season."""

from datetime import date
from typing import TYPE_CHECKING

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.leagues import League, Player, Season

if TYPE_CHECKING:
    from tournaments.models.tournaments import Tournament


class Team(models.Model):
    """A season's divisions and cups refer to it. Without a season, it is in one tournament."""

    league = models.ForeignKey(League, models.CASCADE, related_name="teams")
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="teams")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="teams")
    # What it was called that season. Empty: what it is called now.
    name = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    venue = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    # The secret in its captain's link. Empty: it has none.
    captain_code = models.CharField(max_length=32, blank=True, db_index=True)

    class Meta:
        constraints = [models.UniqueConstraint("season", "player", name="one_team_a_season")]

    def __str__(self) -> str:
        return self.name or str(self.player)

    @property
    def shown_name(self) -> str:
        return self.name or self.player.name

    @property
    def squad(self) -> list[Player]:
        """List those who have not left. For many teams, prefetch `registrations__player`."""
        return [each.player for each in self.registrations.all() if each.left is None]


class RegistrationQuerySet(models.QuerySet["Registration"]):
    def of(self, tournament: "Tournament") -> "RegistrationQuerySet":
        """Keep those with the teams of that tournament."""
        return self.filter(team__in=tournament.entrants.values("team"))

    def on(self, day: date) -> "RegistrationQuerySet":
        return self.exclude(joined__gt=day).exclude(left__lte=day)

    def current(self) -> "RegistrationQuerySet":
        return self.filter(left=None)

    def oldest_first(self) -> "RegistrationQuerySet":
        """Order them so that a player's last one is with the team that they last joined."""
        season, left = models.F("team__season"), models.F("left")
        return self.order_by(season.asc(nulls_first=True), left.asc(nulls_last=True), "pk")


class Registration(models.Model):
    """Puts a player in a team's squad, from the day `joined` until the day before `left`."""

    team = models.ForeignKey(Team, models.CASCADE, related_name="registrations")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="registrations")
    joined = models.DateField(null=True, blank=True)
    left = models.DateField(null=True, blank=True)
    # The club that they had when they left. Empty: the player's club, or else the team's.
    club = models.CharField(max_length=limits.NAME_LENGTH, blank=True)

    objects = RegistrationQuerySet.as_manager()

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} of {self.team}"

    def covers(self, day: date | None) -> bool:
        """Say whether it holds on that day or, without one, whether the player has not left."""
        if day is None:
            return self.left is None
        return (self.joined or date.min) <= day and (self.left is None or day < self.left)

    def overlaps(self, other: "Registration") -> bool:
        start = max(self.joined or date.min, other.joined or date.min)
        return self.covers(start) and other.covers(start)


class TeamDifference(models.Model):
    """Says where a team's tournaments disagreed, when an upgrade made one team of their copies."""

    class Kind(models.TextChoices):
        VENUE = "venue", _("Venue")
        SQUAD = "squad", _("Squad")
        LINK = "link", _("Captain's link")

    team = models.ForeignKey(Team, models.CASCADE, related_name="differences")
    kind = models.CharField(max_length=10, choices=Kind)
    tournament = models.CharField(max_length=limits.NAME_LENGTH)  # The name of the one that lost.
    # Neither ever holds a secret code.
    kept = models.TextField(blank=True)
    other = models.TextField(blank=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.kind} of {self.team} in {self.tournament}"


class EarlierLink(models.Model):
    """A second link that a captain was given, before two copies of the team became one.

    It stands for the team's own code, so whatever revokes or renews that ends this link too.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    code = models.CharField(max_length=32, db_index=True)
    stands_for = models.CharField(max_length=32)

    def __str__(self) -> str:
        return f"earlier link {self.pk}"
