"""The replay of a room, and the review of a seat's moves."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from tournaments import access
from tournaments.replay.web import views as replay_views
from tournaments.rooms import (
    playing,
    reviews,
)
from tournaments.web import pages


@never_cache
@require_safe
def replay(request: HttpRequest, token: str) -> HttpResponse:
    """Replay the hands that are over, with the review of this seat's moves."""
    seat = access.room_seat(token)
    room = seat.room
    is_waiting = room.wants_review and room.decisions is None
    if "waiting" in request.GET:
        return HttpResponse(status=204) if is_waiting else HttpResponseClientRefresh()
    game = playing.record_of(room)
    if not game.match.hands:
        return redirect(seat)
    own = room.decisions and [each for each in room.decisions if each["seat"] == seat.number]
    if "hand" in request.GET:
        return replay_views.one_hand(request, [game], own)
    context = {
        "seat": seat,
        "room": room,
        "review": room.wants_review and {"is_done": not is_waiting},
        "loss": room.losses[seat.number] if room.losses else None,
    }
    return render(request, "rooms/replay.html", context | replay_views.page_context([game], own))


@require_POST
def ask_for_review(request: HttpRequest, token: str) -> HttpResponse:
    room = access.room_seat(token).room
    with pages.refusals_as_messages(request):
        reviews.ask(room, request.META["REMOTE_ADDR"])
    return redirect("room-replay", token)
