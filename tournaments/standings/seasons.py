"""Which standings a season has: one for each division, a circuit's, or one of all its matches."""

from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Invalid
from tournaments.federations import clubs, weights
from tournaments.models import League, Season, Tournament
from tournaments.standings import circuit_tables, circuits, counting, tables


class OwnSheet(NamedTuple):
    columns: tuple[str, ...]
    lines: list[dict[str, str | float]]


def divisions(season: Season) -> list[Tournament]:
    """List them from the top tier down."""
    found = season.league.tournaments.filter(season=season).exclude(division=None)
    return list(found.order_by("division", "pk"))


def in_use(league: League) -> QuerySet[Season]:
    """List those that have a tournament, of the league or of one of its clubs, newest first."""
    own = league.tournaments.filter(season=OuterRef("pk"))
    of_clubs = weights.of_clubs(league).filter(season=OuterRef("pk"))
    return league.seasons.filter(Exists(own) | Exists(of_clubs))


def is_circuit(owner: League | Season) -> bool:
    """Say whether its standings are a circuit's. Those of all time are, only in a federation."""
    if isinstance(owner, League):
        return bool(owner.place_points and clubs.ids(owner))
    return bool(owner.league.place_points) and not divisions(owner)


def has_separate_tables(season: Season) -> bool:
    """Say whether it has divisions, or else nothing but tournaments of teams."""
    cards = list(season.tournaments.values_list("card", flat=True))
    return bool(divisions(season)) or (bool(cards) and all(cards) and not is_circuit(season))


def with_tables(season: Season) -> list[Tournament]:
    """List the tournaments whose tables stand side by side. The season's others are its cups."""
    return divisions(season) or [
        each for each in season.tournaments.order_by("pk") if not each.ends_in_bracket
    ]


def refuse_category(category: str) -> None:
    """Refuse a category for a season that has separate tables."""
    if category:
        raise Invalid(_("This season has separate tables. Choose the category in one of them."))


def own_sheet(owner: League | Season, by: counting.By, category: str = "") -> OwnSheet | None:
    """Return its columns and rows, or None if it just adds up its matches as a league does."""
    if is_circuit(owner):
        rows = circuit_tables.rows(owner, by, category)
        return OwnSheet(circuits.COLUMNS, [each.as_dict() for each in rows])
    if isinstance(owner, League) or not has_separate_tables(owner):
        return None
    refuse_category(category)
    shown = with_tables(owner)
    orders = [counting.scoring(each) for each in shown] or [counting.scoring(owner.league)]
    columns = dict.fromkeys(key for each in orders for key in each.columns)
    lines = [
        row.as_dict() | {"division": each.division or "", "tournament": each.name}
        for each in shown
        for row in tables.tournament_table(each, by)
    ]
    return OwnSheet((*columns, "division", "tournament"), lines)
