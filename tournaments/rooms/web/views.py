"""The pages that open a room, and those of a seat: its table, record, review and rematch."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from django_htmx.http import HttpResponseClientRefresh

from engine.games import GAMES
from engine.match_rules import SEATS
from engine.records import Record
from engine.rules import make_rules
from tournaments import access
from tournaments.models import Match, Role, RoomSeat, User
from tournaments.replay.pips import PIPS
from tournaments.replay.web import views as replay_views
from tournaments.results import entering
from tournaments.rooms import (
    choices,
    matches,
    opening,
    playing,
    replies,
    reviews,
    scenes,
    stored_rooms,
)
from tournaments.rooms.web.forms import PlayForm
from tournaments.web import addresses, live, pages, topics

ROOMS_ON_A_PAGE = 12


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
    """Give the page's script the scenes since the step `?after=`, or 204 if there are none."""
    seat = access.room_seat(token)
    room = seat.room
    try:
        after = int(request.GET["after"]) if "after" in request.GET else None
    except ValueError:
        raise Http404 from None
    replies.catch_up(room)
    live.follow(request, topics.of_room(room))
    if after is None:  # Take the seat here, since a chat app's preview also fetches the page.
        opening.sit(seat, None)
    if after is not None and after >= room.step:
        return HttpResponse(status=204)
    names, match = [str(each) for each in room.seated], stored_rooms.match_of(room)
    game = playing.record_of(room) if room.is_finished else Record(names, match)
    content = {
        "step": room.step,
        "is_over": room.is_finished,
        "names": names,
        "awaited": [guest.number for guest in opening.invitations(seat)],
        "hands": scenes.hands_since(game, seat.number, after),
    }
    return JsonResponse(content)


@never_cache
@require_safe
def record(request: HttpRequest, token: str) -> HttpResponse:
    room = access.room_seat(token).room
    name = f"{room.game}-{room.pk}.dom"
    return pages.attachment(name, playing.record_text(room), "text/plain; charset=utf-8")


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


@require_POST
def rematch(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        seat = opening.rematch(seat, request.META["REMOTE_ADDR"])
    return redirect(seat)


@never_cache  # A form works only once, so the Back button must fetch a new one.
def play(request: HttpRequest) -> HttpResponse:
    stored_rooms.check_enabled()
    user = request.user if isinstance(request.user, User) else None
    form = PlayForm(request.POST or None)
    if form.is_valid():
        data = form.cleaned_data
        with pages.refusals_on(form):
            room = opening.open_room(
                data["game"],
                data["seats"],
                data["options"],
                address=request.META["REMOTE_ADDR"],
                user=user,
                names=[data["name"]],
            )
            return redirect(room.seated[0])
    asked = request.GET.get("game")
    games = sorted(GAMES.values(), key=lambda game: (game.name != asked, game.menu_order))
    seats = user and Paginator(opening.seats_of(user), ROOMS_ON_A_PAGE)
    context = {
        "form": form,
        "asked": asked,
        "games": [make_rules(game.name, choices.usual_players(game)) for game in games],
        "seats": seats.get_page(request.GET.get("page")) if seats else None,
    }
    return render(request, "rooms/play.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def match_room(request: HttpRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.ORGANISER).pk)
    stored_rooms.check_enabled()
    if request.method == "POST":
        with pages.refusals_as_messages(request):
            matches.open_for(match)
        return redirect("match-room", pk)
    tournament, room = match.tournament, matches.room_of(match)
    site = addresses.public(request, "", tournament.hall_address)
    context = {
        "match": match,
        "why_not": matches.why_no_room(match),
        "room": room,
        "site_url": site,
        "address_trouble": addresses.trouble(request, site),
    }
    if room:
        context["links"] = [(seat, site + seat.get_absolute_url()) for seat in room.seated]
        context["scores"] = stored_rooms.match_of(room).scores
    return pages.render_tournament(request, "rooms/match_room.html", tournament, context)


@require_POST
def close_match_room(request: HttpRequest, pk: int) -> HttpResponse:
    match = access.match(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        matches.close_for(match)
        messages.success(request, _("The room is closed. Its links no longer work."))
    return redirect(match)


def _what_follows(seat: RoomSeat) -> dict[str, object]:
    room, match = seat.room, seat.room.match
    return {
        "seat": seat,
        "room": room,
        "following": opening.next_seat(room, seat.number),
        "is_undecided": match and match.status in Match.IN_PLAY and not match.error,
    }
