"""A seat's pages: its table with its news and rules, its record, name, links and rematch."""

from typing import NamedTuple

from django import forms
from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from engine.games import GAMES
from engine.match_rules import SEATS
from engine.rules import make_rules
from tournaments import access, limits
from tournaments.models import Room, RoomSeat, User
from tournaments.replay.pips import PIPS
from tournaments.rooms import (
    choices,
    guests,
    leaving,
    names,
    open_tables,
    opening,
    playing,
    replies,
    rule_sheets,
    stored_rooms,
    table_news,
)
from tournaments.rooms.web.match_views import standing_context
from tournaments.rooms.web.streamed_news import Listener
from tournaments.web import addresses, live, pages, topics
from tournaments.web.edit_forms import EditForm


class NameForm(EditForm):
    name = forms.CharField(label=gettext_lazy("Your name"), max_length=limits.NAME_LENGTH)


class LinkForm(forms.Form):
    seat = forms.IntegerField()


class Player(NamedTuple):
    seat: RoomSeat
    name: str
    letter: str
    side: int


@never_cache
@require_safe
def table(request: HttpRequest, token: str) -> HttpResponse:
    """Show the page. With `?next`, show only the button for a rematch or the next game."""
    seat = access.room_seat(token)
    if "next" in request.GET:
        context = _what_follows(seat) | standing_context(request, seat.room)
        return render(request, "rooms/next.html", context)
    if isinstance(request.user, User):
        opening.sit(seat, request.user)
    was_away = seat.number in seat.room.stand_ins
    leaving.come_back(seat)
    context = table_context(request, seat.room, seat) | {"was_away": was_away}
    return render(request, "rooms/table.html", context)


@never_cache
@require_safe
def news(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    return news_for(request, seat.room, seat)


def table_context(request: HttpRequest, room: Room, seat: RoomSeat | None) -> dict[str, object]:
    """Give rooms/table.html its context. A watcher has no seat, and needs a `news_url` added."""
    rules, called, own = room.rules, names.of(room), seat.number if seat else 0
    players = [
        Player(each, called[each.number], SEATS[each.number], rules.side_of(each.number))
        for each in room.seated
    ]
    context: dict[str, object] = {
        "room": room,
        "players": players,
        "nearest": players[own],
        "around": players[own + 1 :] + players[:own],
        "own_side": rules.side_of(own) if seat else None,
        "pips": PIPS,
    }
    context |= rule_sheets.context(rules) | standing_context(request, room)
    if seat is None:
        return context
    links = {
        guest.number: addresses.public(request, guest.get_absolute_url())
        for guest in opening.invitations(seat)
    }
    invited, may_rename = guests.of(seat), not guests.why_no_renaming(seat)
    troubles = {addresses.trouble(request, link) for link in links.values()}
    context |= {
        "news_url": reverse("room-news", args=[seat.token]),
        "may_fill": open_tables.may_fill(seat),
        "watch_url": room.watch_token
        and addresses.public(request, reverse("watch", args=[room.watch_token])),
        "guests": [(players[guest.number], links.get(guest.number)) for guest in invited],
        "invitations": links,
        "is_unreachable": "loopback" in troubles,
        "name_form": NameForm(initial={"name": seat.name}) if may_rename else None,
        "asks_name": not seat.name and seat != room.people[0],
    }
    return context | _what_follows(seat)


def news_for(request: HttpRequest, room: Room, seat: RoomSeat | None) -> HttpResponse:
    """Give the page's script the scenes since the step `?after=`, or 204 if it has them.

    With `?revision=`, any other change to the room is news too.
    """
    try:
        after = int(request.GET["after"]) if "after" in request.GET else None
    except ValueError:
        raise Http404 from None
    if seat and after is None:  # Take the seat here, since a chat's preview also fetches the page.
        opening.sit(seat, None)
    if seat:
        playing.arrive(seat)
    replies.catch_up(room)
    live.follow(request, topics.of_room(room, str(Listener.of(seat)) if seat else ""))
    is_current = request.GET.get("revision", str(room.revision)) == str(room.revision)
    if after is not None and after >= room.step and is_current:
        return HttpResponse(status=204)
    return JsonResponse(table_news.of(room, seat, after))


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
        seat = guests.ask_for_rematch(seat, request.META["REMOTE_ADDR"])
    return redirect(seat)


@require_POST
def give_name(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    form = NameForm(request.POST, initial={"name": seat.name})
    if form.is_valid():
        with pages.refusals_on(form):
            guests.rename(seat, form.cleaned_data["name"])
            return redirect(seat)
    context = table_context(request, seat.room, seat) | {"name_form": form, "asks_name": True}
    return render(request, "rooms/table.html", context)


@require_POST
def renew_link(request: HttpRequest, token: str) -> HttpResponse:
    seat, form = access.room_seat(token), LinkForm(request.POST)
    if not form.is_valid():
        raise Http404
    with pages.refusals_as_messages(request):
        guests.renew_link(seat, form.cleaned_data["seat"])
        messages.success(request, _("Here is the new link. The old one no longer works."))
    return redirect(seat)


@require_safe
def game_rules(request: HttpRequest, game: str) -> HttpResponse:
    stored_rooms.check_enabled()
    if game not in GAMES:
        raise Http404
    context = rule_sheets.context(make_rules(game, choices.usual_players(GAMES[game])))
    return render(request, "rooms/rules_page.html", context | {"pips": PIPS})


def _what_follows(seat: RoomSeat) -> dict[str, object]:
    room = seat.room
    return {
        "seat": seat,
        "room": room,
        "has_lost_a_player": any(names.has_gone(room, each) for each in room.seated),
        "following": opening.next_seat(room, seat.number),
    }
