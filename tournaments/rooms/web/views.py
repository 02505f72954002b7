"""A seat's pages: its table, the table's news, its record and a rematch."""

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.match_rules import SEATS
from engine.records import Record
from tournaments import access
from tournaments.models import Match, RoomSeat, User
from tournaments.replay.pips import PIPS
from tournaments.rooms import (
    opening,
    playing,
    replies,
    scenes,
    stored_rooms,
)
from tournaments.web import addresses, live, pages, topics


@never_cache
@require_safe
def table(request: HttpRequest, token: str) -> HttpResponse:
    """Show the page. With `?next`, show only the button for a rematch or the next game."""
    seat = access.room_seat(token)
    room, rules = seat.room, seat.room.rules
    if "next" in request.GET:
        return render(request, "rooms/next.html", _what_follows(seat))
    if isinstance(request.user, User):
        opening.sit(seat, request.user)
    links = [
        (guest, addresses.public(request, guest.get_absolute_url()))
        for guest in opening.invitations(seat)
    ]
    context = {
        "players": [(each, SEATS[each.number], rules.side_of(each.number)) for each in room.seated],
        "own_side": rules.side_of(seat.number),
        "invitations": links,
        "is_unreachable": links and addresses.trouble(request, links[0][1]) == "loopback",
        "pips": PIPS,
    }
    return render(request, "rooms/table.html", context | _what_follows(seat))


@never_cache
@require_safe
def news(request: HttpRequest, token: str) -> HttpResponse:
    """Give the page's script the scenes since the step `?after=`, or 204 if it has them.

    With `?revision=`, any other change to the room is news too.
    """
    seat = access.room_seat(token)
    room = seat.room
    try:
        after = int(request.GET["after"]) if "after" in request.GET else None
    except ValueError:
        raise Http404 from None
    if after is None:  # Take the seat here, since a chat app's preview also fetches the page.
        opening.sit(seat, None)
    playing.arrive(seat)
    replies.catch_up(room)
    live.follow(request, topics.of_room(room))
    is_current = request.GET.get("revision", str(room.revision)) == str(room.revision)
    if after is not None and after >= room.step and is_current:
        return HttpResponse(status=204)
    names, match = [str(each) for each in room.seated], stored_rooms.match_of(room)
    game = playing.record_of(room) if room.is_finished else Record(names, match)
    content = {
        "step": room.step,
        "status": room.status,
        "revision": room.revision,
        "is_over": room.is_finished,
        "names": names,
        "awaited": [guest.number for guest in opening.invitations(seat)],
        "hands": [] if room.is_waiting else scenes.hands_since(game, seat.number, after),
    }
    return JsonResponse(content)


@never_cache
@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    room = access.room_seat(token).room
    name = f"{room.game}-{room.pk}.dom"
    return pages.attachment(name, playing.record_text(room), "text/plain; charset=utf-8")


@require_POST
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        seat = opening.rematch(seat, request.META["REMOTE_ADDR"])
    return redirect(seat)


def _what_follows(seat: RoomSeat) -> dict[str, object]:
    room, match = seat.room, seat.room.match
    return {
        "seat": seat,
        "room": room,
        "following": opening.next_seat(room, seat.number),
        "is_undecided": match and match.status in Match.IN_PLAY and not match.error,
    }
