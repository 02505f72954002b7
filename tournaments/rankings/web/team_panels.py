"""Builds the panels on the teams of one tournament, and finds where a team or a player belongs."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

from django.core.paginator import Page, Paginator
from django.db.models import F
from django.utils.translation import gettext as _

from analytics.results import MatchResult, Outcome
from analytics.standings import Row
from analytics.summaries.careers import WinRecord
from analytics.summaries.histories import race
from tournaments.cache import cached
from tournaments.models import Entrant, League, Player, Tournament
from tournaments.rankings.web import races
from tournaments.rankings.web.league_panels import who_beats_whom
from tournaments.standings import counting, stored_results, tables
from tournaments.web.panels import Panel

_TEAMS_A_PAGE = 16
_MOST_LINKS = 12
_SHARE = {Outcome.WON: 1.0, Outcome.DRAWN: 0.5, Outcome.LOST: 0.0}


def panels(tournament: Tournament, number: str | None) -> tuple[Page[Row], list[Panel]]:
    """Return one page of the teams' table, and the panels on those teams."""
    table = list(tables.tournament_table(tournament, "side"))
    page = Paginator(table, _TEAMS_A_PAGE).get_page(number)
    scope = counting.Scope(tournament.league, None, tournament)
    results = cached(
        scope.league, f"fixtures:{scope}", lambda: stored_results.counted(scope.matches)
    )
    found = Player.objects.in_bulk([int(row.players[0]) for row in page])
    teams = [found[pk] for row in page if (pk := int(row.players[0])) in found]
    teams = stored_results.as_called(teams, tournament)
    if not teams or all(len(result.sides) == 1 for result in results):
        return page, []
    return page, [_race(tournament, table, teams, results), _head_to_head(teams, results)]


def home_of(player: Player) -> Tournament | None:
    """If this is a team, return its tournament in the latest season. Prefer a division."""
    entered = Tournament.objects.filter(entrants__player=player).exclude(card={})
    order = F("season").desc(nulls_last=True), F("division").asc(nulls_last=True), "-pk"
    return entered.order_by(*order).first()


def squads_of(player: Player) -> list[Entrant]:
    """List the entries of the teams that the player is with, in their latest season."""
    squads = Entrant.objects.filter(team__in=player.registrations.current().values("team"))
    squads = squads.exclude(tournament__card={}).select_related(
        "player", "team", "tournament__season"
    )
    latest = list(squads.order_by("-tournament")[:_MOST_LINKS])
    return [each for each in latest[::-1] if each.tournament.season == latest[0].tournament.season]


def latest_tournaments(league: League, season: str) -> list[Tournament]:
    """List the team events of the season with that id, or else those of the latest season."""
    found = list(league.tournaments.exclude(card={}).order_by("pk"))
    asked = [each for each in found if str(each.season_id) == season]
    return (asked or [e for e in found if e.season_id == found[-1].season_id])[-_MOST_LINKS:]


def _race(
    tournament: Tournament, table: list[Row], teams: list[Player], results: Sequence[MatchResult]
) -> Panel:
    rounds = defaultdict(list)
    for result in results:
        rounds[result.round or 0].append(result)
    numbers = [0, *sorted(rounds)]
    steps, points = race([rounds[n] for n in numbers[1:]], counting.scoring(tournament).points)
    most = max(row.points for row in table)
    return races.panel(
        [numbers[step] for step in steps],
        teams,
        {int(team): each for team, each in points.items()},
        {int(row.players[0]): float(row.points) for row in table},
        [row.name for row in table if row.points == most],
        _("A postponed fixture counts in its own round, and penalties in the last."),
    )


def _head_to_head(teams: list[Player], results: Sequence[MatchResult]) -> Panel:
    shares: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for result in (each for each in results if len(each.stayed) == 2):
        both = zip(result.sides, result.outcomes(), strict=True)
        for (side, outcome), (other, _outcome) in permutations(both):
            shares[side.players[0], other.players[0]].append(_SHARE[outcome])
    found = [[shares[str(one.pk), str(other.pk)] for other in teams] for one in teams]
    records = [[WinRecord(len(s), sum(s), 0, 0) if s else None for s in row] for row in found]
    note = _(
        "A row has the fixtures that a team won against each of the others, and a column those "
        "that it lost. A draw is half a win, and walkovers are left out."
    )
    return who_beats_whom(teams, records, note, _("These teams have not played each other."))
