"""A federation is a league that other leagues, its clubs, have joined. No result is copied."""

from django.db import models

from tournaments.models.leagues import League, Player, Season
from tournaments.models.tournaments import Tournament


class Affiliation(models.Model):
    """A club's place in a federation. Until it is accepted, it is only the club's request."""

    club = models.OneToOneField(League, models.CASCADE, related_name="affiliation")
    federation = models.ForeignKey(League, models.CASCADE, related_name="affiliations")
    is_accepted = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.club} in {self.federation}"


class SettledLicence(models.Model):
    """The federation's answer about a club's player, which overrides their number and name."""

    affiliation = models.ForeignKey(Affiliation, models.CASCADE, related_name="settled_licences")
    player = models.OneToOneField(Player, models.CASCADE, related_name="settled_licence")
    # The federation's own player. Null: they are left out.
    counts_as = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    # The player's number at the time. Once it is another, the answer no longer holds.
    number = models.TextField(blank=True)

    def __str__(self) -> str:
        return f"{self.player} as {self.counts_as}"


class Weight(models.Model):
    """What a tournament weighs in a league's circuit. Without one: 1 if its own, and else 0."""

    league = models.ForeignKey(League, models.CASCADE, related_name="weights")
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="weights")
    weight = models.DecimalField(max_digits=6, decimal_places=3)
    # The federation's season in which a club's tournament counts.
    season = models.ForeignKey(Season, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint("league", "tournament", name="one_weight_a_league")]

    def __str__(self) -> str:
        return f"{self.tournament}: {float(self.weight):g}"
