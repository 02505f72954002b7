"""The organiser's pages for a tournament's entrants, rounds and settings."""

from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from tournaments import access
from tournaments.events import (
    entrants,
    imported,
    penalties,
    planning,
    roll_backs,
    rounds,
    setting_changes,
    substitutions,
    venues,
)
from tournaments.events.web import organising_forms
from tournaments.events.web.forms import TournamentForm
from tournaments.events.web.settings_forms import SettingsForm
from tournaments.events.web.tournament_page import line_ups
from tournaments.leagues import past_names
from tournaments.leagues.lock import one_write
from tournaments.leagues.roster import taking_part
from tournaments.models import Role
from tournaments.results import logged_matches
from tournaments.results.entries import Entry
from tournaments.standings import (
    stored_results,
)
from tournaments.standings.web.category_forms import CategoriesForm
from tournaments.teams import new_divisions
from tournaments.teams.web.forms import LateTeamsForm, TeamSettingsForm
from tournaments.web import pages
from tournaments.web.player_fields import AboutPlayers

FORMS: dict[str, type[AboutPlayers]] = {
    "late": organising_forms.LateForm,
    "withdraw": organising_forms.WithdrawalForm,
    "swap": organising_forms.SwapForm,
    "substitute": organising_forms.SubstitutionForm,
    "penalty": organising_forms.PenaltyForm,
}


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
        "entrants": past_names.in_entrants(tournament.entrants.all(), tournament),
        "penalties": past_names.penalties_of(tournament),
        "may_add": entrants.may_add(tournament),
        "may_strike_out": may_strike_out and not tournament.has_bracket,
        "may_substitute": action == "substitute" or substitutions.are_possible(tournament),
        **line_ups(tournament),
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
            setting_changes.update_tournament(tournament, **form.changes())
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
