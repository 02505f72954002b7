"""Opening rooms and rematches, and remembering who sits where."""

import secrets
from collections.abc import Collection, Mapping, Sequence
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from engine.bots import HOUSE_BOTS
from engine.errors import RulesError
from engine.match_rules import Rules
from engine.rules import make_rules
from tournaments import limits
from tournaments.accounts import throttle
from tournaments.accounts.users import public_name
from tournaments.errors import Conflict, Invalid, OverQuota
from tournaments.models import Room, RoomSeat, User, texts
from tournaments.rooms import choices, clocks, rated_rules, replies, stored_rooms
from tournaments.rooms.choices import OPEN, PERSON
from tournaments.rooms.names import give_to_bots

KEPT_UNPLAYED = timedelta(days=1)
STILL_THERE = timedelta(seconds=90)
"""Somebody counts as waiting at a room for this long after they last looked at it."""
_NOTED_AGAIN_AFTER = timedelta(seconds=20)


def open_room(
    game: str,
    seats: Sequence[str],
    options: Mapping[str, Any] | None = None,
    *,
    address: str,
    user: User | None = None,
    names: Sequence[str] = (),
    clock: clocks.Clock | None = None,
    is_rated: bool = False,
) -> Room:
    """Open a room. Each seat is `PERSON`, `OPEN` or a house bot. `user` is the first person."""
    stored_rooms.check_enabled()
    try:
        rules = make_rules(game, len(seats), options)
    except RulesError as error:
        raise Invalid(str(error)) from error
    if len(names) > len(seats):
        raise Invalid(_("There are more names than seats."))
    seated = [_seat(number, who) for number, who in enumerate(seats)]
    for seat, name in zip(seated, names, strict=False):
        seat.name = texts.checked_line(name, limits.NAME_LENGTH)
    if PERSON not in seats:
        raise Invalid(_("A room needs at least one person."))
    host = seated[seats.index(PERSON)]
    open_seats = [number for number, who in enumerate(seats) if who == OPEN]
    if is_rated:
        rated_rules.check_table(rules, seats, clock)
        rated_rules.check_player(user, host.name)
    if open_seats or is_rated:
        clock = clock or choices.USUAL_CLOCK
    fields = clocks.fields(clock, rules.players) | {"is_rated": is_rated}
    host.is_taken, host.user = True, user
    host.name = host.name or (public_name(user) if user else "")
    if open_seats:
        _check_open_seats(host, [seated[number] for number in open_seats])
        host.came_at = now = timezone.now()
        fields |= {"is_waiting": True, "is_public": True, "listed_until": now + STILL_THERE}
    with transaction.atomic():
        room = create(rules, seated, open_seats=open_seats, opened_from=_admit(address), **fields)
    replies.prepare(room)
    return room


def rematch(seat: RoomSeat, address: str) -> RoomSeat:
    """Return the same seat in the next room, which is opened for whoever asks first."""
    with transaction.atomic():
        room = Room.objects.select_for_update().filter(pk=seat.room.pk).first()
        if room is None:
            raise stored_rooms.gone()
        if room.is_void and not room.is_finished:
            raise stored_rooms.void()
        if not room.is_finished:
            raise Conflict(_("This match is not over yet."))
        if found := next_seat(room, seat.number):
            return found
        if room.match_id:
            raise Conflict(_("A tournament's match has no rematch."))
        if room.is_rated:
            rated_rules.check_rematch(room)
        return follow(room, opened_from=_admit(address)).seated[seat.number]


def next_seat(room: Room, number: int) -> RoomSeat | None:
    """Find a seat in the room's rematch, or in the next game of its tournament's match."""
    if room.rematch_id is None:
        return None
    return stored_rooms.seats().filter(room=room.rematch_id, number=number).first()


def sit(seat: RoomSeat, user: User | None) -> None:
    """Note that someone has come to the seat. The first who is signed in will find it again."""
    if user and seat.user_id is None and not seat.room.is_rated:
        # Someone who opens the link that they made for a friend does not take that seat too.
        if any(other.user_id == user.pk for other in seat.room.seated):
            return
        name = seat.name or public_name(user)
        RoomSeat.objects.filter(pk=seat.pk, user=None).update(user=user, name=name, is_taken=True)
    elif seat.is_taken:
        return
    else:
        RoomSeat.objects.filter(pk=seat.pk).update(is_taken=True)
    seat.refresh_from_db(fields=["user", "name", "is_taken"])
    stored_rooms.touch(seat.room)


