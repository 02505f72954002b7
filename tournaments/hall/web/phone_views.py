"""What players reach on a phone without an account: the sign-up link, their seats and a table."""

import json
from dataclasses import dataclass, field
from datetime import timedelta

from django.conf import settings
from django.contrib import messages
from django.core import signing
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import RawPostDataException
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field, StrictInt, ValidationError

from tournaments import access
from tournaments.errors import Invalid, Refusal
from tournaments.hall import arrivals, clocks, seating, submissions
from tournaments.hall.web.forms import JoinForm
from tournaments.hall.web.views import seat_finder
from tournaments.models import Entrant, Match, Tournament
from tournaments.results.entries import Entry
from tournaments.results.scoring_rules import rules_for_script
from tournaments.standings import progress
from tournaments.web import live, pages, topics

_COOKIE = "signed-up"
_REMEMBERED_FOR = timedelta(days=365)
_MOST_REMEMBERED = 50  # A tablet at the door signs up more people than a cookie can hold.


@dataclass
class _Phone:
    """Holds what a signed cookie remembers: the last sign-up code used, and who was signed up."""

    code: str = ""
    sign_ups: list[list[int]] = field(default_factory=list)  # Each is [tournament id, player id].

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
    if not (tournament.categories or tournament.league.categories):
        del form.fields["sex"], form.fields["born"]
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
    """Show where this phone's players sit, and their names, which a namesake may have changed."""
    phone = _Phone.of(request)
    tournament = access.signed_up_for(request.user, pk, phone.players(pk))
    live.follow(request, topics.of_hall(tournament))
    if not (entries := _entries(tournament, phone)):
        return redirect("seats", pk)
    number = progress.round_in_play(tournament)
    matches = seating.round_matches(tournament, number).exclude(status=Match.Status.WAITING)
    is_open = tournament.status == Tournament.Status.OPEN
    context = {
        "tournament": tournament,
        "round": number,
        "is_open": is_open,
        "entries": [(each, matches.filter(seats__entrant=each).first()) for each in entries],
        # Show the sign-up code only if this phone used it. A renewed code must stay secret.
        "code": is_open and phone.code == tournament.sign_up_code and phone.code,
    }
    return render(request, "hall/own_seats.html", context)


def _entries(tournament: Tournament, phone: _Phone) -> list[Entrant]:
    players = phone.players(tournament.pk)
    found = tournament.entrants.filter(Q(player__in=players) | Q(partner__in=players))
    return list(found.select_related("player", "partner").order_by("-pk"))


class SentSheet(BaseModel):
    """Holds a phone's score sheet. It names its match, so a late sheet cannot go to the next."""

    match: StrictInt
    revision: StrictInt
    sender: str = Field(pattern=r"^[\w-]{1,40}$")
    sequence: StrictInt = Field(0, ge=0, lt=2**31)
    lines: list[list[StrictInt]]
    was_sent: bool = False  # True if the phone sent it earlier, and now only asks for its status.


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table_code = access.table_code(code)
    tournament = table_code.tournament
    live.follow(request, topics.of_hall(tournament, table_code.table))
    match = seating.at_table(tournament, progress.round_in_play(tournament), table_code.table)
    rules = match and rules_for_script(match.game, match.rules, tournament.best_of)
    context = {
        "table_code": table_code,
        "match": match,
        "rules": rules,
        "rules_json": json.dumps(rules),
        "sent": match and submissions.sent_in([match])[match.pk],
        "clock": match and not match.result and clocks.clock_of(tournament, match.round),
    }
    return pages.render_tournament(request, "hall/table.html", tournament, context)


@require_POST
@csrf_exempt  # The table code in the address authorises this request, and no cookie is read.
def send_sheet(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table_code = access.table_code(code)
        try:
            sheet = SentSheet.model_validate_json(request.body)
        except (ValidationError, RawPostDataException) as error:
            raise Invalid(_("That sheet cannot be read. Please reload the page.")) from error
        here = Match.objects.filter(tournament=table_code.tournament, table=table_code.table)
        present = here.filter(round__lte=progress.round_in_play(table_code.tournament))
        if (match := present.filter(pk=sheet.match).detailed().first()) is None:
            raise submissions.seats_changed()
        entry = Entry(hands=sheet.lines, revision=sheet.revision)
        if table_code.tournament.best_of > 1:
            entry = Entry(games=sheet.lines, revision=sheet.revision)
        if sheet.was_sent:
            return JsonResponse({"is_confirmed": submissions.is_confirmed(match, entry)})
        submissions.submit(match, entry, sheet.sender, sheet.sequence)
    except Refusal as refusal:
        return JsonResponse({"detail": str(refusal)}, status=refusal.status)
    return JsonResponse({"detail": _("Sent to the desk.")})


@require_safe
def table_seats(request: HttpRequest, code: str) -> HttpResponse:
    """Show the seats to whoever has a table code, so that a private league's players see them."""
    table_code = access.table_code(code)
    return seat_finder(request, table_code.tournament, table_code)
