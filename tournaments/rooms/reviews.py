"""Having a finished room reviewed, for those who sat in it."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from engine.bots.search.trials import is_costly
from engine.review import average_loss
from tournaments.errors import Conflict
from tournaments.models import Job, Room
from tournaments.replay import review_turns
from tournaments.rooms import playing


def ask(room: Room, address: str) -> None:
    """Queue a review of the room, unless it has one. It arrives in `decisions` and `losses`."""
    if not room.is_finished:
        raise Conflict(_("This match is not over yet."))
    if room.wants_review:
        return
    with transaction.atomic():
        progress = review_turns.admit(address)
        progress.is_costly = is_costly(room.rules)
        unasked = Room.objects.filter(pk=room.pk, wants_review=False)
        if unasked.update(wants_review=True, review_progress=progress.model_dump()):
            progress.queue_next_turn(Job.Kind.ROOM_REVIEW, room.pk)
    room.wants_review = True


def make(room_id: int) -> Callable[[], None]:
    """Take a turn at reviewing a room, as a job."""
    rooms = Room.objects.filter(pk=room_id)
    if (room := rooms.first()) is None:
        return lambda: None
    progress = review_turns.Progress(**room.review_progress)

    def go_on() -> None:
        if rooms.update(review_progress=progress.model_dump()):
            progress.queue_next_turn(Job.Kind.ROOM_REVIEW, room.pk)

    if not progress.take_a_turn([playing.record_of(room).match]):
        return go_on
    decisions = [each.decision | {"seat": each.seat} for each in progress.verdicts]
    losses = [average_loss(progress.losses(0, seat)) for seat in range(room.players)]

    def store() -> None:
        rooms.update(decisions=decisions, losses=losses, review_progress={})

    return store


def give_up(room_id: int, reason: str) -> None:
    """Forget the request, so that it can be made again."""
    Room.objects.filter(pk=room_id).update(wants_review=False, review_progress={})
