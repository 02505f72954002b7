from django.db import models

from tournaments.models.matches import Result, Seat


class Review(models.Model):
    """What each decision in a result's record cost. Until `is_done`, a worker has it."""

    result = models.OneToOneField(Result, models.CASCADE, primary_key=True)
    is_done = models.BooleanField(default=False)
    # Each has the game, hand and move that it is about, and the figures of an engine `Decision`.
    decisions = models.JSONField(default=list)
    progress = models.JSONField(default=dict)  # The `Progress` of `replay/review_turns.py`.

    def __str__(self) -> str:
        return f"review of {self.result.match}"


class Loss(models.Model):
    """The points that one player's decisions cost in all, in a reviewed match."""

    review = models.ForeignKey(Review, models.CASCADE, related_name="losses")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="losses")
    decisions = models.PositiveIntegerField()
    points = models.FloatField()
    # A `Tally` of `engine/weaknesses.py`. Null if the review was made before there were any.
    tally = models.JSONField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "losses"

    def __str__(self) -> str:
        return f"{self.seat}: {self.per_decision:.2f}"

    @property
    def per_decision(self) -> float:
        return self.points / self.decisions
