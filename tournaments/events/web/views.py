"""A tournament's page, and the organiser's pages for its entrants, rounds and settings."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.db.models import Max, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from analytics.standings import Row
from tournaments import access, labels, limits
from tournaments.cache import cached
from tournaments.events import (
    entrants,
    imported,
    penalties,
    planning,
    roll_backs,
    rotating_teams,
    rounds,
    substitutions,
    venues,
)
from tournaments.events.web import organising_forms
from tournaments.events.web.forms import SettingsForm, TournamentForm
from tournaments.leagues.lock import one_write
from tournaments.leagues.roster import taking_part
from tournaments.models import Match, Role, Tournament
from tournaments.results import logged_matches
from tournaments.results.entries import Entry
from tournaments.standings import (
    categories,
    clubs,
    counting,
    drawings,
    play_offs,
    progress,
    stored_results,
    tables,
)
from tournaments.standings.web.category_forms import CategoriesForm
from tournaments.teams import new_divisions
from tournaments.teams.web.forms import LateTeamsForm, TeamSettingsForm
from tournaments.web import pages, shared_pages

MATCHES_PAGE = 40
FORMS: dict[str, type[organising_forms.AboutPlayers]] = {
    "late": organising_forms.LateForm,
    "withdraw": organising_forms.WithdrawalForm,
    "swap": organising_forms.SwapForm,
    "substitute": organising_forms.SubstitutionForm,
    "penalty": organising_forms.PenaltyForm,
}


@require_safe
def tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    return shared_pages.of_league(request, tournament.league, lambda: _page(request, tournament))


def _page(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    league, pk = tournament.league, tournament.pk
    scope = counting.Scope(league, tournament=tournament)
    group = pages.group(request)
    by = pages.by(request) if "by" in request.GET and not group else tournament.ranks_by
    rows, has_pairs, is_behind = tables.for_page(scope, by)
    category = pages.category(request)
    so_far = cached(league, f"progress:{pk}", lambda: progress.progress_of(tournament))
    context = {
        "table": pages.table_page(request, categories.narrowed(rows, scope, category)),
        **pages.category_choice(request, tournament),
        "scoring": counting.scoring(tournament),
        "by": by,
        "has_pairs": has_pairs,
        "progress": so_far,
        "champions": progress.champions(tournament),
        "cannot_start": tournament.is_past_deadline and progress.why_it_cannot_start(tournament),
        "is_behind": is_behind,
        "brackets": drawings.brackets(tournament),
        "penalties": tournament.penalties.select_related("player"),
        "withdrawn": tournament.entrants.filter(has_withdrawn=True).select_related(
            "player", "partner"
        ),
        "may_score": access.has_role(request.user, league, Role.SCORER),
        "may_organise": access.has_role(request.user, league, Role.ORGANISER),
        "may_pair": not tournament.is_ladder and not rounds.being_played(tournament).exists(),
        **_matches(request, tournament),
    }
    if tournament.is_for_bots and context["may_score"]:
        context["set_aside"] = rounds.being_played(tournament).exclude(error="")[:10]
    if groups := tables.groups(tournament):
        context["groups"] = [_group(replace(scope, stage=stage), category) for stage in groups]
    elif tournament.format_spec.everyone_meets:
        sides = tables.for_page(scope, "side").rows
        context["cross_table"] = drawings.cross_table(tournament, sides)
    context["is_out_of_line"] = cached(
        league, f"out-of-line:{pk}", lambda: bool(play_offs.new_seats(tournament))
    )
    context["has_clubs"] = bool(clubs.of_players(tournament))
    context |= _line_ups(tournament)
    if replaced := context["replaced"]:  # A starter who was replaced has not withdrawn.
        context["withdrawn"] = context["withdrawn"].exclude(player__in=replaced)
    if group and context["has_clubs" if group == "club" else "team_sheets"]:
        context |= _by_group(request, tournament, group)
    return pages.render_tournament(request, "events/tournament.html", tournament, context)


def _line_ups(tournament: Tournament) -> dict[str, Any]:
    made = list(substitutions.of_tournament(tournament))
    replaced: set[int] = set()
    for each in made:
        replaced = (replaced - {each.player_in_id}) | {each.player_out_id}
    sheets = rotating_teams.sheets(tournament)
    return {"substitutions": made, "replaced": replaced, "team_sheets": sheets}


def _by_group(request: HttpRequest, tournament: Tournament, by: counting.Group) -> dict[str, Any]:
    categories.refuse_for_groups(pages.category(request))
    table = pages.table_page(request, clubs.table(tournament, by=by))
    return {"by": by, "table": table, "scoring": clubs.scoring(tournament), "groups": []}


def _group(scope: counting.Scope, category: str) -> tuple[str, str, Page[Row]]:
    rows = categories.narrowed(tables.for_page(scope, "side").rows, scope, category)
    return scope.stage, labels.stage(scope.stage), Paginator(rows, limits.ENTRANTS).page(1)


def _matches(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Return the page of matches that is asked for, or else the one that play has reached."""
    # Each of these queries reads only an index, however many matches there are.
    matches = Match.objects.filter(tournament=tournament)
    is_under_way = matches.filter(status__in=set(Match.Status).difference(Match.OVER)).exists()
    if tournament.ends_in_bracket:
        matches = matches.exclude(key__gt="", status="bye")
    context: dict[str, Any] = {}
    if tournament.format_spec.by_round:
        numbers = range(1, (matches.aggregate(last=Max("round"))["last"] or 0) + 1)
        asked = next((n for n in numbers if str(n) == request.GET.get("round")), None)
        context |= {"rounds": numbers, "round": asked or progress.round_in_play(tournament)}
        matches = matches.filter(round=context["round"])
    number: str | int | None = request.GET.get("page")
    if (
        is_under_way
        and not number
        and (first := matches.exclude(status__in=Match.OVER).in_order().first())
    ):
        before = Q(round__lt=first.round) | Q(round=first.round, table__lt=first.table)
        number = matches.filter(before).count() // MATCHES_PAGE + 1
    ordered = matches.in_order().reverse() if tournament.is_ladder else matches.in_order()
    page = Paginator(ordered.detailed(), MATCHES_PAGE)
    return context | {"matches": page.get_page(number or 1)}


