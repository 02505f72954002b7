from functools import cached_property

from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.match_rules import SEATS, Rules
from engine.rules import make_rules
from tournaments import labels
from tournaments.models.accounts import User
from tournaments.models.matches import Match


class Room(models.Model):
    """A match played on the site. Its rules, seed and moves give everything else."""

    game = models.CharField(max_length=30, choices=labels.games)
    players = models.PositiveSmallIntegerField()
    options = models.JSONField(default=dict)
    seed = models.CharField(max_length=32)  # In hexadecimal. It gives every deal, so never show it.
    moves = models.TextField(blank=True)  # Such as "A:6-6 B:draw B:6-3@L ".
    step = models.PositiveIntegerField(default=0)  # How many moves there are.
    is_finished = models.BooleanField(default=False)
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
        ]

    def __str__(self) -> str:
        return f"room {self.pk}"

    @cached_property
    def rules(self) -> Rules:
        return make_rules(self.game, self.players, self.options)

    @cached_property
    def seated(self) -> list["RoomSeat"]:
        return list(self.seats.all())


class RoomSeat(models.Model):
    """A house bot, or a person. Whoever has a person's token plays that seat."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="seats")
    number = models.PositiveSmallIntegerField()
    bot = models.CharField(max_length=20, blank=True)
    name = models.TextField(blank=True)
    token = models.CharField(blank=True, max_length=32, null=True, unique=True)
    is_taken = models.BooleanField(default=False)  # Someone has come to it.
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="room_seats")

    class Meta:
        ordering = ["number"]
        constraints = [models.UniqueConstraint("room", "number", name="one_in_a_room_seat")]

    def __str__(self) -> str:
        return self.name or self.bot or _("Player %s") % SEATS[self.number]

    def get_absolute_url(self) -> str:
        return f"/rooms/{self.token}/"
