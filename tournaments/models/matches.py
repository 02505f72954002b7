import datetime as dates
from collections.abc import Iterable, Sized
from functools import cached_property

from django.apps import apps
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from analytics import outcomes
from analytics.results import Colour, Wins
from tournaments import labels, limits
from tournaments.models.accounts import User
from tournaments.models.jobs import Job
from tournaments.models.leagues import Player
from tournaments.models.tournaments import Entrant, Tournament


class MatchQuerySet(models.QuerySet["Match"]):
    def in_order(self) -> "MatchQuerySet":
        return self.order_by("round", "table", "pk")

    def played(self) -> "MatchQuerySet":
        """Keep the matches with a result that someone entered or sent in, or that bots played."""
        given = Result.objects.filter(match=models.OuterRef("pk"), is_walkover=False)
        return self.filter(models.Exists(given.exclude(state=Result.State.REPLACED)))

    def detailed(self) -> "MatchQuerySet":
        """Fetch all that `sides`, `result` and `shown_status` need, in three queries."""
        claimed = Job.objects.filter(kind=Job.Kind.PLAY, target=models.OuterRef("pk"), token__gt="")
        final = Result.objects.filter(state=Result.State.FINAL).defer("record")
        given = apps.get_model("tournaments", "Sanction").objects.filter(
            match=models.OuterRef("match"), player=models.OuterRef("player")
        )
        ending = models.Q(is_absence=True) | models.Q(card__in=(Colour.RED, Colour.BLACK))
        seats = Seat.objects.select_related("player", "entrant__team").annotate(
            is_out=models.Exists(given.filter(ending)),
            has_lost_points=models.Exists(given.filter(points__gt=0)),
        )
        return self.annotate(is_claimed=models.Exists(claimed)).prefetch_related(
            models.Prefetch("seats", seats),
            models.Prefetch("results", final, to_attr="final"),
        )


