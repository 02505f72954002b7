from django.db import models
from django.db.models.functions import Now


class Job(models.Model):
    """Background work still to do. A row stays until its outcome is stored."""

    class Kind(models.TextChoices):
        REFEREE = "referee", "referee result"
        PLAY = "play", "play match"
        CHECK = "check", "check bot version"
        TRIAL = "trial", "play trial"
        LADDER = "ladder", "schedule ladder"
        REFIT = "refit", "refit league"
        FILTER = "filter", "fit filtered rankings"
        REVIEW = "review", "review result"
        START = "start", "start tournament"
        START_SEASON = "start_season", "start season"
        UPLOAD = "upload", "read upload"
        EXPIRE = "expire", "clear what has expired"
        ROOM_RESULT = "room_result", "enter result of room"
        ROOM_REVIEW = "room_review", "review room"

    class Queue(models.TextChoices):
        URGENT = "doublesix.urgent"
        ANALYTICS = "doublesix.analytics"
        BOTS = "doublesix.bots"

    QUEUES = {
        **dict.fromkeys((Kind.REFEREE, Kind.UPLOAD, Kind.START, Kind.EXPIRE), Queue.URGENT),
        **dict.fromkeys((Kind.REFIT, Kind.FILTER, Kind.LADDER, Kind.REVIEW), Queue.ANALYTICS),
        **dict.fromkeys((Kind.PLAY, Kind.CHECK, Kind.TRIAL), Queue.BOTS),
        Kind.START_SEASON: Queue.ANALYTICS,
        Kind.ROOM_RESULT: Queue.URGENT,
        Kind.ROOM_REVIEW: Queue.ANALYTICS,
    }
    BACKGROUND = "site's ladders"

    class Priority(models.IntegerChoices):
        """Lower goes first, within one share of a queue."""

        SOMEONE_WAITS = 10
        CHECK = 20
        REFIT = 25
        REVIEW = 28
        LONG_REVIEW = 29
        TOURNAMENT = 30
        NEW_BOT = 40
        LADDER = 50

    kind = models.CharField(max_length=20, choices=Kind)
    target = models.BigIntegerField()
    queue = models.CharField(max_length=20, choices=Queue)
    share = models.CharField(max_length=40)  # Whose turn it uses, such as a league's.
    priority = models.SmallIntegerField(choices=Priority)
    # When a worker may take it: now, after a retry's pause or after a lease. Null: set aside.
    due_at = models.DateTimeField(null=True, db_default=Now())
    runs_uploads = models.BooleanField(default=False)
    language = models.CharField(max_length=20, default="en")  # Of whoever asked for it.
    token = models.CharField(max_length=32, blank=True, db_index=True)
    attempts = models.PositiveSmallIntegerField(default=0)
    error = models.TextField(blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["queue", "share", "priority", "id"]),
            models.Index(fields=["kind", "target"]),
        ]

    def __str__(self) -> str:
        return f"{self.get_kind_display()} {self.target}"


class Worker(models.Model):
    """A Celery worker, as it last reported itself."""

    name = models.TextField(unique=True)
    seen_at = models.DateTimeField()
    why_no_uploads = models.TextField(blank=True)

    def __str__(self) -> str:
        return self.name
