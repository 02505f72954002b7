"""The desk: one screen for a round, from the clock's start to the next pairing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.doubts import doubt
from tournaments.errors import Invalid
from tournaments.forms.hall import ClockForm, DeskForm
from tournaments.models import Clock, Match, Result, Role, Tournament
from tournaments.queries import hall
from tournaments.services import hall as running
from tournaments.services import results, rounds, submissions
from tournaments.services.entries import Entry
from tournaments.views import pages

USUAL_MINUTES = 45


@require_safe
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.SCORER)
    if pages.is_unchanged(request, tournament.league):
        return HttpResponse(status=204)
    number = hall.round_in_play(tournament)
    tables = hall.tables(tournament, number)
    last_clock = Clock.objects.filter(tournament=tournament).first()
    clock = last_clock if last_clock and last_clock.round == number else None
    sent = hall.sent_in(tables)
    waiting = [
        (match, sent[match.pk][0], _doubt(match, sent[match.pk][0].scores, clock))
        for match in tables
        if match.status == Match.Status.SUBMITTED and sent[match.pk]
    ]
    context = {
        "league": tournament.league,
        "tournament": tournament,
        "round": number,
        "clock": clock,
        "minutes": last_clock.minutes if last_clock else USUAL_MINUTES,
        "form": DeskForm(tournament.most_sides, initial={"round": number}),
        "names": {match.table: match.side_names for match in tables},
        "out": [match for match in tables if match.status == Match.Status.READY],
        "waiting": waiting,
        "likely": [result for _match, result, why in waiting if not why],
        "conflicts": [(m, sent[m.pk]) for m in tables if m.status == Match.Status.DISPUTED],
        "done": [match for match in tables if match.status in Match.OVER],
        "may_pair": tournament.status != Tournament.Status.FINISHED
        and not rounds.being_played(tournament).exists()
        and access.has_role(request.user, tournament.league, Role.ORGANISER),
    }
    return render(request, "hall/desk.html", context)


@require_POST
def enter_scores(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    """Answers with the form alone, so that the typist need not wait for the page."""
    tournament = access.tournament(request.user, pk, Role.SCORER)
    form = DeskForm(tournament.most_sides, request.POST.copy())
    context: dict[str, object] = {"tournament": tournament}
    if form.is_valid():
        with pages.refusals_on(form):
            match, scores = _match_at(tournament, form), form.scores()
            entry = f"{match.pk}/{match.revision}/{scores}"
            if form.cleaned_data["sure"] != entry and (question := _question(match, scores)):
                form.data["sure"] = entry  # type: ignore[index]
                context["question"] = question
            else:
                given = Entry(scores=scores, revision=match.revision)
                context["saved"] = results.enter_result(match, given, request.user)
                context["match"] = match
                number = hall.round_in_play(tournament)
                form = DeskForm(tournament.most_sides, initial={"round": number})
    return render(request, "hall/desk_entry.html", context | {"form": form})


@require_POST
def confirm(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.SCORER)
    chosen = request.POST.get("results", "").split()
    ids = [int(text) for text in chosen if text.isdecimal() and len(text) < 19]
    with pages.refusals_as_messages(request):
        if submissions.confirm(tournament, ids, request.user) < len(ids):
            messages.warning(request, _("Some results had changed meanwhile. Look at them again."))
    return redirect("desk", pk)


@require_POST
def set_clock(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.SCORER)
    form = ClockForm(request.POST)
    if "pause" in request.POST:
        running.pause_clock(tournament, is_paused=request.POST["pause"] == "yes")
    elif form.is_valid():
        running.start_clock(tournament, form.cleaned_data["minutes"])
    else:
        messages.error(request, str(form["minutes"].errors[0]))
    return redirect("desk", pk)


def _match_at(tournament: Tournament, form: DeskForm) -> Match:
    table, number = form.cleaned_data["table"], form.cleaned_data["round"]
    found = hall.round_matches(tournament, number).filter(table=table).first()
    if found is None or not found.takes_result:
        message = _("Round %(round)d has no table %(table)d.")
        raise Invalid(message % {"round": number, "table": table})
    return found


def _question(match: Match, scores: list[int]) -> str:
    if match.result or len(scores) != len(match.sides):
        return ""  # The service has more to say of these.
    sent: list[Result] = hall.sent_in([match])[match.pk]
    if sent and all(result.scores != scores for result in sent):
        return _("The table sent in %s.") % ", ".join(map(str, sent))
    return _doubt(match, scores, hall.clock(match.tournament, match.round))


def _doubt(match: Match, scores: list[int], clock: Clock | None) -> str:
    if match.tournament.best_of > 1:
        return ""
    return doubt(scores, match.game, match.rules, bool(clock and not clock.seconds_left))
