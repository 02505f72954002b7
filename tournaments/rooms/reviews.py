"""Having a finished room reviewed, for those who sat in it."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from engine.review import review
from tournaments.accounts import throttle
from tournaments.errors import Conflict
from tournaments.jobs import queue
from tournaments.models import Job, Room
from tournaments.replay import reviews
from tournaments.rooms import playing


def ask(room: Room, address: str) -> None:
    """Queue a review of the room, unless it has one. It arrives in `decisions` and `losses`."""
    if not room.is_finished:
        raise Conflict(_("This match is not over yet."))
    if room.wants_review:
        return
    throttle.spend(throttle.REVIEW, address)
    with transaction.atomic():
        reviews.check_space(Job.Kind.ROOM_REVIEW)
        if Room.objects.filter(pk=room.pk, wants_review=False).update(wants_review=True):
            queue.enqueue(Job.Kind.ROOM_REVIEW, room.pk, Job.Priority.REVIEW)
    room.wants_review = True


def make(room_id: int) -> Callable[[], None]:
    """Review a room, as a job."""
    rooms = Room.objects.filter(pk=room_id)
    if (room := rooms.first()) is None:
        return lambda: None
    found = review(playing.record_of(room).match)
    decisions = [reviews.as_stored(0, each) | {"seat": each.seat} for each in found.decisions]

    def store() -> None:
        rooms.update(decisions=decisions, losses=found.loss_per_decision)

    return store


def give_up(room_id: int, reason: str) -> None:
    """Forget the request, so that it can be made again."""
    Room.objects.filter(pk=room_id).update(wants_review=False)