class Match(models.Model):
    class Status(models.TextChoices):
        WAITING = "waiting", _("Waiting")
        READY = "ready", _("To play")
        RUNNING = "running", _("Being played")  # Shown, never stored: a worker may die.
        SUBMITTED = "submitted", _("Sent in")
        DISPUTED = "disputed", _("Disputed")
        FINISHED = "finished", _("Finished")
        BYE = "bye", _("Bye")
        VOID = "void", _("Void")

    IN_PLAY = (Status.READY, Status.SUBMITTED, Status.DISPUTED)
    UNPLAYED = (Status.READY, Status.WAITING)
    OVER = (Status.FINISHED, Status.BYE, Status.VOID)

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="matches")
    # Matches made by one call of the format share a draw. The format's `Pairing` gives `round`,
    # `stage`, `key`, `feeds` and `flaw`.
    draw = models.PositiveIntegerField(default=1)
    round = models.PositiveIntegerField()
    stage = models.CharField(max_length=20, blank=True)
    key = models.CharField(max_length=20, blank=True)
    feeds = models.JSONField(default=list, blank=True)
    flaw = models.CharField(max_length=20, blank=True)
    table = models.PositiveIntegerField()
    # A copy, so that the match keeps the game and options that it started with.
    game = models.CharField(max_length=30, choices=labels.games)
    rules = models.JSONField(default=dict, blank=True)
    date = models.DateField(null=True, blank=True)  # When it is due. The first side is at home.
    time = models.TimeField(null=True, blank=True)  # In the league's time zone.
    is_postponed = models.BooleanField(default=False, db_default=False)  # Its date was cleared.
    venue = models.CharField(max_length=limits.NAME_LENGTH, blank=True)
    depth = models.IntegerField(null=True, blank=True)  # Its level in an imported knockout.
    # Its row in the last file that had it, which the next file is compared with.
    file_row = models.TextField(blank=True)
    status = models.CharField(max_length=10, choices=Status)
    revision = models.PositiveIntegerField(default=0)
    error = models.TextField(blank=True)

    objects = MatchQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["tournament", "status", "revision"]),
            models.Index(fields=["tournament", "round", "table"]),
        ]

    def __str__(self) -> str:
        return f"match {self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.pk])

    @cached_property
    def sides(self) -> list[list["Seat"]]:
        """Return the seats by side. In a bracket, a side that nobody has reached is empty."""
        seats = self.seats.all()
        count = max([len(self.feeds), *(seat.side + 1 for seat in seats)])
        return [[seat for seat in seats if seat.side == side] for side in range(count)]

    @property
    def side_names(self) -> list[str]:
        return self.names_of([seat.label for seat in side] for side in self.sides)

    @staticmethod
    def names_of(sides: Iterable[Iterable[object]]) -> list[str]:
        return [" + ".join(map(str, side)) for side in sides]

    @property
    def day(self) -> dates.date | None:
        """Return the date to show: when it was played, or else when it is due."""
        result = self.result
        is_played = result and result.scores and not (result.forfeits or result.is_walkover)
        if result and (is_played or not self.date):
            return result.played_on or self.date
        return self.date

    @property
    def awaits_new_date(self) -> bool:
        """Say whether it is postponed, and nobody has given it a date or a result since."""
        return self.is_postponed and self.status in self.UNPLAYED and self.date is None

    @property
    def squad_day(self) -> dates.date:
        """Return the day whose squads may play it."""
        if self.date:
            return self.date
        final = self.results.filter(state=Result.State.FINAL)
        return final.values_list("played_on", flat=True).first() or self.tournament.league.today

    @property
    def start_time(self) -> dates.time | None:
        return self.time or self.tournament.time

    @property
    def seating(self) -> str:
        """Return a text that names this match and who sits in it, and changes with either."""
        return self.seating_of(self.pk, [[seat.player_id for seat in side] for side in self.sides])

    @property
    def room_state(self) -> str:
        """Return a text that changes when the match gets a result or other players."""
        return f"{self.seating} {self.revision}"

    @staticmethod
    def seating_of(pk: int, player_ids: list[list[int]]) -> str:
        return f"{pk}:{player_ids}"

    @property
    def is_in_a_knockout(self) -> bool:
        """Say whether its winner goes on, in a bracket that was drawn here or imported."""
        return bool(self.key) or self.depth is not None

    @property
    def is_cup_tie(self) -> bool:
        """Say whether it is a fixture of teams in a bracket, which a decider settles if level."""
        return bool(self.key) and self.tournament.is_team_event

    @property
    def takes_result(self) -> bool:
        return self.status != self.Status.WAITING and self.has_opponents(self.sides)

    @staticmethod
    def has_opponents(sides: Iterable[Sized]) -> bool:
        return sum(map(bool, sides)) > 1

    @property
    def result(self) -> "Result | None":
        return next(iter(vars(self)["final"]), None)

    @property
    def sanctioned_sides(self) -> list[int]:
        """List the sides with a sanction that decided the result, or changed what it counts."""
        if not (self.result and self.result.scores):
            return []

        def sides_where(mark: str) -> list[int]:
            return sorted({seat.side for side in self.sides for seat in side if vars(seat)[mark]})

        # Points change nothing in a forfeit, which has no score to take them from.
        return sides_where("is_out") or (
            [] if self.result.forfeits else sides_where("has_lost_points")
        )

    @property
    def sanction_note(self) -> str:
        if not (self.result and self.sanctioned_sides):
            return ""
        if self.result.forfeits:
            return gettext("Decided by a sanction")
        return self.result.decider or gettext("Changed by a sanction")

    @property
    def shown_status(self) -> "Match.Status":
        is_running = vars(self)["is_claimed"] and self.status == self.Status.READY
        return self.Status.RUNNING if is_running else self.Status(self.status)

    @property
    def wins(self) -> Wins:
        return Wins.named(self.rules.get("wins"))

    @property
    def winner(self) -> int | None:
        """Return the index of the side that won, or that has the bye."""
        if self.status == self.Status.BYE:
            return next(index for index, side in enumerate(self.sides) if side)
        return self.result.winner if self.result else None