def invitations(seat: RoomSeat) -> list[RoomSeat]:
    """List the seats whose links this one may hand out: the opener's guests, until they come."""
    room = seat.room
    host, *guests = room.people
    if room.match_state or host.pk != seat.pk:
        return []
    return [each for each in guests if each.token and not (each.is_taken or each.came_at)]


def keep_waiting(seat: RoomSeat) -> None:
    """Note that the seat's person is still waiting. That keeps a host's table listed."""
    room, now = seat.room, timezone.now()
    if not room.is_waiting or (seat.came_at and seat.came_at > now - _NOTED_AGAIN_AFTER):
        return
    # No page shows these times, so this is not a revision.
    RoomSeat.objects.filter(pk=seat.pk, token=seat.token).update(came_at=now)
    if room.listed_until and seat.number == room.people[0].number:
        Room.objects.filter(pk=room.pk, is_waiting=True).update(listed_until=now + STILL_THERE)
    seat.came_at = now
    stored_rooms.reload(room)


def is_everybody_there(room: Room) -> bool:
    """Say whether a room that waits may begin. Whoever came and went must not lose on time."""
    since = timezone.now() - STILL_THERE
    return all(seat.came_at and seat.came_at > since for seat in room.people)


def seats_of(user: User) -> QuerySet[RoomSeat]:
    """Return the user's seats: unfinished rooms first, and then the latest."""
    own = stored_rooms.seats().filter(user=user).defer("room__decisions")
    return own.prefetch_related("room__seats").order_by("room__is_finished", "-room__moved_at")


def create(
    rules: Rules, seats: Sequence[RoomSeat], *, open_seats: Collection[int] = (), **fields: Any
) -> Room:
    """Store a new room with these seats. An open seat gets its token when somebody joins it."""
    now = timezone.now()
    room = Room.objects.create(
        game=rules.game,
        players=rules.players,
        options=dict(rules.settings),
        seed=secrets.token_hex(16),
        watch_token=new_token() if fields.get("is_public") else None,
        expires_at=stored_rooms.FOREVER if "match" in fields else now + KEPT_UNPLAYED,
        **fields,
    )
    for seat in seats:
        seat.room = room
        seat.token = None if seat.bot or seat.number in open_seats else new_token()
    give_to_bots(seats)
    RoomSeat.objects.bulk_create(seats)
    return room


def new_token() -> str:
    return secrets.token_hex(16)


def follow(room: Room, **fields: Any) -> Room:
    """Open the room that comes after this one, with the same people in the same seats."""
    seats = [
        RoomSeat(number=s.number, bot=s.bot, name=s.name, user_id=s.user_id, is_taken=s.is_taken)
        for s in room.seated
    ]
    fields |= clocks.fields(clocks.of(room), room.players)
    fields |= {"is_rated": room.is_rated, "is_public": room.is_public}
    # Nobody may lose a rated match that they never agreed to play.
    fields["is_waiting"] = room.is_rated and len(room.people) > 1
    following = create(room.rules, seats, **fields)
    Room.objects.filter(pk=room.pk).update(rematch=following)
    stored_rooms.touch(room)
    return following


def check_space() -> None:
    if _in_play().count() >= settings.QUOTA_ROOMS:
        raise OverQuota(_("All of this site's rooms are in use. Try again later."))


def _in_play() -> QuerySet[Room]:
    return Room.objects.filter(is_finished=False, expires_at__gt=timezone.now())


def _admit(address: str) -> str:
    """Refuse a room that is past a limit. Return what stands for the address in a room."""
    check_space()
    key = throttle.visitor_at(address)
    if _in_play().filter(opened_from=key).count() >= limits.ROOMS_AT_AN_ADDRESS:
        message = _("Your network has %d unfinished rooms. Finish one, or try again later.")
        raise OverQuota(message % limits.ROOMS_AT_AN_ADDRESS)
    throttle.spend(throttle.ROOM, address)
    return key


def _seat(number: int, who: str) -> RoomSeat:
    if who not in (allowed := [PERSON, OPEN, *HOUSE_BOTS]):
        message = _("“%(who)s” cannot take seat %(seat)d. Choose from: %(choices)s.")
        raise Invalid(message % {"who": who[:30], "seat": number, "choices": ", ".join(allowed)})
    return RoomSeat(number=number, bot=who if who in HOUSE_BOTS else "")


def _check_open_seats(host: RoomSeat, open_seats: Sequence[RoomSeat]) -> None:
    for seat in open_seats:
        if seat.number < host.number:  # The host is known by being the first person.
            raise Invalid(_("Seat %d is open, so it must come after yours.") % seat.number)
        if seat.name:
            raise Invalid(_("Seat %d is open, so whoever joins gives its name.") % seat.number)
