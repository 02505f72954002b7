"""A tournament's standings by club or by team of four. Each has the sums of its players."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from decimal import Decimal

from analytics.names import name_key
from analytics.results import MatchResult
from analytics.scoring import Scoring
from analytics.standings import Row, standings
from analytics.tiebreaks import TIEBREAKS
from tournaments.cache import cached
from tournaments.leagues.roster import taking_part
from tournaments.models import Registration, Tournament
from tournaments.standings import averages, counting, stored_results


def scoring(tournament: Tournament) -> Scoring:
    """Order clubs and teams as their players are ordered, by the keys that add up."""
    own = averages.scoring(tournament) if tournament.is_team_event else counting.scoring(tournament)
    order = tuple(key for key in own.order if TIEBREAKS[key].adds_up)
    return replace(own, order=order or ("points",))


def of_players(tournament: Tournament) -> dict[str, str]:
    """Return the club of each player who has one. In a squad, it is that of their latest team."""

    def read() -> dict[str, str]:
        if tournament.is_team_event:
            members = sorted(_registrations(tournament), key=lambda each: each.left or date.max)
            return {str(each.player_id): club for each in members if (club := _club(each))}
        struck = tournament.entrants.filter(is_struck_out=True)
        players = taking_part(tournament).exclude(club="").order_by("pk")
        players = players.exclude(pk__in=[pk for each in struck for pk in each.player_ids])
        return {str(pk): club for pk, club in players.values_list("pk", "club")}

    return cached(tournament.league, f"clubs:{tournament.pk}", read)


def table(tournament: Tournament, stage: str = "", by: counting.Group = "club") -> list[Row]:
    """Return a row for each club, or each team of four. Players without one are left out."""
    scope = counting.Scope(tournament.league, None, tournament, stage)
    count = _by_club if by == "club" else _by_team
    return cached(tournament.league, f"{by}-table:{scope}", lambda: count(tournament, scope))


def _by_team(tournament: Tournament, scope: counting.Scope) -> list[Row]:
    if not (names := {str(each.pk): each.name for each in tournament.rotating_teams.all()}):
        return []
    members = tournament.rotating_teams.values_list("members__player", "pk")
    teams = {str(player): str(team) for player, team in members}
    return _rows(tournament, scope, stored_results.counted(scope.matches), teams, teams, names)


def _by_club(tournament: Tournament, scope: counting.Scope) -> list[Row]:
    if not (clubs := of_players(tournament)):
        return []
    spellings = Counter(clubs.values())
    groups = keys = {player: name_key(club) for player, club in clubs.items()}
    if tournament.is_team_event:
        results = list(_legs_by_club(tournament, scope))
        played = (club for result in results for side in result.sides for club in side.players)
        spellings.update(dict.fromkeys(played, 0))
        groups = {club: name_key(club) for club in spellings}
    else:
        results = stored_results.counted(scope.matches)
    # Of a club's spellings, the commonest comes last and so is kept.
    names = {name_key(club): club for club, _n in reversed(spellings.most_common())}
    return _rows(tournament, scope, results, groups, keys, names)


def _rows(
    tournament: Tournament,
    scope: counting.Scope,
    results: list[MatchResult],
    groups: Mapping[str, str],
    penalised_as: Mapping[str, str],
    names: Mapping[str, str],
) -> list[Row]:
    """Add up the groups. `groups` goes by the keys in the results, and `penalised_as` by player."""
    adjustments: defaultdict[str, Decimal] = defaultdict(Decimal)
    for player, points in scope.penalties.values_list("player", "points"):
        if group := penalised_as.get(str(player)):
            adjustments[group] -= points
    rows = standings(
        results,
        scoring(tournament),
        names=names,
        entrants=[] if scope.stage else [tuple(groups)],
        adjustments=adjustments,
        groups=groups,
    )
    return [replace(row, players=()) for row in rows]


def _legs_by_club(tournament: Tournament, scope: counting.Scope) -> Iterator[MatchResult]:
    """Yield the legs, with the club that each player had in that team in place of the player."""
    spells: defaultdict[tuple[int | None, str], list[Registration]] = defaultdict(list)
    for each in _registrations(tournament):
        spells[each.team_id, str(each.player_id)].append(each)
    latest = of_players(tournament)

    def club_of(player: str, team: int | None, day: date | None) -> str:
        if not (own := spells[team, player]):
            return latest.get(player, "")
        return _club(next((each for each in own if each.covers(day)), own[0]))

    for leg in averages.team_legs(scope.matches):
        sides = []
        for side, team in zip(leg.result.sides, leg.teams, strict=True):
            clubs = (club_of(player, team, leg.squad_day) for player in side.players)
            sides.append(replace(side, players=tuple(filter(None, clubs))))
        yield replace(leg.result, sides=tuple(sides))


def _registrations(tournament: Tournament) -> list[Registration]:
    return list(averages.registrations(tournament).select_related("player", "team__player"))


def _club(registration: Registration) -> str:
    return registration.club or registration.player.club or registration.team.player.club
