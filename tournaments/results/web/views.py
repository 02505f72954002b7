"""A match's page, and the score pad, which anyone may keep in a browser and save to a league."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics import outcomes
from tournaments import access, labels, limits, questions
from tournaments.leagues import past_names
from tournaments.models import Match, Result, Role, User
from tournaments.rankings.web import panel_pages
from tournaments.rankings.web.event_panels import hand_by_hand
from tournaments.results import entering, records, sanctions, score_pads
from tournaments.results.entries import Entry, as_result
from tournaments.results.scoring_rules import stray_digit
from tournaments.results.web import sanction_forms
from tournaments.results.web.forms import Place, ResultForm, SaveForm, games_for_script
from tournaments.results.web.sanction_forms import SanctionForm
from tournaments.rooms.matches import room_of, why_no_room
from tournaments.teams import shown_reports
from tournaments.teams.web.report_forms import ReportForm
from tournaments.web import card_marks, pages, shared_pages


@require_safe
def match(request: HttpRequest, pk: int) -> HttpResponse:
    match = access.match(request.user, pk)
    if "csv" in request.GET:
        (match,) = past_names.in_matches([entering.reload_match(pk)])
        return panel_pages.csv_of(request, [hand_by_hand(match)])
    return shared_pages.of_league(request, match.tournament.league, lambda: _page(request, match))


@require_POST
def enter_result(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.SCORER).pk)
    form: ResultForm | ReportForm = ResultForm(match, request.POST.copy(), request.FILES)
    if match.tournament.is_team_event:
        if not match.takes_result:
            messages.error(request, _("This match is waiting for an earlier match or round."))
            return redirect(match)
        form = ReportForm(match, request.POST, may_void=True)
    if form.is_valid():
        with pages.refusals_on(form):
            result = _store(match, form.entry(), request.user)
            said = _("Saved: %(sides)s, %(scores)s.")
            if result == match.result:
                said = _("That result was already stored: %(sides)s, %(scores)s.")
            messages.success(
                request, said % {"sides": " – ".join(match.side_names), "scores": result.summary}
            )
            return redirect(match if result.record else match.tournament)
    # The page now shows the current result, so the user may correct it by sending the form again.
    form.data["revision"] = match.revision  # type: ignore[index]
    return _page(request, match, form)


@require_POST
def give_sanction(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    match = entering.reload_match(access.match(request.user, pk, Role.SCORER).pk)
    form = SanctionForm(match, request.POST)
    if form.is_valid():
        with pages.refusals_on(form):
            given = form.save(request.user)
            messages.success(request, f"{given.player}: {card_marks.described(given)}.")
            return redirect(match)
    return _page(request, match, sanction_form=form)


@require_POST
def lift_sanction(request: HttpRequest, pk: int, sanction: int) -> HttpResponse:
    match = access.match(request.user, pk, Role.SCORER)
    with pages.refusals_as_messages(request):
        sanctions.lift(match, sanction)
        messages.success(request, _("The sanction is lifted."))
    return redirect(match)


@require_safe
def score_pad(request: HttpRequest) -> HttpResponse:
    context = {"games": games_for_script(), "seats": range(limits.SIDES), "limits": limits}
    return render(request, "results/score_pad/pad.html", context)


@never_cache
def save_score_pad(request: pages.SignedInRequest) -> HttpResponse:
    leagues = access.leagues_with_role(request.user, Role.SCORER).order_by("name")
    organised = set(access.leagues_with_role(request.user, Role.ORGANISER))
    game = request.GET.get("game", "")
    if game not in labels.games():
        return redirect("score-pad")
    places, without_ladder = {}, []
    for league in leagues:
        ladders = score_pads.ladders_for(league, game, {"wins": request.GET.get("wins")})
        # The first choice's key is the league's slug, so two tabs cannot each make a new ladder.
        if ladders or league in organised:
            places[league.slug] = Place(league, next(iter(ladders), None))
        else:
            without_ladder.append(league)
        places |= {f"{league.slug}/{each.pk}": Place(league, each) for each in ladders[1:]}
    form = SaveForm(places, request.POST or None)
    if form.is_valid():
        sent, place = form.cleaned_data["pad"], places[form.cleaned_data["place"]]
        with pages.refusals_on(form):
            match = score_pads.save(
                sent,
                place.league,
                place.ladder.pk if place.ladder else None,
                request.user,
                may_make_ladder=place.league in organised,
            )
            news = _("The pad is saved in %s.") % match.tournament
            link = format_html('<a href="{}">{}</a>', match.get_absolute_url(), _("See the match"))
            messages.success(request, format_html("{} {}", news, link))
            saved = {"saved": sent.id, "version": sent.version, "league": place.league.pk}
            fragment = urlencode(saved | {"name": place.league.name})
            return redirect(f"{reverse('score-pad')}#{fragment}")
    context = {"form": form, "without_ladder": without_ladder}
    return render(request, "results/score_pad/save.html", context)


def _store(match: Match, entry: Entry, by: User) -> Result:
    if entry.record is not None:
        return records.referee_now(match, entry, by)
    # Checking legs adds their new names to the squads, so only `enter_result` may check them.
    is_plain = match.takes_result and not entry.legs
    if is_plain and (warning := stray_digit(match, as_result(match, entry, by))):
        questions.double_check(warning, _("Store it anyway"))
    return entering.enter_result(match, entry, by)


def _page(
    request: HttpRequest,
    seen: Match,
    form: ResultForm | ReportForm | None = None,
    sanction_form: SanctionForm | None = None,
) -> HttpResponse:
    # Read `is_pending` first, so that the page polls again if the referee finishes in between.
    league = seen.tournament.league
    is_pending = seen.results.filter(state=Result.State.PENDING).exists()
    (match,) = past_names.in_matches([entering.reload_match(seen.pk)])
    hands = match.result.hands if match.result else []
    totals = accumulate(hands, lambda before, hand: outcomes.totals([before, hand]))
    takes_room = settings.ROOMS_ARE_ON and not why_no_room(match)
    context: dict[str, Any] = {
        "league": league,
        "tournament": match.tournament,
        "match": match,
        "sheet": [list(zip(*pair, strict=True)) for pair in zip(hands, totals, strict=True)],
        "panel": hand_by_hand(match),
        "history": match.results.select_related("entered_by").defer("record").order_by("-pk"),
        "has_record": match.results.filter(state=Result.State.FINAL, record__gt="").exists(),
        "is_pending": is_pending,
        "takes_room": takes_room,
        "has_room": takes_room and room_of(match) is not None,
        "may_score": access.has_role(request.user, league, Role.SCORER),
        "form": form or ResultForm(match),
    }
    context |= sanction_forms.shown(match, sanction_form, may_score=context["may_score"])
    if match.tournament.is_team_event:
        context |= _reports(match, context["history"])
        if form is None and context["may_score"] and match.takes_result:
            like = context["final"] or next(iter(context["sent"]), None)
            form = ReportForm(match, like=like, may_void=True)
        context["form"] = form
    return render(request, "results/match.html", context)


def _reports(match: Match, history: Iterable[Result]) -> dict[str, Any]:
    reports = shown_reports.shown(match, history)
    return {
        "reports": reports,
        "sent": [
            report for report in reversed(reports) if report.result.state == Result.State.SUBMITTED
        ],
        "final": next((report for report in reports if report.result == match.result), None),
    }
