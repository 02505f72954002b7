"""The pages on which an organiser changes a team, and transfers its players."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _

from tournaments import access
from tournaments.events import season_teams
from tournaments.leagues import team_records
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Role, Team
from tournaments.teams import setting_up, squad_changes, transfers
from tournaments.teams.web.team_forms import TeamForm, TransferForm
from tournaments.web import pages


def edit_team(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    entrant = get_object_or_404(tournament.entrants, player=player)
    form = TeamForm(request.POST or None, entrant)
    if form.is_valid():
        data = form.cleaned_data
        with pages.refusals_on(form):
            with lock_league(tournament.league_id):
                squad_changes.change_squad(entrant, data["leaving"], data["joining"])
                team = season_teams.team_for(entrant)
                setting_up.change_team(team, name=data["name"] or None, venue=data["venue"])
            return redirect("organise", pk)
    dated = entrant.team.registrations.exclude(joined=None, left=None) if entrant.team else ()
    context = {"team": entrant, "form": form, "moves": dated}
    return pages.render_tournament(request, "teams/edit_team.html", tournament, context)


def transfer(request: HttpRequest, pk: int, player: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    team = get_object_or_404(Team, entries__tournament=tournament, player=player)
    form = TransferForm(request.POST or None, team)
    if form.is_valid():
        data, teams = form.cleaned_data, team_records.of_the_same_season(team)
        with pages.refusals_on(form):
            who = PlayerRef(id=data["player"])
            moved = transfers.transfer(team.league, teams, who, data["to"], data["date"], team)
            messages.success(request, _("The transfer of %s is saved.") % moved)
            return redirect("edit-team", pk, player)
    context = {"team": team, "form": form}
    return pages.render_tournament(request, "teams/transfer.html", tournament, context)
