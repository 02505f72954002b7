"""The pages for playing a tournament's match in a room."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from tournaments import access, limits
from tournaments.models import Role, Room
from tournaments.results import entering
from tournaments.rooms import clocks, matches, standings, stored_rooms
from tournaments.web import addresses, pages


class ClockForm(forms.Form):
    seconds = forms.IntegerField(
        label=gettext_lazy("Seconds for each move"),
        help_text=gettext_lazy("Leave this empty for no clock. Whoever runs out of time forfeits."),
        required=False,
        min_value=1,
        max_value=limits.CLOCK_SECONDS,
    )
    reserve = forms.IntegerField(
        label=gettext_lazy("Seconds in reserve"),
        help_text=gettext_lazy("Each player can spend these on any moves of a game."),
        required=False,
        min_value=0,
        max_value=limits.CLOCK_SECONDS,
    )

    def clean(self) -> None:
        if self.cleaned_data.get("reserve") and self.cleaned_data.get("seconds", 0) is None:
            self.add_error("seconds", _("A reserve needs a time for each move too."))

    def clock(self) -> clocks.Clock | None:
        seconds, reserve = self.cleaned_data["seconds"], self.cleaned_data["reserve"]
        return clocks.Clock(seconds, reserve or 0) if seconds else None


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def match_room(request: HttpRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.ORGANISER).pk)
    stored_rooms.check_enabled()
    form = ClockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        with pages.refusals_as_messages(request):
            matches.open_for(match, form.clock())
        return redirect("match-room", pk)
    tournament, room = match.tournament, matches.room_of(match)
    site = addresses.public(request, "", tournament.hall_address)
    context = {
        "match": match,
        "why_not": matches.why_no_room(match),
        "room": room,
        "form": form,
        "site_url": site,
        "address_trouble": addresses.trouble(request, site),
    }
    if room:
        context["links"] = [(seat, site + seat.get_absolute_url()) for seat in room.seated]
        context["scores"] = stored_rooms.match_of(room).scores
        context["standing"] = standings.of(room)
    return pages.render_tournament(request, "rooms/match_room.html", tournament, context)


@require_POST
def close_match_room(request: HttpRequest, pk: int) -> HttpResponse:
    match = access.match(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        matches.close_for(match)
        messages.success(request, _("The room is closed. Its links no longer work."))
    return redirect(match)


@never_cache
@require_safe
def standing(request: HttpRequest, token: str) -> HttpResponse:
    """Show the line above the table. The page asks for it again when play ends."""
    seat = access.room_seat(token)
    context = {"seat": seat, "room": seat.room} | standing_context(request, seat.room)
    return render(request, "rooms/tournament.html", context)


def standing_context(request: HttpRequest, room: Room) -> dict[str, object]:
    """Give rooms/tournament.html and rooms/next.html their context."""
    found = standings.of(room)
    if found is None or found.match is None:
        return {"standing": found}
    leagues = access.visible_leagues(request.user)
    return {
        "standing": found,
        "games_won": list(zip(found.match.side_names, found.won, strict=False)),
        "may_read_league": leagues.filter(pk=found.match.tournament.league_id).exists(),
    }
