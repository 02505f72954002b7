"""Which of the site's addresses are published, and the name of each one's file."""

import re
from functools import cache
from hashlib import sha256
from typing import Literal, NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.urls import Resolver404, ResolverMatch, resolve, reverse
from django.utils.text import slugify

from tournaments.publishing.extent import Extent

# Pairs that change at every match fill hundreds of pages, and so do the charts of a large league.
MOST_PAGES_OF_PAIRS = 3
MOST_PAGES_OF_CHARTS = 3


class Route(NamedTuple):
    """A route that is published. Each value of a choice in its query gets a file.

    `lists` has the choices of lists that share a page. Only one list at a time leaves its start,
    or there would be a file for every combination. A choice in `ignored` leads to the plain page.
    """

    subject: Literal["league", "tournament", "match", "player"]
    choices: tuple[str, ...] = ()
    lists: tuple[tuple[str, ...], ...] = ()
    ignored: tuple[str, ...] = ()

    def takes(self, name: str) -> bool:
        return name in self.choices or any(name in each for each in self.lists)


_TABLE = ("by", "category", "rows")
_DASHBOARD = Route("league", ("game", "season", "category", "page"), ignored=("find",))
# A link to any other route becomes plain text, and a button or a tab that leads there is left out.
ROUTES = {
    "league": Route("league", ("season",), (_TABLE, ("page",))),
    "league-logo": Route("league"),
    "honours": Route("league", ("page",)),
    "dashboards": _DASHBOARD,
    "dashboard": _DASHBOARD,
    "tournament": Route("tournament", (), (_TABLE, ("round", "page"))),
    "chances": Route("tournament", ("page",)),
    "fixtures": Route("tournament", ("team", "page")),
    "calendar": Route("tournament", ("team",)),
    "averages": Route("tournament", ("order", "rows")),
    "team": Route("tournament"),
    "team-calendar": Route("tournament"),
    "team-charts": Route("tournament", ("page",)),
    "match": Route("match"),
    "player": Route("player", ("game",), ignored=("season", "with")),
    "player-matches": Route("player", ("page",)),
}


class Address(NamedTuple):
    route: str
    path: str
    query: tuple[tuple[str, str], ...] = ()

    @property
    def url(self) -> str:
        return f"{self.path}?{urlencode(self.query)}" if self.query else self.path


class Addresses:
    def __init__(self, extent: Extent) -> None:
        self._extent = extent
        self.front_page = Address("league", extent.league.get_absolute_url())
        self._find = cache(self._find_anew)

    def find(self, url: str, source: Address) -> Address | None:
        """Return the published page to which a link on `source` leads, if there is one."""
        found = self._find(source.path + url if url.startswith("?") else url)
        if found is None or found.path != source.path:
            return found
        lists = ROUTES[found.route].lists
        if sum(bool(_part(found, each)) for each in lists) < 2:
            return found
        same = [n for each in lists if _part(found, each) == _part(source, each) for n in each]
        return found._replace(query=tuple(each for each in found.query if each[0] not in same))

    def file_name(self, address: Address) -> str:
        """Name its file by ids, which stay when names change. The league's page is at the top."""
        path = address.path.removeprefix(self.front_page.path).lstrip("/")
        choices = "_".join(f"{name}-{_safe(value)}" for name, value in address.query)
        if not path or path.endswith("/"):
            return f"{path}{choices or 'index'}.html"
        stem, _dot, suffix = path.rpartition(".")
        return f"{stem}_{choices}.{suffix}" if choices else path

    def _find_anew(self, url: str) -> Address | None:
        parts = urlsplit(url)
        try:
            found = resolve(parts.path)
        except Resolver404:
            return None
        name, path = found.view_name, parts.path
        if parts.netloc or name not in ROUTES or not self._is_published(found):
            return None
        route = ROUTES[name]
        query = {key: value for key, value in parse_qsl(parts.query) if key not in route.ignored}
        if not all(map(route.takes, query)):
            return None
        if name == "dashboard" and found.kwargs["name"] == "ranking":
            name, path = "dashboards", reverse("dashboards", args=[found.kwargs["slug"]])
        query = self._without_defaults(found, query)
        # A team's own page has its fixtures and its calendar too.
        is_spare = name == "fixtures" and "team" in query and self._extent.is_large
        if is_spare or _is_too_deep(name, query):
            return None
        return Address(name, path, tuple(sorted(query.items())))

    def _is_published(self, found: ResolverMatch) -> bool:
        extent, subject = self._extent, ROUTES[found.view_name].subject
        if subject == "league":
            return bool(found.kwargs["slug"] == extent.league.slug)
        players = extent.players if found.view_name == "player" else extent.players_in_full
        ids = {"tournament": extent.tournaments, "match": extent.matches, "player": players}
        return found.kwargs["pk"] in ids[subject]

    def _without_defaults(self, found: ResolverMatch, query: dict[str, str]) -> dict[str, str]:
        """Drop what the page shows anyway, so that it has one file."""
        defaults = {("rows", "1"), ("order", "points")}
        if found.view_name != "tournament":  # That one opens where play has reached.
            defaults |= {("page", "1"), ("by", "player")}
        games = self._extent.games
        if found.view_name == "player":
            games = self._extent.games_of(found.kwargs["pk"])
        if query.get("game") not in games[1:]:
            defaults.add(("game", query.get("game", "")))
        return dict(each for each in query.items() if each not in defaults)


def _is_too_deep(route: str, query: dict[str, str]) -> bool:
    if route == "dashboard" or (route == "dashboards" and "season" in query):
        return int(query.get("page", 1)) > MOST_PAGES_OF_CHARTS
    return query.get("by") == "side" and int(query.get("rows", 1)) > MOST_PAGES_OF_PAIRS


def _part(address: Address, names: tuple[str, ...]) -> list[tuple[str, str]]:
    return [each for each in address.query if each[0] in names]


def _safe(value: str) -> str:
    """Spell a value so that any disk takes it, and tells it from others whatever their case."""
    if re.fullmatch(r"[a-z0-9-]{1,30}", value):
        return value
    words = slugify(value).replace("_", "-")[:20]
    return f"{words}.{sha256(value.encode()).hexdigest()[:8]}"
