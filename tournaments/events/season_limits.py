"""The most divisions and teams in a season. One that already has more can still be played."""

from django.utils.translation import gettext as _

from tournaments import limits
from tournaments.errors import Invalid
from tournaments.models import Entrant, Season, Tournament


def check_room(season: Season | None, divisions: int = 0, teams: int = 0) -> None:
    """Refuse so many more divisions, or teams in divisions. A season of None is still empty."""
    stored = season.tournaments.exclude(division=None) if season else Tournament.objects.none()
    if divisions and (count := stored.count() + divisions) > limits.DIVISIONS:
        message = _("That would be %(count)d divisions, and a season takes at most %(most)d.")
        raise Invalid(message % {"count": count, "most": limits.DIVISIONS})
    if teams:
        with_cards = [pk for pk, card in stored.values_list("pk", "card") if card]
        count = Entrant.objects.filter(tournament__in=with_cards).count() + teams
        if count > limits.SEASON_TEAMS:
            message = _("That would be %(count)d teams, and a season takes at most %(most)d.")
            raise Invalid(message % {"count": count, "most": limits.SEASON_TEAMS})


def check_entering(tournament: Tournament, count: int) -> None:
    """Refuse so many more entrants, if the tournament is a division of teams."""
    if tournament.season_id and tournament.division and tournament.is_team_event:
        check_room(tournament.season, teams=count)


def check_saving(tournament: Tournament, teams: int | None = None) -> None:
    """Refuse what saving the tournament would add to its season. `teams` counts its entrants."""
    if not (tournament.season_id and tournament.division):
        return
    stored = Tournament.objects.filter(pk=tournament.pk, season=tournament.season_id)
    before = stored.exclude(division=None).first()
    if not tournament.is_team_event or (before and before.is_team_event):
        teams = 0
    elif teams is None:
        teams = tournament.entrants.count()
    check_room(tournament.season, divisions=0 if before else 1, teams=teams)