class Seat(models.Model):
    """A player's place on a side of a match. A logged or imported match has no entrants."""

    # What `name` returns, for a query.
    NAME = models.Case(
        models.When(
            entrant__team__name__gt="",
            entrant__player=models.F("player"),
            then="entrant__team__name",
        ),
        default="player__name",
    )

    match = models.ForeignKey(Match, models.CASCADE, related_name="seats")
    side = models.PositiveSmallIntegerField()
    player = models.ForeignKey(Player, models.RESTRICT, related_name="seats")
    entrant = models.ForeignKey(Entrant, models.RESTRICT, null=True, related_name="seats")

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return f"{self.player} in {self.match}"

    @property
    def name(self) -> str:
        """Return the player's name or, for a team, the name that it had that season."""
        return self._name_that_season or self.player.name

    @property
    def label(self) -> str:
        return self._name_that_season or str(self.player)

    @property
    def _name_that_season(self) -> str:
        team = self.entrant.team if self.entrant else None
        return team.name if team and team.player_id == self.player_id else ""


class Result(models.Model):
    """One statement of how a match went. Those that were replaced are its history."""

    class State(models.TextChoices):
        PENDING = "pending", _("With the referee")
        SUBMITTED = "submitted", _("Sent in")
        FINAL = "final", _("Stands")
        REPLACED = "replaced", _("Replaced")

    match = models.ForeignKey(Match, models.CASCADE, related_name="results")
    state = models.CharField(max_length=10, choices=State)
    # The match's revision that this made, or, while pending, would make.
    revision = models.PositiveIntegerField()
    # Totals by side; none for a void match. `hands` and `games` are lists of such lists.
    scores = models.JSONField(default=list, blank=True)
    hands = models.JSONField(default=list, blank=True)
    games = models.JSONField(default=list, blank=True)
    forfeits = models.JSONField(default=list, blank=True)
    legs = models.JSONField(default=list, blank=True)  # Of a fixture's card: see `PlayedLeg`.
    # The side that goes through from a level fixture of a knockout, or because of a sanction.
    decided_for = models.PositiveSmallIntegerField(null=True, blank=True)
    # From a record, for each hand: how it ended, and the side that led it.
    endings = models.JSONField(default=list, blank=True)
    is_walkover = models.BooleanField(default=False)  # It follows from a withdrawal.
    # It stands in for the score that an absence, or a red or black card, made needless.
    is_by_sanction = models.BooleanField(default=False, db_default=False)
    record = models.TextField(blank=True)
    # The day on the league's own calendar. A file gives no more than that, and may not give it.
    played_on = models.DateField(null=True, blank=True)
    entered_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    sender = models.CharField(max_length=40, blank=True)  # The phone that sent it from a table.
    sequence = models.PositiveIntegerField(default=0)  # That phone counts the sheets it sends.
    entered_at = models.DateTimeField(default=timezone.now)
    source = models.TextField(blank=True)  # The name of the file that it was imported from.
    reason = models.TextField(blank=True)
    may_roll_back = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                "match", condition=models.Q(state="final"), name="one_final_result"
            )
        ]

    def __str__(self) -> str:
        """Return the score or, for the best of several, the games won and each game's score."""
        if not self.games:
            return _dashed(self.scores)
        won = outcomes.games_won(self.games, self.match.wins)
        return f"{_dashed(won)} ({', '.join(map(_dashed, self.games))})"

    @property
    def winner(self) -> int | None:
        if self.decided_for is not None:
            return self.decided_for
        return outcomes.winner(self.scores, self.games, self.forfeits, self.match.wins)

    @property
    def decider(self) -> str:
        """Say who went through, if the score does not."""
        if self.decided_for is None:
            return ""
        if not self.match.is_cup_tie:
            if self.state == self.State.REPLACED:
                return gettext("a sanction decided who went on")
            return gettext("%s went on by a sanction") % self.match.side_names[self.decided_for]
        if self.state == self.State.REPLACED:  # Other teams may have been seated since.
            if self.decided_for:
                return gettext("the away team won the decider")
            return gettext("the home team won the decider")
        return gettext("%s won the decider") % self.match.side_names[self.decided_for]

    @property
    def summary(self) -> str:
        if self.decider:
            return f"{self} ({self.decider})"
        if self.is_by_sanction:
            return gettext("Decided by a sanction")
        if self.forfeits:
            return gettext("Forfeit")
        return str(self) if self.scores or self.state == self.State.PENDING else gettext("Void")


def _dashed(scores: list[int]) -> str:
    return "–".join(map(str, scores))
