"""The organiser's pages for playing a tournament's match in a room."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from tournaments import access
from tournaments.models import Role
from tournaments.results import entering
from tournaments.rooms import (
    matches,
    stored_rooms,
)
from tournaments.web import addresses, pages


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
