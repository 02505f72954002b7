"""What a captain reaches by the team's link, without an account."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.models import Entrant, Match
from tournaments.results import entering
from tournaments.teams import report_exchange, shown_reports, team_season
from tournaments.teams.web import report_views
from tournaments.teams.web.report_forms import ReportForm, SeenReportForm
from tournaments.web import pages


@require_safe
@never_cache
def home(request: HttpRequest, code: str) -> HttpResponse:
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
        "to_do": to_do,
        "waiting": waiting,
    }
    return render(request, "teams/captains/home.html", context)


@require_safe
@never_cache
def fixture(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    team, match = access.team_fixture(code, pk)
    if pages.is_unchanged(request, match.tournament.league.version):
        return HttpResponse(status=204)
    return _page(request, code, team, match)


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
    return _page(request, code, team, match, form)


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
    return _page(request, code, team, entering.reload_match(pk), objection=form)


@require_safe
@never_cache
def blank_card(request: HttpRequest, code: str, pk: int) -> HttpResponse:
    _team, match = access.team_fixture(code, pk)
    return report_views.blank_cards_of(request, match.tournament, [match])


def _page(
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
        "live_version": str(match.tournament.league.version),
        "match": match,
        "final": shown_reports.shown(match, [match.result])[0] if match.result else None,
        "own": own,
        "theirs": theirs,
        "form": form,
        "objection": objection,
        "draft": f"{team.pk}:{own.result.pk if own else ''}",
    }
    return render(request, "teams/captains/fixture.html", context)
