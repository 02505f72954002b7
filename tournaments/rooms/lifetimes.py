"""Which rooms are kept, and which the expiry job voids or removes."""

from collections.abc import Iterator

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from tournaments import limits
from tournaments.leagues import overtaken_rooms
from tournaments.models import Match, Room, RoomSeat
from tournaments.rooms.stored_rooms import FOREVER, KEPT_FINISHED


def unwanted() -> Iterator[QuerySet[Room]]:
    """Yield rooms that have expired or that nobody keeps, and visitors' oldest past a limit."""
    now = timezone.now()
    for is_finished in (False, True):  # Each kind has its own index.
        rooms = Room.objects.filter(is_finished=is_finished)
        yield rooms.filter(expires_at__lte=now)
        yield rooms.filter(~_is_kept(), expires_at=FOREVER, moved_at__lte=now - KEPT_FINISHED)
    finished, most = Room.objects.filter(is_finished=True), limits.FINISHED_ROOMS_AT_AN_ADDRESS
    counts = finished.values_list("opened_from").annotate(count=Count("pk"))
    for address, _count in list(counts.filter(count__gt=most)):
        yield _all_but_the_latest(finished.filter(opened_from=address), most)
    if finished.count() > limits.FINISHED_ROOMS:
        yield _all_but_the_latest(finished, limits.FINISHED_ROOMS)


def void_the_overtaken() -> None:
    """Void the unfinished rooms whose matches no longer wait for them.

    `lock_league` does this at once, but a site or a backup from release 0.2.0 may hold some.
    """
    unfinished = Room.objects.filter(is_finished=False, expires_at__gt=timezone.now())
    rooms = list(unfinished.filter(match__isnull=False).only("match", "match_state"))
    matches = Match.objects.prefetch_related("seats").in_bulk({room.match_id for room in rooms})
    if overtaken := [room.pk for room in rooms if not room.decides(matches.get(room.match_id))]:
        # One that has finished since it was read may have given its match the result.
        overtaken_rooms.void(unfinished.filter(pk__in=overtaken))


def keep_the_wanted() -> None:
    """Keep the rooms that a match or an account has come to need."""
    unexpired = Room.objects.filter(expires_at__gt=timezone.now())
    gained = list(unexpired.filter(_is_kept(), expires_at__lt=FOREVER).values_list("pk", flat=True))
    for pk in gained:
        unexpired.filter(pk=pk).update(expires_at=FOREVER)


def _is_kept() -> Q:
    """A match keeps its rooms until it has a result, and an account keeps its finished ones."""
    undecided = Match.objects.filter(pk=OuterRef("match")).exclude(status__in=Match.OVER)
    accounts = RoomSeat.objects.filter(room=OuterRef("pk"), user__isnull=False)
    return Q(Exists(undecided)) | Q(Exists(accounts), is_finished=True)


def _all_but_the_latest(rooms: QuerySet[Room], most: int) -> QuerySet[Room]:
    rooms = rooms.filter(match=None).exclude(seats__user__isnull=False)
    moved_at = rooms.order_by("-moved_at").values_list("moved_at", flat=True)[most:].first()
    return rooms.filter(moved_at__lte=moved_at) if moved_at else rooms.none()
