"""Setting up a season's cups, and changing a team afterwards."""

from collections.abc import Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Conflict
from tournaments.events import double_nights, season_teams, venues
from tournaments.events.planning import Plan, create_tournament
from tournaments.events.squads import Squads
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Season, Tournament, texts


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
