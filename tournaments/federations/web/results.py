"""The results behind a row of a weighted circuit, for its page and for the API."""

from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils.formats import number_format
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments import access
from tournaments.federations import clubs
from tournaments.models import League
from tournaments.standings.circuits import Finish, Standing


class _Event(NamedTuple):
    """Is the little that a result needs of its tournament. A page may name a thousand."""

    pk: int
    name: str
    league_id: int
    league: str


class Results:
    """Names the tournaments of these rows, and leads only to those that the reader may see."""

    def __init__(self, visitor: access.Visitor, league: League, rows: Iterable[Standing]) -> None:
        found = clubs.tournaments(league).filter(pk__in={pk for r in rows for pk in r.finishes})
        events = map(_Event._make, found.values_list("pk", "name", "league", "league__name"))
        self._league, self._events = league, {each.pk: each for each in events}
        self._visible = {league.pk, *access.visible_clubs(visitor, league)}
        # Reversing each of several hundred addresses would take a third of the page's time.
        self._address = reverse("tournament", args=[0]).replace("/0/", "/{}/")
        self._label, self._number = cache(self._label_of), cache(number_format)

    def as_json(self, row: Standing) -> dict[str, Any]:
        results = [
            {
                "tournament_id": event.pk if event.league_id in self._visible else None,
                "tournament": event.name,
                "league": event.league,
                **{key: getattr(finish, key) for key in ("place", "weight", "points", "counts")},
            }
            for event, finish in self._of(row)
        ]
        return row.as_dict() | {"results": results}

    def as_html(self, row: Standing) -> SafeString:
        """Render the row's list, faster than a template can."""
        words, dropped = escape(_("place %(place)d, weight %(weight)s")), escape(_("not counted"))
        items = []
        for event, finish in self._of(row):
            how = words % {"place": finish.place, "weight": self._number(finish.weight)}
            points = self._number(finish.points)
            worth = f"<b>{points}</b>" if finish.counts else f"<s>{points}</s> ({dropped})"
            items.append(f"<li>{worth} {self._label(event)} <small>{how}</small></li>")
        return mark_safe("".join(items))

    def _of(self, row: Standing) -> Iterator[tuple[_Event, Finish]]:
        """A stored row may still hold a tournament that was removed, or whose club has left."""
        for pk, finish in row.finishes.items():
            if pk in self._events:
                yield self._events[pk], finish

    def _label_of(self, event: _Event) -> str:
        name = escape(event.name)
        if event.league_id in self._visible:
            name = f'<a href="{self._address.format(event.pk)}">{name}</a>'
        return name if event.league_id == self._league.pk else f"{name} · {escape(event.league)}"
