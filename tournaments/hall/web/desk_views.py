"""The desk, which is the one page that a scorer needs to run a round."""

from collections.abc import Iterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.events import rounds
from tournaments.hall import clocks, seating, submissions
from tournaments.hall.desk import enter
from tournaments.hall.web.forms import ClockForm, DeskForm
from tournaments.models import Clock, Match, Player, Result, Role, Sanction, Tournament
from tournaments.models.matches import MatchQuerySet
from tournaments.results.scoring_rules import score_warning
from tournaments.standings import progress, sanctions
from tournaments.web import card_marks, live, pages

USUAL_MINUTES = 45


@require_safe
def desk(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.SCORER)
    live.follow(request, tournament.league)
    return _page(request, tournament)


def _page(
    request: HttpRequest, tournament: Tournament, refused: ClockForm | None = None
) -> HttpResponse:
    in_play = progress.round_in_play(tournament)
    number = _round_asked_for(request, in_play)
    tables = [t for t in seating.tables_of(tournament, number) if Match.has_opponents(t.sides)]
    matches = seating.round_matches(tournament, number)
    unconfirmed = list(matches.filter(status__in=(Match.Status.SUBMITTED, Match.Status.DISPUTED)))
    last_clock = Clock.objects.filter(tournament=tournament).first()
    clock = last_clock if last_clock and last_clock.round == number else None
    minutes = last_clock.minutes if last_clock else USUAL_MINUTES
    sent = submissions.sent_in(unconfirmed)
    time_is_up = bool(clock and not clock.seconds_left)
    waiting = [
        (match, result, score_warning(match, result, time_is_up=time_is_up))
        for match in unconfirmed
        if match.status == Match.Status.SUBMITTED
        for result in sent[match.pk][:1]
    ]
    first = matches.filter(pk=tables[0].match_id).first() if tables else None
    context = {
        "round": number,
        "round_in_play": in_play,
        "clock": clock,
        "minutes": (refused or ClockForm(initial={"minutes": minutes}))["minutes"],
        "form": DeskForm(tournament.most_sides, initial={"round": number}),
        **_lists(matches, tables, sanctions.cards(tournament)),
        "takes_sanctions": first is not None and sanctions.applies_to(first),
        "offers_sanctions": sanctions.are_expected(tournament),
        "waiting": waiting,
        "likely": [result for _match, result, why in waiting if not why],
        "conflicts": [(m, sent[m.pk]) for m in unconfirmed if m.status == Match.Status.DISPUTED],
        "may_pair": tournament.status != Tournament.Status.FINISHED
        and not rounds.being_played(tournament).exists()
        and access.has_role(request.user, tournament.league, Role.ORGANISER),
    }
    return pages.render_tournament(request, "hall/desk.html", tournament, context)


def _lists(
    matches: MatchQuerySet, tables: list[seating.Table], cards: card_marks.Cards
) -> dict[str, object]:
    """Write the lists that have an item for every table. Templates are too slow for a thousand."""
    ready = set(matches.filter(status=Match.Status.READY).values_list("pk", flat=True))
    over = Result.objects.filter(match__in=matches.filter(status__in=Match.OVER).values("pk"))
    summaries = dict.fromkeys(
        matches.filter(status__in=Match.OVER).values_list("pk", flat=True), ""
    )
    for result in over.filter(state=Result.State.FINAL).defer("record"):
        summaries[result.match_id] = result.summary
    address = reverse("match", args=[0]).replace("/0/", "/{}/")
    named = [(table, Match.names_of(table.sides)) for table in tables]
    out = [(t.match_id, " – ".join(sides), t.number) for t, sides in named if t.match_id in ready]
    done = [
        (t.match_id, t.number, summaries[t.match_id]) for t in tables if t.match_id in summaries
    ]
    names = [
        (t.number, t.seating, format_html_join("", "<i>{}</i>", _seats(t, cards))) for t in tables
    ]
    return {
        "out_count": len(out),
        "out": format_html_join("", f'<a href="{address}" title="{{}}">{{}}</a>', out),
        "done": format_html_join(
            "", f'<a href="{address}"><b>{{}}</b> <small>{{}}</small></a>', done
        ),
        "names": format_html_join("", '<p data-table="{}" data-seating="{}">{}</p>', names),
    }


def _seats(table: seating.Table, cards: card_marks.Cards) -> Iterator[tuple[str]]:
    """Yield each side, with an element for each player. The desk's script reads their text."""
    for side in table.sides:
        yield (format_html_join("", "<b>{}</b>", ((_with_card(each, cards),) for each in side)),)


def _with_card(player: Player, cards: card_marks.Cards) -> str:
    card = cards.get(player.pk)
    return f"{player} ({Sanction.Colour(card).label})" if card else str(player)


def _round_asked_for(request: HttpRequest, in_play: int) -> int:
    """Return the earlier round that the address names, or else the round in play."""
    earlier = {str(number): number for number in range(1, in_play)}
    return earlier.get(request.GET.get("round", ""), in_play)


@require_POST
def enter_scores(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    """Store the scores, and return a line for the desk's list that says whether that worked."""
    tournament = access.tournament(request.user, pk, Role.SCORER)
    form = DeskForm(tournament.most_sides, request.POST)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        with pages.refusals_on(form):
            context["stored"] = enter(tournament, form.entry(), request.user)
    return render(request, "hall/desk_outcome.html", context)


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
        clocks.pause_clock(tournament, is_paused=request.POST["pause"] == "yes")
    elif form.is_valid():
        clocks.start_clock(tournament, form.cleaned_data["minutes"])
    else:
        return _page(request, tournament, form)
    return redirect("desk", pk)
