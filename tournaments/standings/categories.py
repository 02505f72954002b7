"""Categories by sex and age. A category's table is the whole table with only its players kept."""

from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from dataclasses import replace
from typing import Any, NamedTuple, Protocol, TypeVar, cast

from django.db.models import Max, Min
from django.utils.translation import gettext as _

from analytics.names import name_key
from analytics.standings import Row
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.federations import weights
from tournaments.leagues.lock import lock_league
from tournaments.models import League, Player, Ranking, Rating, Result, Season, Tournament, texts
from tournaments.standings.counting import Scope


class Category(NamedTuple):
    """Both ages are included. A player's age is the one that they reach in the event's year."""

    name: str
    sex: str | None = None
    from_age: int | None = None
    to_age: int | None = None

    def as_dict(self) -> dict[str, Any]:
        return {key: value for key, value in self._asdict().items() if value is not None}


class Ranked(Protocol):
    """A row of standings, or a named tuple like one."""

    @property
    def rank(self) -> int: ...
    @property
    def players(self) -> tuple[str, ...]: ...


R = TypeVar("R", bound=Ranked)


def checked(given: Sequence[Mapping[str, Any]]) -> list[dict[str, Any]]:
    """Return the categories as they are stored, or refuse the first that is wrong."""
    if len(given) > limits.CATEGORIES:
        raise Invalid(_("There can be at most %d categories.") % limits.CATEGORIES)
    found: dict[str, Category] = {}
    for each in given:
        category = Category(**{**each, "name": texts.checked_name(each["name"])})
        if fault := _fault(category):
            raise Invalid(fault % category.name)
        if found.setdefault(name_key(category.name), category) is not category:
            raise Invalid(_("Two categories are called “%s”.") % category.name)
    return [category.as_dict() for category in found.values()]


def _fault(category: Category) -> str:
    ages = [age for age in (category.from_age, category.to_age) if age is not None]
    if category.sex is None and not ages:
        return _("The category “%s” needs a sex or an age.")
    if category.sex not in (None, *Player.Sex.values):
        return _("In the category “%s”, the sex must be f or m.")
    if not all(0 <= age <= limits.AGE for age in ages):
        return _("In the category “%s”, an age must be from 0 to 120.")
    if ages != sorted(ages):
        return _("In the category “%s”, the first age is above the second.")
    return ""


def may_have(owner: League | Tournament) -> bool:
    return isinstance(owner, League) or not (owner.is_for_bots or owner.is_team_event)


def store(owner: League | Tournament, given: Sequence[Mapping[str, Any]]) -> None:
    """Replace the owner's categories. A tournament that has none takes its league's."""
    if given and not may_have(owner):
        raise Invalid(_("Categories are for people, and not for teams or bots."))
    owner.categories = checked(given)
    with lock_league(owner.pk if isinstance(owner, League) else owner.league_id):
        type(owner).objects.filter(pk=owner.pk).update(categories=owner.categories)


def of(owner: League | Tournament) -> list[Category]:
    """List a league's categories, or a tournament's own, or else those of its league."""
    if isinstance(owner, League):
        return [Category(**each) for each in owner.categories]
    if not may_have(owner):
        return []
    return [Category(**each) for each in owner.categories] or of(owner.league)


def named(owner: League | Tournament, name: str) -> Category:
    if isinstance(owner, Tournament) and owner.is_team_event:
        refuse_for_groups(name)
    known = of(owner)
    for category in known:
        if name_key(category.name) == name_key(name):
            return category
    if not known:
        raise Invalid(_("%s has no categories.") % owner)
    text = _("There is no category “%(name)s”. Choose one of: %(names)s.")
    raise Invalid(text % {"name": name, "names": ", ".join(each.name for each in known)})


def members(
    league: League, name: str, tournament: Tournament | None = None, season: Season | None = None
) -> set[str]:
    """Return the keys of the category's players. Nobody is in it by a detail that is missing."""
    category = named(tournament or league, name)
    players = league.players.all()
    if category.sex:
        players = players.filter(sex=category.sex)
    if category.from_age is not None or category.to_age is not None:
        year = _year(league, tournament, season)
        if category.from_age is not None:
            players = players.filter(born__lte=year - category.from_age)
        if category.to_age is not None:
            players = players.filter(born__gte=year - category.to_age)
    return {str(pk) for pk in players.values_list("pk", flat=True)}


def _year(league: League, tournament: Tournament | None, season: Season | None) -> int:
    results = Result.objects.filter(state=Result.State.FINAL)
    day = None
    if tournament:
        own = results.filter(match__tournament=tournament)
        day = tournament.held_on or tournament.starts or own.aggregate(day=Min("played_on"))["day"]
    elif season:
        of_clubs = weights.of_clubs(league, season).values_list("tournament", flat=True)
        ids = [*season.tournaments.values_list("pk", flat=True), *of_clubs]
        own = results.filter(match__tournament__in=ids)
        day = own.aggregate(day=Max("played_on"))["day"]
    return (day or league.today).year


def ranked(rows: Iterable[R], members: Set[str]) -> list[R]:
    """Keep the rows whose players all belong, and rank them from 1."""
    return reranked([row for row in rows if all(each in members for each in row.players)])


def reranked(rows: Sequence[R]) -> list[R]:
    places = _renumbered(row.rank for row in rows)
    return [_at(row, place) for row, place in zip(rows, places, strict=True)]


def narrowed(rows: Sequence[R], scope: Scope, name: str) -> Sequence[R]:
    """Return the scope's rows in the category of that name. Without a name, return them all."""
    if not name:
        return rows
    return ranked(rows, members(scope.league, name, scope.tournament, scope.season))


def ratings(ranking: Ranking, name: str, season: Season | None = None) -> list[Rating]:
    """List the ratings of the category's players, ranked from 1. Do not save them."""
    keys = members(ranking.league, name, season=season)
    found = ranking.ratings.exclude(rank=None).select_related("player").defer("profile")
    kept = [each for each in found if str(each.player_id) in keys]
    for each, place in zip(kept, list(_renumbered(each.rank or 0 for each in kept)), strict=True):
        each.rank = place
    return kept


def refuse_for_groups(name: str) -> None:
    """Refuse a category for a table whose rows are not players or pairs."""
    if name:
        raise Invalid(_("A category holds players and pairs, and not clubs or teams."))


def _renumbered(ranks: Iterable[int]) -> Iterator[int]:
    """Close the gaps in a rising list of ranks. Those who were level stay level."""
    places: dict[int, int] = {}
    return (places.setdefault(rank, place) for place, rank in enumerate(ranks, 1))


def _at(row: R, rank: int) -> R:
    if isinstance(row, Row):
        # What split it from the row above says nothing once that row has gone.
        return cast(R, replace(row, rank=rank, split_by=None))
    return cast(R, cast(Any, row)._replace(rank=rank))
