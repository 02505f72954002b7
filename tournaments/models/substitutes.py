"""Teams whose players are seated as individuals, and changes of player during a tournament."""

from django.db import models
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.leagues import Player
from tournaments.models.tournaments import Entrant, Tournament


class RotatingTeam(models.Model):
    """A team of four and its bench, in one tournament. Each starter is an entrant of their own."""

    STARTERS = 4

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="rotating_teams")
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def starters(self) -> models.QuerySet[Entrant]:
        playing = Entrant.objects.filter(tournament=self.tournament_id, has_withdrawn=False)
        return playing.filter(player__rotating_places__team=self)


class RotatingMember(models.Model):
    """A starter, if the player is an entrant who has not withdrawn, and otherwise on the bench."""

    team = models.ForeignKey(RotatingTeam, models.CASCADE, related_name="members")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="rotating_places")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} of {self.team}"


class Substitution(models.Model):
    """Lists one change of player. The seats say who played each match.

    `entrant` is the fixed pair, or the entry of the starter who went out.
    """

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="substitutions")
    player_out = models.ForeignKey(Player, models.RESTRICT, related_name="substitutions_out")
    player_in = models.ForeignKey(Player, models.RESTRICT, related_name="substitutions_in")
    round = models.PositiveIntegerField()  # The first in which it holds.

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player_in} for {self.player_out}"
