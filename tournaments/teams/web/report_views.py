"""Match reports: a captain's pages, which a team's link opens, and the organiser's pages."""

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
from tournaments.models import Entrant, Match, Role, Tournament
from tournaments.results import entering
from tournaments.teams import links, report_exchange, shown_reports, team_season
from tournaments.teams.web import calendar_views
from tournaments.teams.web.report_forms import ReportForm, SeenReportForm
from tournaments.web import addresses, live, pages


@require_safe
@never_cache
def captain_home(request: HttpRequest, code: str) -> HttpResponse:
    team = access.team_link(code)
    fixtures = team_season.fixtures(team)
    upcoming = next((each for each in fixtures if each.is_to_come), None)
    to_do, waiting = [], []
    for each in fixtures:
        senders = {report.team for report in shown_reports.sent_in(each.match)}
        if senders == {team.player} and each.match.status == Match.Status.SUBMITTED:
            waiting.append(each)
        elif senders or each.is_overdue:
            to_do.append(each)
    context = {
        "code": code,
        "team": team,
        "tournament": team.tournament,
        "fixtures": fixtures,
        "next": upcoming,
        "calendar": calendar_views.offer_to_captain(request, team),
        "to_do": to_do,
        "waiting": waiting,
    }
    return render(request, "teams/captains/home.html", context)


@require_safe
@never_cache
def captain_fixture(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    team, match = access.team_fixture(code, pk)
    live.follow(request, match.tournament.league)
    return _fixture_page(request, code, team, match)


@require_POST
@never_cache
def send(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    team, match = access.team_fixture(code, pk)
    if not match.takes_result:
        return redirect("captain-fixture", code, pk)
    form = ReportForm(match, request.POST, may_void=False)
    if form.is_valid():
        with pages.refusals_on(form):
            report_exchange.send(match, team, form.entry())
            if not entering.reload_match(pk).result:
                messages.success(request, _("Your report is sent."))
            return redirect("captain-fixture", code, pk)
    form.data["revision"] = match.revision  # type: ignore[index]
    return _fixture_page(request, code, team, match, form)


@require_POST
def agree(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    team, match = access.team_fixture(code, pk)
    form = SeenReportForm(request.POST)
    if form.is_valid():
        with pages.refusals_as_messages(request):
            report_exchange.agree(match, team, form.cleaned_data["card"])
    return redirect("captain-fixture", code, pk)


@require_POST
@never_cache
def dispute(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    team, match = access.team_fixture(code, pk)
    form = SeenReportForm(request.POST)
    if form.is_valid():
        with pages.refusals_on(form):
            report_exchange.dispute(
                match, team, form.cleaned_data["card"], form.cleaned_data["note"]
            )
            return redirect("captain-fixture", code, pk)
    return _fixture_page(request, code, team, entering.reload_match(pk), objection=form)


@require_safe
@never_cache
def captain_blank_card(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    _team, match = access.team_fixture(code, pk)
    return blank_cards_of(request, match.tournament, [match])


def _fixture_page(
    request: HttpRequest,
    code: str,
    team: Entrant,
    match: Match,
    form: ReportForm | None = None,
    objection: SeenReportForm | None = None,
) -> HttpResponse:
    sent = shown_reports.sent_in(match)
    own = next((report for report in sent if report.team == team.player), None)
    theirs = next((report for report in sent if report is not own), None)
    if form is None and match.takes_result and not match.result:
        form = ReportForm(match, like=own or theirs, may_void=False)
    context = {
        "code": code,
        "team": team,
        "tournament": match.tournament,
        "match": match,
        "final": shown_reports.shown(match, [match.result])[0] if match.result else None,
        "own": own,
        "theirs": theirs,
        "form": form,
        "objection": objection,
        "draft": f"{team.pk}:{own.result.pk if own else ''}",
    }
    return render(request, "teams/captains/fixture.html", context)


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
            said = {
                "sides": " – ".join(match.side_names),
                "scores": match.result and match.result.summary,
            }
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
