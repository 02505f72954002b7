"""A tournament's standings by club, in which each club has the sums of its players."""

from collections import Counter
from dataclasses import replace
from decimal import Decimal

from analytics.names import name_key
from analytics.results import MatchResult, Side
from analytics.scoring import Scoring
from analytics.standings import Row, standings
from analytics.tiebreaks import TIEBREAKS
from tournaments.cache import cached
from tournaments.leagues.roster import taking_part
from tournaments.models import Registration, Tournament
from tournaments.standings import averages, counting, stored_results


def scoring(tournament: Tournament) -> Scoring:
    """Order clubs as their players are ordered, by the keys that add up."""
    own = averages.scoring(tournament) if tournament.is_team_event else counting.scoring(tournament)
    order = tuple(key for key in own.order if TIEBREAKS[key].adds_up)
    return replace(own, order=order or ("points",))


def of_players(tournament: Tournament) -> dict[str, str]:
    """Return the club of each player who has one. In a squad, it is by default the team's."""

    def read() -> dict[str, str]:
        if tournament.is_team_event:
            counted = tournament.entrants.filter(is_struck_out=False)
            members = Registration.objects.current().filter(team__in=counted.values("team"))
            rows = members.values_list("player", "player__club", "team__player__club")
            return {str(pk): own or teams for pk, own, teams in rows if own or teams}
        struck = tournament.entrants.filter(is_struck_out=True)
        players = taking_part(tournament).exclude(club="").order_by("pk")
        players = players.exclude(pk__in=[pk for each in struck for pk in each.player_ids])
        return {str(pk): club for pk, club in players.values_list("pk", "club")}

    return cached(tournament.league, f"clubs:{tournament.pk}", read)


def table(tournament: Tournament, stage: str = "") -> list[Row]:
    """Return a row for each club. Players without one are left out."""
    scope = counting.Scope(tournament.league, None, tournament, stage)
    return cached(tournament.league, f"club-table:{scope}", lambda: _count(tournament, scope))


def _count(tournament: Tournament, scope: counting.Scope) -> list[Row]:
    if not (clubs := of_players(tournament)):
        return []
    keys = {player: name_key(club) for player, club in clubs.items()}

    def of_clubs(side: Side) -> Side:
        return replace(side, players=tuple(keys[each] for each in side.players if each in keys))

    def between_clubs(result: MatchResult) -> MatchResult:
        return replace(result, sides=tuple(map(of_clubs, result.sides)))

    read = stored_results.legs if tournament.is_team_event else stored_results.played
    adjustments: dict[str, Decimal] = dict.fromkeys(keys.values(), Decimal())
    for player, points in scope.penalties.values_list("player", "points"):
        if key := keys.get(str(player)):
            adjustments[key] -= points
    # Of a club's spellings, the commonest comes last and so is kept.
    names = {name_key(club): club for club, _n in reversed(Counter(clubs.values()).most_common())}
    rows = standings(
        (between_clubs(each.result) for each in read(scope.matches)),
        scoring(tournament),
        names=names,
        entrants=[] if scope.stage else [(key,) for key in names],
        adjustments=adjustments,
    )
    return [replace(row, players=()) for row in rows]
