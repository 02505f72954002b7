"""Setting up a season's cups, and changing a team afterwards."""

from dataclasses import replace

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import games, limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import double_nights, venues
from tournaments.events.planning import Plan, create_tournament
from tournaments.leagues import players, team_records
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Player, Season, Team, Tournament, texts
from tournaments.teams import venue_names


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
            rules=games.rules_to_copy(top.game, top.rules),
            card=top.card_spec,
            entrants=[[PlayerRef(id=team.player_id)] for team in teams],
        )
        cup = create_tournament(season.league, plan)
        double_nights.confirm_new_cup(cup)
        return cup


def change_team(team: Team, *, name: str | None = None, venue: str | None = None) -> None:
    """Change what is given, for all the tournaments of the team's season."""
    with lock_league(team.league_id):
        team.refresh_from_db()
        if venue is not None:
            venue = texts.checked_line(venue, limits.NAME_LENGTH)
            if venue != team.venue:
                venue = venue_names.settled(team.season, [venue], moving=team)[venue]
            venues.move_team(team, venue)
        if name is not None and (name := texts.checked_name(name)) != team.shown_name:
            _rename(team, name)


def _rename(team: Team, name: str) -> None:
    """In the team's latest season this is its name from now on. In another, that season's alone."""
    others = team_records.of_the_same_season(team).exclude(pk=team.pk).select_related("player")
    if name_key(name) != name_key(team.shown_name) and any(
        name_key(name) in (name_key(each.name), each.player.key) for each in others
    ):
        raise Invalid(_("Another team of this season is called “%s”.") % name)
    player = Player.objects.get(pk=team.player_id)
    if team_records.latest(player) in (team, None):
        players.update_player(player, name=name)
    elif name_key(name) != player.key:
        player.spellings.get_or_create(key=name_key(name))
    Team.objects.filter(pk=team.pk).update(name="" if name == player.name else name)
