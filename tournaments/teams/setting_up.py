"""Setting up a season's divisions and cups, and changing a team afterwards."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import double_nights, season_teams, venues
from tournaments.events.planning import Plan, create_tournament
from tournaments.events.squads import Squads
from tournaments.leagues import manage
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, TeamRef
from tournaments.models import Entrant, League, Season, Tournament, texts


def create_divisions(league: League, like: Plan, divisions: Sequence[Sequence[TeamRef]]) -> Season:
    """Make a division of each list of teams, below the divisions that the season has."""
    with lock_league(league.pk):
        season = manage.season_named(league, like.season)
        if season is None:
            raise Invalid(_("Give the season a name."))
        tiers = season.tournaments.values_list("division", flat=True)
        for tier, teams in enumerate(divisions, max(filter(None, tiers), default=0) + 1):
            plan = replace(like, name=_("Division %d") % tier, entrants=[[team] for team in teams])
            try:
                _check_one_division_each(create_tournament(league, replace(plan, division=tier)))
            except Invalid as error:
                raise Invalid(f"{plan.name}: {error}") from error
    return season


def create_cup(season: Season, like: Plan) -> Tournament:
    """Make a knockout, drawn by lot, of the season's teams. It has the top division's card."""
    with lock_league(season.league_id):
        divisions = season.tournaments.exclude(division=None).order_by("division")
        if (top := divisions.first()) is None:
            raise Conflict(_("This season has no divisions, so there are no teams for a cup."))
        entered = Entrant.objects.filter(tournament__in=divisions, has_withdrawn=False)
        teams = entered.order_by("tournament__division", "seed")
        plan = replace(
            like,
            season=season.name,
            game=top.game,
            rules=top.rules,
            card=top.card_spec,
            entrants=[[PlayerRef(id=team.player_id)] for team in teams],
        )
        cup = create_tournament(season.league, plan)
        double_nights.confirm_new_cup(cup)
        return cup


def change_team(
    team: Entrant, venue: str, leaving: Sequence[int], joining: Sequence[PlayerRef]
) -> None:
    """Change a team's venue and squad. Those who leave keep the legs that they have played."""
    with lock_league(team.tournament.league_id):
        team.refresh_from_db()
        own = season_teams.team_for(team)
        venues.move_team(own, texts.checked_line(venue, limits.NAME_LENGTH))
        own.registrations.filter(player__in=leaving).delete()
        squads = Squads(team.tournament)
        for who in joining:
            squads.member(team, who)


def _check_one_division_each(division: Tournament) -> None:
    others = Entrant.objects.filter(
        tournament__season=division.season, tournament__division__gt=0, has_withdrawn=False
    ).exclude(tournament=division)
    if twice := others.filter(player__in=division.entrants.values("player")).first():
        message = _("“%(team)s” is already in %(division)s.")
        raise Invalid(message % {"team": twice, "division": twice.tournament})
