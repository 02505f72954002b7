"""What players reach without an account: a table's code."""

import json

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.http.request import RawPostDataException
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe
from pydantic import BaseModel, Field, StrictInt, ValidationError

from tournaments import access
from tournaments.errors import Invalid, Refusal
from tournaments.hall import clocks, seating, submissions, versions
from tournaments.hall.web.views import seat_finder
from tournaments.models import Match
from tournaments.results.entries import Entry
from tournaments.results.scoring_rules import rules_for_script
from tournaments.standings import progress
from tournaments.web import pages


class SentSheet(BaseModel):
    """A phone's sheet. It names its match, so that if late it cannot land on the next one."""

    match: StrictInt
    revision: StrictInt
    sender: str = Field(pattern=r"^[\w-]{1,40}$")
    sequence: StrictInt = Field(0, ge=0, lt=2**31)
    lines: list[list[StrictInt]]
    was_sent: bool = False  # If it was, the phone only asks what has become of it.


@require_safe
@never_cache
def table(request: HttpRequest, code: str) -> HttpResponse:
    table_code = access.table_code(code)
    tournament = table_code.tournament
    version = versions.of_table(tournament, table_code.table)
    if pages.is_unchanged(request, version):
        return HttpResponse(status=204)
    match = seating.at_table(tournament, table_code.table)
    rules = match and rules_for_script(match.game, match.rules, tournament.best_of)
    context = {
        "league": tournament.league,
        "tournament": tournament,
        "live_version": version,
        "table_code": table_code,
        "match": match,
        "rules": rules,
        "rules_json": json.dumps(rules),
        "sent": match and submissions.sent_in([match])[match.pk],
        "clock": match and clocks.clock_of(tournament, match.round),
    }
    return render(request, "hall/table.html", context)


@require_POST
@csrf_exempt  # The code in the address is the whole authority; no cookie adds to it.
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
