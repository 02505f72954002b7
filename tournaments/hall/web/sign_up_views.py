"""A tournament's sign-up link, and the page that then tells a phone where its players sit."""

from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.hall import arrivals, seating, versions
from tournaments.hall.web.forms import JoinForm
from tournaments.models import Entrant, Match, Tournament
from tournaments.standings import progress
from tournaments.web import pages

_COOKIE = "signed-up"
_REMEMBERED_FOR = timedelta(days=365)
_MOST_REMEMBERED = 50  # A tablet at the door signs up more people than a cookie can hold.


@dataclass
class _Phone:
    """What a browser remembers, in a signed cookie: the last link that it used, and for whom."""

    code: str = ""
    sign_ups: list[list[int]] = field(default_factory=list)  # Tournaments' ids with players' ids.

    @classmethod
    def of(cls, request: HttpRequest) -> "_Phone":
        try:
            return cls(**signing.loads(request.COOKIES.get(_COOKIE, ""), salt=_COOKIE))
        except signing.BadSignature:
            return cls()

    def players(self, tournament_id: int | None = None) -> set[int]:
        return {player for event, player in self.sign_ups if tournament_id in (None, event)}

    def remember(self, response: HttpResponse, code: str, entrant: Entrant) -> None:
        new = [[entrant.tournament_id, player] for player in entrant.player_ids]
        sign_ups = [each for each in self.sign_ups if each not in new] + new
        response.set_cookie(
            _COOKIE,
            signing.dumps(vars(_Phone(code, sign_ups[-_MOST_REMEMBERED:])), salt=_COOKIE),
            max_age=_REMEMBERED_FOR,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )


def join(request: HttpRequest, code: str) -> HttpResponse:
    tournament, phone = access.sign_up_code(code), _Phone.of(request)
    form = JoinForm(request.POST or None)
    if tournament.format_spec.enters_alone or not tournament.is_played_in_pairs:
        del form.fields["partner"]
    if form.is_valid():
        with pages.refusals_on(form):
            entrant = arrivals.sign_up(tournament, form.entrant(), phone.players())
            messages.success(request, _("%s is signed up.") % entrant)
            response = redirect("own-seats", tournament.pk)
            phone.remember(response, code, entrant)
            return response
    context = {
        "tournament": tournament,
        "form": form,
        "is_open": tournament.status == Tournament.Status.OPEN,
        "signed_up": _entries(tournament, phone),
    }
    return render(request, "hall/join.html", context)


@require_safe
def own_seats(request: HttpRequest, pk: int) -> HttpResponse:
    """Show how this phone's players are listed now, since a namesake can change that, and where."""
    phone = _Phone.of(request)
    tournament = access.signed_up_for(request.user, pk, phone.players(pk))
    version = versions.of_seats(tournament)
    if pages.is_unchanged(request, version):
        return HttpResponse(status=204)
    if not (entries := _entries(tournament, phone)):
        return redirect("seats", pk)
    number = progress.round_in_play(tournament)
    matches = seating.round_matches(tournament, number).exclude(status=Match.Status.WAITING)
    is_open = tournament.status == Tournament.Status.OPEN
    context = {
        "tournament": tournament,
        "live_version": version,
        "round": number,
        "is_open": is_open,
        "entries": [(each, matches.filter(seats__entrant=each).first()) for each in entries],
        # Only the code that this phone used: one that was renewed must not reach it.
        "code": is_open and phone.code == tournament.sign_up_code and phone.code,
    }
    return render(request, "hall/own_seats.html", context)


def _entries(tournament: Tournament, phone: _Phone) -> list[Entrant]:
    players = phone.players(tournament.pk)
    found = tournament.entrants.filter(Q(player__in=players) | Q(partner__in=players))
    return list(found.select_related("player", "partner").order_by("-pk"))
