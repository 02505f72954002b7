"""What workers derive from a league's results. Any of it can be deleted, and made again."""

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext

from tournaments import labels
from tournaments.models.leagues import League, Player, Season
from tournaments.models.tournaments import Tournament


class Ranking(models.Model):
    """The ratings of one game in one league, of its people or of its bots, who never meet.

    One with a season or dates is made when a reader asks for it, and only the latest few are kept.
    """

    league = models.ForeignKey(League, models.CASCADE, related_name="rankings")
    game = models.CharField(max_length=30, choices=labels.games)
    is_for_bots = models.BooleanField(default=False)
    season = models.ForeignKey(Season, models.CASCADE, null=True, blank=True, related_name="+")
    since = models.DateField(null=True, blank=True)
    until = models.DateField(null=True, blank=True)
    period = models.CharField(max_length=50, blank=True)  # Those three as one key, without nulls.
    is_wanted = models.BooleanField(default=False)
    asked_at = models.DateTimeField(default=timezone.now)
    # The league's revision when the results were read, and a fingerprint of them.
    revision = models.PositiveBigIntegerField(default=0)
    digest = models.CharField(max_length=64, blank=True)
    matches = models.PositiveIntegerField(default=0)
    report = models.JSONField(default=dict)  # A `rankings.analysis.RankingReport`.

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "league", "game", "is_for_bots", "period", name="one_ranking_per_selection"
            )
        ]

    def __str__(self) -> str:
        return f"{self.game} in {self.league}"

    @property
    def choice(self) -> str:
        """Return the name of this ranking's game in a URL."""
        return f"{self.game}-bots" if self.is_for_bots else self.game

    @property
    def label(self) -> str:
        game = self.get_game_display()
        return gettext("%s (bots)") % game if self.is_for_bots else game


class Rating(models.Model):
    ranking = models.ForeignKey(Ranking, models.CASCADE, related_name="ratings")
    player = models.ForeignKey(Player, models.CASCADE, related_name="ratings")
    # The three ranks are null for a version that has left the site's ladder.
    rank = models.PositiveIntegerField(null=True)
    rating = models.FloatField()
    low = models.FloatField()
    high = models.FloatField()
    played = models.PositiveIntegerField()
    best_rank = models.PositiveIntegerField(null=True)
    worst_rank = models.PositiveIntegerField(null=True)
    group = models.PositiveIntegerField()
    points = models.FloatField()  # League points, before penalties.
    # The change in strength over the period, with its interval. Null where too little is known.
    change = models.FloatField(null=True)
    change_low = models.FloatField(null=True)
    change_high = models.FloatField(null=True)
    profile = models.JSONField(default=dict)  # A `rankings.analysis.Profile`.

    class Meta:
        ordering = ["-rating", "player"]
        indexes = [models.Index(fields=["ranking", "-rating", "player"])]

    def __str__(self) -> str:
        return f"{self.rating:.0f}"

    @property
    def spread(self) -> int:
        return round((self.high - self.low) / 2)

    @property
    def ranks(self) -> str:
        best, worst = self.best_rank, self.worst_rank
        return str(best or "") if best == worst else f"{best}–{worst}"

    def as_dict(self) -> dict[str, str | float | None]:
        """Return the columns of `doublesix ratings`."""
        interval = {name: round(getattr(self, name), 1) for name in ("rating", "low", "high")}
        return {"rank": self.rank, "name": self.player.name, **interval, "played": self.played}


class Forecast(models.Model):
    """How an unfinished tournament may end. `chances` has [entrant, [chance of each place]]."""

    tournament = models.OneToOneField(Tournament, models.CASCADE, primary_key=True)
    playouts = models.PositiveIntegerField()
    places = models.JSONField()
    chances = models.JSONField()
    basis = models.JSONField()  # A `rankings.strengths.Basis`.

    def __str__(self) -> str:
        return f"forecast of {self.tournament}"


class StoredTable(models.Model):
    """A table too large to count while a reader waits: see `standings.large_tables`."""

    league = models.ForeignKey(League, models.CASCADE, related_name="+")
    scope = models.CharField(max_length=80)
    by = models.CharField(max_length=6)
    has_pairs = models.BooleanField()
    basis = models.JSONField()
    data = models.BinaryField()
    trend = models.JSONField(default=dict, db_default={})  # Form, and earlier places.

    class Meta:
        constraints = [models.UniqueConstraint("league", "scope", "by", name="one_table_per_scope")]

    def __str__(self) -> str:
        return f"table of {self.scope}"
