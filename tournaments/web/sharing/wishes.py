"""The addresses that ask for one part of a page, in a frame or as a picture."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from django.http import HttpRequest

# Routes, by name. No other page offers Share or may be framed. None has a secret in its address,
# and each calls `live.follow`. Those of the first set have a preview picture of their own.
PICTURED = {"league", "tournament", "fixtures", "averages", "team", "match", "ladders", "ladder"}
SHARED = PICTURED | {"dashboards", "dashboard", "chances", "team-charts", "player"}

# What these pages read from a query. Nothing else in the reader's address is passed on.
_CHOICES = (
    *("season", "game", "since", "until", "find", "with"),
    *("by", "category", "order", "least", "team", "round", "rows", "page"),
)


class Wish(NamedTuple):
    """A preview is a picture of the size that chats show. An empty key means the first part."""

    kind: Literal["embed", "picture", "preview"]
    key: str


def read(route: str | None, query: Mapping[str, object]) -> Wish | None:
    if route not in SHARED:
        return None
    if "png" in query:
        return Wish("preview" if "preview" in query else "picture", str(query["png"]))
    return Wish("embed", str(query.get("part", ""))) if query.get("embed") == "1" else None


def of(request: HttpRequest) -> Wish | None:
    """Return the wish that the middleware has read."""
    return vars(request).get("wish")


def choices(request: HttpRequest) -> dict[str, str]:
    return {name: value for name in _CHOICES if (value := request.GET.get(name))}


def route_of(request: HttpRequest) -> str | None:
    return request.resolver_match.url_name if request.resolver_match else None
