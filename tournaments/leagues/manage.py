"""Making, changing and removing leagues, and their seasons."""

import zoneinfo
from collections.abc import Mapping, Sequence
from functools import cache
from itertools import pairwise
from typing import Any, Literal

from django.db import IntegrityError, transaction
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from analytics.names import name_key
from analytics.scoring import Scoring, exact, rounded
from tournaments import limits, receipts
from tournaments.errors import Invalid
from tournaments.leagues import hidden, logos, together
from tournaments.leagues.lock import lock_league
from tournaments.models import League, Membership, Role, Season, User, texts


def league_named(name: str) -> League | None:
    """Find the league with that address or name, for commands."""
    leagues = list(League.objects.not_hidden().exclude(slug__in=[League.ARENA, League.ONLINE]))
    found = [league for league in leagues if name_key(league.name) == name_key(name)]
    if len(found) != 1:
        found = [league for league in leagues if league.slug == name] or found
    if len(found) > 1:
        slugs = ", ".join(league.slug for league in found)
        raise Invalid(_("Several leagues have that name. Give one of: %s.") % slugs)
    return found[0] if found else None


def create_league(
    name: str, owner: User | None, *, is_public: bool = True, time_zone: str = "UTC"
) -> League:
    league = League(name=texts.checked_name(name), is_public=is_public, time_zone=_zone(time_zone))
    league.language = get_language()
    while True:
        league.slug = texts.free_slug(league.name, "league", League.objects.all())
        try:
            with transaction.atomic():
                receipts.sign()
                league.save()
                if owner:
                    Membership.objects.create(league=league, user=owner, role=Role.OWNER)
        except IntegrityError:
            if not League.objects.filter(slug=league.slug).exists():
                raise
        else:
            return league


def update_league(
    league: League,
    *,
    name: str,
    is_public: bool,
    time_zone: str,
    scoring: Mapping[str, Any],
    place_points: Sequence[float],
    best_results: int | None,
    description: str,
    contact: str,
    logo: bytes | Literal["none"] | None = None,
) -> None:
    """Set all the settings. `logo` is an uploaded file; without one, the logo stays as it is."""
    picture = logos.prepared(logo) if isinstance(logo, bytes) else None
    with lock_league(league.pk):
        has_class = (
            league.bots.exists() or league.tournaments.filter(is_class_contest=True).exists()
        )
        if is_public and has_class:
            raise Invalid(_("This league has a class contest or its bots, so it stays private."))
        League.objects.filter(pk=league.pk).update(
            name=texts.checked_name(name),
            is_public=is_public,
            time_zone=_zone(time_zone),
            scoring=checked_scoring(scoring),
            place_points=_checked_place_points(place_points),
            best_results=_checked_best_results(best_results),
            description=texts.checked_line(description, limits.DESCRIPTION_LENGTH),
            contact=texts.checked_line(contact, limits.CONTACT_LENGTH),
        )
        together.renew_pages_that_list(league.players.all())
        if logo is not None:
            logos.store(league, picture)


def _checked_place_points(points: Sequence[float]) -> list[float]:
    if len(points) > limits.ENTRANTS or not all(0 <= each <= limits.SCORE for each in points):
        raise Invalid(_("Points by place are up to 2,000 numbers, each from 0 to 1,000,000."))
    for place, (better, worse) in enumerate(pairwise(points), 2):
        if worse > better:
            raise Invalid(_("Place %d cannot earn more points than the place above it.") % place)
    return [rounded(exact(each)) for each in points]


def _checked_best_results(count: int | None) -> int | None:
    if count and not 0 < count <= limits.BEST_RESULTS:
        raise Invalid(_("The number of results that count is from 1 to 1,000, or 0 for all."))
    return count or None


def checked_scoring(chosen: Mapping[str, Any]) -> dict[str, Any]:
    try:
        Scoring(**chosen)
    except ValueError as error:
        raise Invalid(str(error)) from error
    return dict(chosen)


def season_named(league: League, name: str) -> Season | None:
    """Return the season of that name, and make it if it is new. Lock the league first."""
    if not (name := texts.checked_line(name, limits.NAME_LENGTH)):
        return None
    known = {name_key(season.name): season for season in league.seasons.all()}
    return known.get(name_key(name)) or league.seasons.create(name=name)


def delete_league(league: League) -> None:
    """Delete it and keep no copy. People remove one through `backups/removed_leagues`."""
    with lock_league(league.pk):
        together.renew_pages_that_list(league.players.all())
        hidden.remove_league(league)


@cache
def time_zones() -> list[str]:
    return sorted(zoneinfo.available_timezones() - {"Factory", "localtime"})


def _zone(name: str) -> str:
    if name != "UTC" and name not in time_zones():
        raise Invalid(_("“%s” is not a time zone. One looks like America/Havana.") % name)
    return name
