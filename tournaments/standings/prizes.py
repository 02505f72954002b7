"""Who wins a prize: the first few of a tournament's table, overall, by category and by team."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.standings import Row
from tournaments.models import Tournament
from tournaments.standings import categories, clubs, counting, tables
from tournaments.standings.counting import Scope


class PrizeList(NamedTuple):
    title: str
    rows: list[Row]
    order: Sequence[str]


def lists(tournament: Tournament, places: int) -> list[PrizeList]:
    """All who share the last place are listed. Whoever has not played is left out."""
    scope = Scope(tournament.league, tournament=tournament)
    rows = tables.labelled(scope, tables.tournament_table(tournament, tournament.ranks_by))
    order = counting.scoring(tournament).order
    found = [PrizeList(_("Overall"), _first(rows, places), order)]
    for each in categories.of(tournament):
        kept = categories.narrowed(rows, scope, each.name)
        found.append(PrizeList(each.name, _first(kept, places), order))
    if teams := clubs.table(tournament, by="team"):
        found.append(PrizeList(_("Teams"), _first(teams, places), clubs.scoring(tournament).order))
    return found


def _first(rows: Sequence[Row], places: int) -> list[Row]:
    played = categories.reranked([row for row in rows if row.played])
    return [row for row in played if row.rank <= places]
