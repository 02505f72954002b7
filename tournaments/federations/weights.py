"""What each tournament weighs in a league's circuit: its own 1, and a club's 0, unless set."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import limits
from tournaments.errors import Conflict, Invalid
from tournaments.federations import clubs
from tournaments.leagues.lock import lock_league
from tournaments.leagues.manage import season_named
from tournaments.models import League, Season, Tournament, Weight


class Weighed(NamedTuple):
    tournament: Tournament
    weight: Decimal
    season: Season | None  # The league's season in which it counts.


def weighable(league: League) -> QuerySet[Tournament]:
    """Return the league's own tournaments, and its clubs' that are not for teams or bots."""
    of_teams = Tournament.objects.filter(league__in=clubs.ids(league)).exclude(card={})
    return clubs.tournaments(league).exclude(pk__in=of_teams.values("pk"))


def of_each(league: League, tournaments: Iterable[Tournament]) -> list[Weighed]:
    seasons = league.seasons.in_bulk()
    rows = league.weights.values_list("tournament", "weight", "season")
    chosen = {pk: (weight, season) for pk, weight, season in rows}
    found = []
    for each in tournaments:
        is_own = each.league_id == league.pk
        weight, season = chosen.get(each.pk, (Decimal(is_own), None))
        found.append(Weighed(each, weight, seasons.get(each.season_id if is_own else season)))
    return found


def of_clubs(league: League, season: Season | None = None) -> QuerySet[Weight]:
    """Return the weights by which clubs' tournaments count, in all time or in that season."""
    found = league.weights.filter(weight__gt=0).exclude(tournament__league=league)
    return found.filter(season=season) if season else found


def set_weights(league: League, given: Mapping[int, Decimal], season: str | None = None) -> None:
    """Set weights by the tournament's id. `season` names the one in which clubs' events count."""
    for weight in given.values():
        if not (weight.is_finite() and 0 <= weight <= limits.WEIGHT and weight == round(weight, 3)):
            raise Invalid(_("A weight is a number from 0 to 100, with three decimals at most."))
    with lock_league(league.pk):
        found = weighable(league).select_related("season").in_bulk(given)
        if len(found) < len(given):
            raise Conflict(_("That tournament is no longer one of this league or of its clubs."))
        named = season_named(league, season or "")
        for pk, tournament in found.items():
            if tournament.league_id == league.pk and named and named != tournament.season:
                raise Invalid(_("The season of “%s” is chosen in its own settings.") % tournament)
            stored, _is_new = league.weights.update_or_create(
                tournament=tournament, defaults={"weight": given[pk]}
            )
            if tournament.league_id != league.pk:
                stored.season = named or stored.season or _season_for(league, tournament)
                stored.save(update_fields=["season"])


def _season_for(league: League, tournament: Tournament) -> Season | None:
    """Choose the federation's season of the same name as the club's, or else its latest."""
    seasons = list(league.seasons.all())
    name = tournament.season and name_key(tournament.season.name)
    alike = [each for each in seasons if name_key(each.name) == name]
    return next(iter(alike or seasons), None)
