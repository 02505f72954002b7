"""The pages for finding somebody to play: open tables, watching, and the way to the ratings."""

from typing import NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments import access
from tournaments.cache import digest
from tournaments.games import game_options
from tournaments.models import League, Room, RoomSeat, User
from tournaments.rooms import choices, names, open_tables, stored_rooms, watching
from tournaments.rooms.web import views
from tournaments.rooms.web.forms import JoinForm
from tournaments.web import pages

OPEN_TABLES_SHOWN = 24
TABLES_TO_WATCH_SHOWN = 6


class Table(NamedTuple):
    room: Room
    names: list[str]
    open_seats: int
    house_rules: list[str]
    url: str  # The visitor's own seat, or else where to join or to watch.


def tables_context(request: HttpRequest) -> dict[str, object]:
    """Give rooms/tables.html its context."""
    waiting = [_table(request, room) for room in open_tables.listed()[:OPEN_TABLES_SHOWN]]
    in_play = [_table(request, room) for room in watching.listed()[:TABLES_TO_WATCH_SHOWN]]
    shown = [(each.room.pk, each.room.status, each.names) for each in (*waiting, *in_play)]
    return {"open_tables": waiting, "tables_in_play": in_play, "tables_seen": digest(shown)}


@never_cache
@require_safe
def tables(request: HttpRequest) -> HttpResponse:
    """Give /play/ its lists again, or 204 if they are as it has `?seen=` them."""
    stored_rooms.check_enabled()
    context = tables_context(request)
    if request.GET.get("seen") == context["tables_seen"]:
        return HttpResponse(status=204)
    return render(request, "rooms/tables.html", context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def join(request: HttpRequest, pk: int) -> HttpResponse:
    """Show an open table's terms, and take a seat at it."""
    room, user = access.public_room(pk), request.user if isinstance(request.user, User) else None
    if own := _own_seat(request, room):
        return redirect(own)
    form = JoinForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with pages.refusals_on(form):
            name, address = form.cleaned_data["name"], request.META["REMOTE_ADDR"]
            return redirect(open_tables.join(room, user, name, address))
    context: dict[str, object] = {"form": form, "room": room, "table": _table(request, room)}
    context["why_closed"] = open_tables.why_closed(room)
    return render(request, "rooms/join.html", context)


@require_POST
def fill(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        open_tables.fill(seat, request.POST.get("level", choices.USUAL_LEVEL))
    return redirect(seat)


@require_POST
def leave(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        open_tables.leave(seat)
        return redirect("play")
    return redirect(seat)


@require_POST
def allow_watching(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    watching.allow(seat.room)
    return redirect(f"{seat.get_absolute_url()}#watch-link")


@never_cache
@require_safe
def watch(request: HttpRequest, token: str) -> HttpResponse:
    context = views.table_context(request, access.watched_room(request.user, token), None)
    context["news_url"] = reverse("watch-news", args=[token])
    return render(request, "rooms/table.html", context)


@never_cache
@require_safe
def watch_news(request: HttpRequest, token: str) -> HttpResponse:
    return views.news_for(request, access.watched_room(request.user, token), None)


@require_safe
def ratings(request: HttpRequest) -> HttpResponse:
    """Lead to the dashboards of rated play, which exist once a match has been logged."""
    if League.objects.filter(slug=League.ONLINE).exists():
        return redirect(reverse("dashboards", args=[League.ONLINE], query=request.GET))
    messages.info(request, _("The ratings will be here when a rated match has been played."))
    return redirect("play")


def _own_seat(request: HttpRequest, room: Room) -> RoomSeat | None:
    own = (seat for seat in room.seated if seat.user_id and seat.user_id == request.user.pk)
    return next(own, None)


def _table(request: HttpRequest, room: Room) -> Table:
    called, rules = names.of(room), room.rules
    if own := _own_seat(request, room):
        url = own.get_absolute_url()
    elif room.is_waiting:
        url = reverse("join-table", args=[room.pk])
    else:
        url = reverse("watch", args=[room.watch_token])
    return Table(
        room,
        names=[called[seat.number] for seat in room.seated if not seat.is_open],
        open_seats=sum(seat.is_open for seat in room.seated),
        house_rules=game_options.describe(room.game, choices.unusual(rules), len(rules.sides)),
        url=url,
    )
