"""Having a finished room reviewed, for those who sat in it."""

from collections.abc import Callable
from itertools import accumulate

from django.db import transaction
from django.db.models import Exists
from django.utils.translation import gettext as _

from engine.bots.search.trials import is_costly
from engine.match import RefereedMatch
from engine.review import average_loss
from engine.weaknesses import Tally
from tournaments.errors import Conflict
from tournaments.models import Job, Room, RoomSeat
from tournaments.replay import review_turns
from tournaments.replay.marks import Stored
from tournaments.replay.reviews import TALLY
from tournaments.rooms import playing, positions


def ask(seat: RoomSeat, address: str, *, is_in_batch: bool = False) -> None:
    """Queue a review of the room, unless one is under way or has given this seat its tally."""
    room = seat.room
    if not room.is_finished:
        raise Conflict(_("This match is not over yet."))
    if seat.tally is not None or room.review_progress:
        return
    with transaction.atomic():
        progress = review_turns.admit(address, is_in_batch=is_in_batch)
        progress.is_costly, progress.wants_findings = is_costly(room.rules), True
        progress.learners = [each.number for each in room.people]
        lacks_tally = Exists(RoomSeat.objects.filter(pk=seat.pk, tally__isnull=True))
        unasked = Room.objects.filter(lacks_tally, pk=room.pk, review_progress={})
        if unasked.update(wants_review=True, review_progress=progress.model_dump(mode="json")):
            progress.queue_next_turn(Job.Kind.ROOM_REVIEW, room.pk)
    room.wants_review = True


def make(room_id: int) -> Callable[[], None]:
    """Take a turn at reviewing a room, as a job."""
    rooms = Room.objects.filter(pk=room_id)
    room = rooms.first()
    if room is None or (room.decisions is not None and not room.review_progress):
        return lambda: None
    progress, match = review_turns.Progress(**room.review_progress), playing.record_of(room).match

    def go_on() -> None:
        if rooms.update(review_progress=progress.model_dump(mode="json")):
            progress.queue_next_turn(Job.Kind.ROOM_REVIEW, room.pk)

    if not progress.take_a_turn([match]):
        return go_on
    progress.verdicts = _without_stand_ins(room, match, progress.verdicts)
    decisions = [each.decision | {"seat": each.seat} for each in progress.verdicts]
    losses = [average_loss(progress.losses(0, seat)) for seat in range(room.players)]

    def store() -> None:
        rooms.update(decisions=decisions, losses=losses, review_progress={})
        for number in progress.learners or ():
            tally = Tally()
            tally.add(progress.findings(0, number), room_id)
            seats = RoomSeat.objects.filter(room=room_id, number=number)
            seats.update(tally=TALLY.dump_python(tally, mode="json"))

    return store


def give_up(room_id: int, reason: str) -> None:
    """Forget the request, so that it can be made again. An earlier review stays."""
    rooms = Room.objects.filter(pk=room_id)
    rooms.update(review_progress={})
    rooms.filter(decisions__isnull=True).update(wants_review=False)


def decisions_of(seat: RoomSeat) -> list[Stored] | None:
    """Return None until the room has been reviewed."""
    if (decisions := seat.room.decisions) is None:
        return None
    return [each for each in decisions if each["seat"] == seat.number]


def mistakes_of(seat: RoomSeat) -> list[Stored]:
    """List the seat's mistakes, the costliest first."""
    mistakes = (each for each in decisions_of(seat) or () if each["is_mistake"])
    return sorted(mistakes, key=lambda each: -each["cost"])


def _without_stand_ins(
    room: Room, match: RefereedMatch, verdicts: list[review_turns.Verdict]
) -> list[review_turns.Verdict]:
    """Leave out the moves that a bot made for a person who was away."""
    first_steps = [0, *accumulate(len(hand.history) for hand in match.hands)]
    theirs = positions.made_by_stand_ins(room.moves)
    return [
        each
        for each in verdicts
        if first_steps[each.decision["hand"]] + each.decision["move"] not in theirs
    ]
