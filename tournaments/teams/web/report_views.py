"""The organiser's pages for match reports that are not final, teams' links and blank cards."""

from collections.abc import Sequence
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics.cards import Card
from tournaments import access
from tournaments.models import Match, Role, Tournament
from tournaments.results import entering
from tournaments.teams import links, report_exchange, shown_reports
from tournaments.teams.web.report_forms import SeenReportForm
from tournaments.web import addresses, pages


@require_safe
@never_cache
def reports(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    context = _links(request, tournament)
    disputed, awaiting, overdue = shown_reports.outstanding(tournament)
    context |= {
        "disputed": [(match, shown_reports.sent_in(match)) for match in disputed],
        "awaiting": [(match, shown_reports.sent_in(match)) for match in awaiting],
        "overdue": overdue,
        "season": links.season_of(tournament),
    }
    return render(request, "teams/captains/reports.html", context)


@require_POST
def settle(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    match = access.match(request.user, pk, Role.SCORER)
    form = SeenReportForm(request.POST)
    if form.is_valid():
        with pages.refusals_as_messages(request):
            report_exchange.settle(match, form.cleaned_data["card"], request.user)
            match = entering.reload_match(pk)
            said = {"sides": " – ".join(match.side_names), "scores": match.result}
            messages.success(request, _("Saved: %(sides)s, %(scores)s.") % said)
    if "to-reports" in request.POST:
        return redirect("match-reports", match.tournament_id)
    return redirect(match)


@require_POST
def revoke_link(request: HttpRequest, pk: int, team: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        revoked = links.revoke(tournament, team)
        messages.success(request, _("%s has a new link. The old one no longer works.") % revoked)
    return redirect("match-reports", pk)


@require_safe
@never_cache
def print_links(request: HttpRequest, pk: int) -> HttpResponse:
    context = _links(request, access.tournament(request.user, pk, Role.ORGANISER))
    wanted = request.GET.get("team")
    context["links"] = [x for x in context["links"] if wanted in (None, str(x[0].player_id))]
    return render(request, "teams/captains/print_links.html", context)


@require_safe
def blank_cards(request: HttpRequest, pk: int) -> HttpResponse:
    """Print the card of `?match=`, those of `?round=`, or one without teams."""
    tournament = access.tournament(request.user, pk)
    links.teams_of(tournament)
    matches = Match.objects.filter(tournament=tournament).exclude(status=Match.Status.BYE)
    for name, field in (("match", "pk"), ("round", "round")):
        if (text := request.GET.get(name, "")).isdecimal() and len(text) < 10:
            chosen = matches.filter(**{field: int(text)}).in_order().detailed()
            return blank_cards_of(request, tournament, list(chosen))
    return blank_cards_of(request, tournament, [])


def blank_cards_of(
    request: HttpRequest, tournament: Tournament, matches: Sequence[Match]
) -> HttpResponse:
    legs = zip(shown_reports.titles(tournament), Card.from_dict(tournament.card).legs, strict=True)
    context = {"tournament": tournament, "matches": matches or (None,), "legs": list(legs)}
    return render(request, "teams/captains/blank_cards.html", context)


def _links(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    site, codes = addresses.public(request, "", tournament.hall_address), links.codes(tournament)
    return {
        "league": tournament.league,
        "tournament": tournament,
        "links": [(team, site + reverse("captain", args=[code])) for team, code in codes.items()],
        "site_url": site,
        "address_trouble": addresses.trouble(request, site),
    }
