"""What a refit stores for a league's front page and its roll of honour."""

from django.db import models

from tournaments.models.leagues import League, Player, Season
from tournaments.models.tournaments import Tournament


class Highlights(models.Model):
    league = models.OneToOneField(
        League, models.CASCADE, primary_key=True, related_name="highlights"
    )
    latest = models.JSONField(default=list)
    leaders = models.JSONField(default=list)
    coming = models.JSONField(default=list)
    records = models.JSONField(default=list)
    dates = models.JSONField(default=dict)  # By tournament: the first and the last day of play.

    def __str__(self) -> str:
        return f"highlights of {self.league}"


class Honour(models.Model):
    """A high place in a finished tournament, or in a season."""

    league = models.ForeignKey(League, models.CASCADE, related_name="honours")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="+"
    )
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="honours")
    place = models.PositiveSmallIntegerField()
    day = models.DateField(null=True, blank=True)

    def __str__(self) -> str:
        return f"{self.player}, place {self.place}"
