from django.db import models

from tournaments import labels
from tournaments.models.leagues import League, Player


class Ranking(models.Model):
    """The ratings of one game in one league, as a worker last fitted them."""

    league = models.ForeignKey(League, models.CASCADE, related_name="rankings")
    game = models.CharField(max_length=30, choices=labels.games)
    revision = models.PositiveBigIntegerField(
        default=0
    )  # The league's, when its results were read.

    class Meta:
        constraints = [models.UniqueConstraint("league", "game", name="one_ranking_per_game")]

    def __str__(self) -> str:
        return f"{self.game} in {self.league}"


class Rating(models.Model):
    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    rating = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    played = models.PositiveIntegerField()

    class Meta:
        ordering = ["-rating", "player"]

    def __str__(self) -> str:
        return f"{self.rating:.0f}"

    @property
    def spread(self) -> int:
        return round((self.high - self.low) / 2)