def new_tournament(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    form = TournamentForm(request.POST or None, league)
    if form.is_valid():
        with pages.refusals_on(form):
            return redirect(planning.create_tournament(league, form.plan()))
    return render(request, "events/new.html", {"league": league, "form": form})


@require_POST
def next_round(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        rounds.next_round(tournament)
        if tournament.starts and tournament.matches.filter(flaw=venues.CLASH).exists():
            text = _("Some fixtures want one venue on one date. See them under Fixtures.")
            messages.warning(request, text)
    return redirect("desk", pk) if "desk" in request.POST else redirect(tournament)


@require_POST
def reseat_knockout(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        roll_backs.reseat(tournament)
    return redirect(tournament)


def remove_tournament(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    if request.method != "POST":
        consequence = _("Its matches and results go with it, for good.")
        return pages.confirm(
            request, _("Remove %s?") % tournament, consequence, tournament.get_absolute_url()
        )
    with pages.refusals_as_messages(request):
        planning.delete_tournament(tournament)
        messages.success(request, _("%s is removed.") % tournament)
    return redirect(tournament.league)


def organise(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    players = stored_results.as_called(taking_part(tournament).order_by("key"), tournament)
    action = request.POST.get("action", "")
    kinds = FORMS | {"late": LateTeamsForm} if tournament.is_team_event else FORMS
    forms = {
        name: kind(players, request.POST if name == action else None)
        for name, kind in kinds.items()
    }
    has_results = tournament.status != tournament.Status.OPEN
    may_strike_out = has_results and tournament.format_spec.everyone_meets
    if not may_strike_out:
        del forms["withdraw"].fields["strike_out"]
    if not (tournament.has_qualifiers and tournament.has_bracket):
        del forms["penalty"].fields["in_knockout"]
    actions: dict[str, Callable[[dict[str, Any]], object]] = {
        "late": lambda data: entrants.add_entrants(tournament, data["entrants"]),
        "withdraw": lambda data: entrants.withdraw(
            tournament, data["player"], strike_out=data.get("strike_out", False)
        ),
        "swap": lambda data: entrants.swap(tournament, data["one"], data["other"]),
        "substitute": lambda data: substitutions.substitute(
            tournament, data["out"], data["incoming"]
        ),
        "penalty": lambda data: penalties.penalise(
            tournament,
            data["player"],
            data["points"],
            data["reason"],
            request.user,
            stage="knockout" if data.get("in_knockout") else None,
        ),
    }
    if isinstance(late := forms["late"], LateTeamsForm):
        actions["late"] = lambda data: new_divisions.add_teams(tournament, late.confirmed_teams())
    elif isinstance(late, organising_forms.LateForm):
        late.takes_teams = tournament.format_spec.enters_alone
    if action in forms and forms[action].is_valid():
        with pages.refusals_on(forms[action]):
            actions[action](forms[action].cleaned_data)
            messages.success(request, _("Done."))
            return redirect(tournament)
    context = {
        "forms": forms,
        "entrants": tournament.entrants.select_related("player", "partner", "team"),
        "penalties": tournament.penalties.select_related("player"),
        "may_add": entrants.may_add(tournament),
        "may_strike_out": may_strike_out and not tournament.has_bracket,
        "may_substitute": action == "substitute" or substitutions.are_possible(tournament),
        **_line_ups(tournament),
        "may_undo": rounds.last_round(tournament).exists(),
    }
    return pages.render_tournament(request, "events/organise.html", tournament, context)


def tournament_settings(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    takes_a_card = tournament.is_team_event or imported.is_imported(tournament)
    form = (TeamSettingsForm if takes_a_card else SettingsForm)(request.POST or None, tournament)
    category_form = CategoriesForm(request.POST or None, tournament)
    if form.is_valid() and category_form.is_valid():
        with pages.refusals_on(form), one_write():
            planning.update_tournament(tournament, **form.changes())
            category_form.save()
            return redirect(tournament)
    context = {"form": form, "category_form": category_form}
    return pages.render_tournament(request, "events/settings.html", tournament, context)


def undo_round(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    undone = rounds.last_round(tournament)
    results = undone.played().count()
    # The confirmation names the round, so that a second click cannot undo another round.
    seen = f"{undone.order_by('pk').first()}/{results}"
    if request.POST.get("seen") != seen:
        consequence = _("Pairings that go: %(matches)d. Results lost with them: %(results)d.")
        consequence %= {"matches": undone.count(), "results": results}
        back = tournament.get_absolute_url()
        return pages.confirm(request, _("Undo the last pairing?"), consequence, back, seen)
    with pages.refusals_as_messages(request):
        rounds.undo_round(tournament, roll_back=True)
    return redirect(tournament)


@require_POST
def lift_penalty(request: HttpRequest, pk: int, penalty: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        penalties.lift(tournament, penalty)
    return redirect("organise", pk)


@require_POST
def close_ladder(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        planning.close_ladder(tournament)
    return redirect(tournament)


def log_match(request: pages.SignedInRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.SCORER)
    form = organising_forms.LogForm(request.POST or None)
    if form.is_valid():
        lines, when = form.cleaned_data["scores"], form.cleaned_data["played_at"]
        entry = Entry(games=lines, played_at=when)
        if tournament.best_of == len(lines) == 1:
            entry = Entry(scores=lines[0], played_at=when)
        with pages.refusals_on(form):
            logged_matches.log_match(tournament, form.cleaned_data["sides"], entry, request.user)
            messages.success(request, _("Done."))
            return redirect(tournament)
    return pages.render_tournament(request, "events/log.html", tournament, {"form": form})
