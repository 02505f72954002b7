from django.db import models

from tournaments.models.leagues import Player
from tournaments.models.tournaments import Entrant, Tournament


class SquadMember(models.Model):
    """Puts a player in a team's squad, for one tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="squad_members")
    team = models.ForeignKey(Entrant, models.CASCADE, related_name="squad")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="squads")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("tournament", "player", name="one_squad_a_player")]

    def __str__(self) -> str:
        return f"{self.player} of {self.team}"
