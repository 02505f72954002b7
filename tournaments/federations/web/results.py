"""The results behind a row of a weighted circuit, for its page and for the API."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.utils.formats import number_format
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from tournaments import access
from tournaments.models import Tournament
from tournaments.standings import circuits
from tournaments.standings.circuits import Finish, Standing


class Results:
    """Names every tournament and its club, and leads only to those that the reader may see."""

    def __init__(self, visitor: access.Visitor, owner: circuits.Owner) -> None:
        self._league, _season = circuits.league_and_season(owner)
        self._tournaments = {each.pk: each for each in circuits.tournaments(owner)}
        leagues = {each.league_id for each in self._tournaments.values()}
        visible = access.visible_leagues(visitor).filter(pk__in=leagues)
        self._visible = set(visible.values_list("pk", flat=True))
        self._label, self._number = cache(self._label_of), cache(number_format)

    def as_json(self, row: Standing) -> dict[str, Any]:
        results = [
            {
                "tournament_id": tournament.pk if tournament.league_id in self._visible else None,
                "tournament": tournament.name,
                "league": tournament.league.name,
                **{key: getattr(finish, key) for key in ("place", "weight", "points", "counts")},
            }
            for tournament, finish in self._of(row)
        ]
        return row.as_dict() | {"results": results}

    def as_html(self, row: Standing) -> SafeString:
        """Render the row's list, faster than a template can."""
        words, dropped = escape(_("place %(place)d, weight %(weight)s")), escape(_("not counted"))
        items = []
        for tournament, finish in self._of(row):
            how = words % {"place": finish.place, "weight": self._number(finish.weight)}
            points = self._number(finish.points)
            worth = f"<b>{points}</b>" if finish.counts else f"<s>{points}</s> ({dropped})"
            items.append(f"<li>{worth} {self._label(tournament)} <small>{how}</small></li>")
        return mark_safe("".join(items))

    def _of(self, row: Standing) -> Iterator[tuple[Tournament, Finish]]:
        """A stored row may still hold a tournament that has since ceased to count."""
        for pk, finish in row.finishes.items():
            if pk in self._tournaments:
                yield self._tournaments[pk], finish

    def _label_of(self, tournament: Tournament) -> str:
        name = escape(tournament.name)
        if tournament.league_id in self._visible:
            name = format_html('<a href="{}">{}</a>', tournament.get_absolute_url(), name)
        if tournament.league_id == self._league.pk:
            return name
        return format_html("{} · {}", name, tournament.league.name)
