from django.db import models
from django.utils.translation import pgettext_lazy

from tournaments.models.accounts import User
from tournaments.models.leagues import Player
from tournaments.models.matches import Match


class Sanction(models.Model):
    """Changes what a match counts for one of its players. The table's score stays as played."""

    class Colour(models.TextChoices):
        YELLOW = "yellow", pgettext_lazy("a referee's card", "Yellow card")
        RED = "red", pgettext_lazy("a referee's card", "Red card")
        BLACK = "black", pgettext_lazy("a referee's card", "Black card")

    match = models.ForeignKey(Match, models.CASCADE, related_name="sanctions")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="sanctions")
    # The referee gives exactly one of these three.
    points = models.PositiveIntegerField(default=0)
    card_given = models.CharField(max_length=6, choices=Colour, blank=True)
    is_absence = models.BooleanField(default=False)
    # The card that it came to, after the player's cards in earlier rounds.
    card = models.CharField(max_length=6, choices=Colour, blank=True)
    counts_for_pair = models.BooleanField(default=False)  # The player had a fixed partner.
    has_withdrawn_player = models.BooleanField(default=False)  # Then lifting it brings them back.
    reason = models.TextField()
    given_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"sanction of {self.player} in {self.match}"
