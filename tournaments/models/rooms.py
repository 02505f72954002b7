import json
from datetime import timedelta
from functools import cached_property, lru_cache

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.match_rules import SEATS, Rules
from engine.rules import make_rules
from tournaments import labels
from tournaments.models.accounts import User
from tournaments.models.matches import Match


@lru_cache(maxsize=200)  # Every move reads its room anew, and most rooms have the same rules.
def _rules(game: str, players: int, options: str) -> Rules:
    return make_rules(game, players, json.loads(options))


class Room(models.Model):
    """A match played on the site. Its rules, seed and moves give everything else."""

    KEPT_UNFINISHED = timedelta(days=7)

    class Forfeit(models.TextChoices):
        RESIGNED = "resigned"
        OUT_OF_TIME = "time"

    game = models.CharField(max_length=30, choices=labels.games)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    seed = models.CharField(max_length=32)  # In hexadecimal. It gives every deal, so never show it.
    moves = models.TextField(blank=True)  # Such as "A:6-6 B:draw B:6-3@L ".
    step = models.PositiveIntegerField(default=0)  # How many moves there are.
    # Counts changes of any kind, to the room or its seats.
    revision = models.PositiveIntegerField(default=0, db_default=0)
    # It has not begun, so it shows no tile and takes no move.
    is_waiting = models.BooleanField(default=False, db_default=False)
    is_finished = models.BooleanField(default=False)
    # By side, once it is finished. Null too in rooms that finished before scores were stored.
    scores = models.JSONField(null=True)
    winner = models.PositiveSmallIntegerField(null=True)  # A side. Null for a tie.
    # The seat that gave the match up, and how.
    forfeiter = models.PositiveSmallIntegerField(null=True)
    forfeit = models.CharField(
        max_length=10, choices=Forfeit, blank=True, default="", db_default=""
    )
    # The clock, in seconds: for each move, and each seat's reserve at the start. Null without one.
    clock_seconds = models.PositiveIntegerField(null=True)
    clock_reserve = models.PositiveIntegerField(null=True)
    # These three are here and not in the seats, so that a move stays one conditional update.
    reserves = models.JSONField(default=list, db_default=[])  # By seat, when this turn began.
    due_at = models.DateTimeField(null=True)  # When this turn's time and reserve run out.
    stand_ins = models.JSONField(default=list, db_default=[])  # People's seats that a bot plays.
    listed_until = models.DateTimeField(null=True)  # Until then it is shown as an open table.
    is_public = models.BooleanField(default=False, db_default=False)  # Anyone may find and watch.
    # Whoever has it may watch. It is null until it is needed.
    watch_token = models.CharField(blank=True, max_length=32, null=True, unique=True)
    is_rated = models.BooleanField(default=False, db_default=False)
    # Where its result was logged for the ratings.
    rated_match = models.OneToOneField(Match, models.SET_NULL, null=True, related_name="+")
    moved_at = models.DateTimeField(default=timezone.now)
    expires_at = models.DateTimeField()
    opened_from = models.CharField(max_length=64, blank=True)  # A keyed hash of the address.
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, related_name="+")
    # The tournament's match that it decides, and that match's `seating` and `revision` at the time.
    match = models.ForeignKey(Match, models.CASCADE, null=True, related_name="rooms")
    match_state = models.TextField(blank=True)
    # As `Review.decisions`, and each seat's loss per decision. Null until a worker has made it.
    decisions = models.JSONField(null=True)
    losses = models.JSONField(default=list)
    wants_review = models.BooleanField(default=False)
    review_progress = models.JSONField(default=dict)  # As `Review.progress`.

    class Meta:
        # Given an index of all rooms, SQLite would read it through to count the unfinished ones.
        indexes = [
            models.Index(
                fields=["opened_from", "expires_at"],
                condition=models.Q(is_finished=False),
                name="unfinished_rooms",
            ),
            models.Index(
                fields=["opened_from", "moved_at"],
                condition=models.Q(is_finished=True),
                name="finished_rooms",
            ),
            models.Index(
                fields=["expires_at"],
                condition=models.Q(is_finished=True),
                name="finished_rooms_by_expiry",
            ),
            models.Index(
                fields=["due_at"], condition=models.Q(due_at__isnull=False), name="running_clocks"
            ),
            models.Index(
                fields=["listed_until"],
                condition=models.Q(listed_until__isnull=False),
                name="open_tables",
            ),
            models.Index(
                fields=["moved_at"],
                condition=models.Q(is_public=True, is_finished=False),
                name="rooms_to_watch",
            ),
        ]

    def __str__(self) -> str:
        return f"room {self.pk}"

    @cached_property
    def rules(self) -> Rules:
        return _rules(self.game, self.players, json.dumps(self.options))

    @cached_property
    def seated(self) -> list["RoomSeat"]:
        return list(self.seats.all())

    @property
    def people(self) -> list["RoomSeat"]:
        """The seats that are not house bots', with any that are still open."""
        return [seat for seat in self.seated if not seat.bot]

    @property
    def is_friendly(self) -> bool:
        """Whether it counts for neither a rating nor a tournament."""
        return not (self.is_rated or self.match_state)

    @property
    def is_void(self) -> bool:
        """Whether it was opened for a tournament's match that has gone on without it."""
        return bool(self.match_state) and self.match_id is None

    def decides(self, match: Match | None) -> bool:
        """Say whether the match still waits for this room's outcome."""
        return bool(
            match and match.status in Match.IN_PLAY and match.room_state == self.match_state
        )

    @property
    def is_in_play(self) -> bool:
        return not (self.is_waiting or self.is_finished or self.is_void)

    @property
    def status(self) -> str:
        if self.is_finished:
            return "finished"
        return "waiting" if self.is_waiting else "void" if self.is_void else "playing"


class RoomSeat(models.Model):
    """A house bot, or a person. Whoever has a person's token plays that seat.

    A seat with neither a bot nor a token is open, and anyone may join it.
    """

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    bot = models.CharField(max_length=20, blank=True)
    name = models.TextField(blank=True)
    token = models.CharField(blank=True, max_length=32, null=True, unique=True)
    is_taken = models.BooleanField(default=False)  # Someone has come to it.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="room_seats")
    # When its person first came to this room. Unlike `is_taken`, a rematch does not inherit it.
    # While the room waits, it is when they were last seen there.
    came_at = models.DateTimeField(null=True)
    tally = models.JSONField(null=True)  # As `Loss.tally`, once the room has been reviewed.

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("room", "number", name="one_in_a_room_seat")]

    def __str__(self) -> str:
        """Two seats may give the same name. `rooms.names.of` tells them apart."""
        if self.is_open:
            return _("Open seat")
        return self.name or self.bot or _("Player %s") % SEATS[self.number]

    def get_absolute_url(self) -> str:
        return f"/rooms/{self.token}/"

    @property
    def is_open(self) -> bool:
        return not (self.bot or self.token)


class Heartbeat(models.Model):
    """When a web process last kept the rooms' clocks. A gap means that the site was down.

    There is at most one row.
    """

    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"heartbeat at {self.seen_at}"
