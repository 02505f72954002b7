"""Which standings a season has: one for each division, a circuit's, or one of all its matches."""

from django.utils.translation import gettext as _

from tournaments.errors import Invalid
from tournaments.models import Season, Tournament
from tournaments.standings import categories, circuits, counting, tables

Line = dict[str, str | float]


def divisions(season: Season) -> list[Tournament]:
    """List them from the top tier down."""
    found = season.league.tournaments.filter(season=season).exclude(division=None)
    return list(found.order_by("division", "pk"))


def is_circuit(season: Season) -> bool:
    return bool(season.league.place_points) and not divisions(season)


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


def own_sheet(
    season: Season, by: counting.By, category: str = ""
) -> tuple[tuple[str, ...], list[Line]] | None:
    """Return its columns and rows, or None if it just adds up its matches as a league does."""
    if is_circuit(season):
        scope = counting.Scope(season.league, season)
        rows = categories.narrowed(circuits.table(season, by), scope, category)
        return circuits.COLUMNS, [each.as_dict() for each in rows]
    if not has_separate_tables(season):
        return None
    refuse_category(category)
    shown = with_tables(season)
    orders = [counting.scoring(each) for each in shown] or [counting.scoring(season.league)]
    columns = dict.fromkeys(key for each in orders for key in each.columns)
    lines = [
        row.as_dict() | {"division": each.division or "", "tournament": each.name}
        for each in shown
        for row in tables.tournament_table(each, by)
    ]
    return (*columns, "division", "tournament"), lines
