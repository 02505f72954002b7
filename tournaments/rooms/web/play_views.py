"""The page that opens a room."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from engine.games import GAMES
from engine.rules import make_rules
from tournaments.models import User
from tournaments.rooms import (
    choices,
    opening,
    own_rooms,
    stored_rooms,
)
from tournaments.rooms.web import lobby_views
from tournaments.rooms.web.forms import PlayForm
from tournaments.rooms.web.house_rules import HouseRulesForm
from tournaments.web import pages

ROOMS_ON_A_PAGE = 12


@never_cache  # A form works only once, so the Back button must fetch a new one.
def play(request: HttpRequest) -> HttpResponse:
    stored_rooms.check_enabled()
    user = request.user if isinstance(request.user, User) else None
    initial = {"is_open": True, "clock": "usual"} if "open" in request.GET else {}
    form = PlayForm(request.POST or None, initial=initial)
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
                clock=data["clock"],
                is_rated=data["is_rated"],
            )
            return redirect(room.seated[0])
    asked = request.GET.get("game")
    games = sorted(GAMES.values(), key=lambda game: (game.name != asked, game.menu_order))
    house_rules = None
    if (changed := request.GET.get("rules", "")) in GAMES:
        games, house_rules = [GAMES[changed]], HouseRulesForm(changed, request.POST or None)
    page = request.GET.get("page")
    seats = Paginator(opening.seats_of(user), ROOMS_ON_A_PAGE).get_page(page) if user else None
    context = {
        "form": form,
        "asked": asked,
        "house_rules": house_rules,
        "games": [make_rules(game.name, choices.usual_players(game)) for game in games],
        "seats": seats,
        "own_rooms": [own_rooms.of(seat) for seat in seats or ()],
    }
    return render(request, "rooms/play.html", context | lobby_views.tables_context(request))
