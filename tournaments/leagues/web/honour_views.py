"""A league's roll of honour."""

from collections import defaultdict
from copy import copy
from datetime import date
from typing import NamedTuple

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from tournaments import access, labels
from tournaments.leagues.past_names import PastNames
from tournaments.models import Honour, League, Player, Season, Tournament
from tournaments.rankings import honours
from tournaments.web import shared_pages

_TITLES_ON_A_PAGE = 60


class Title(NamedTuple):
    """A tournament or a season, with its champions and its runners-up."""

    event: Tournament | Season
    season: Season | None
    day: date | None
    first: list[Player]
    second: list[Player]

    @property
    def is_of_season(self) -> bool:
        return isinstance(self.event, Season)


@require_safe
def roll_of_honour(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug)
    return shared_pages.of_league(request, league, lambda: _page(request, league))


def _page(request: HttpRequest, league: League) -> HttpResponse:
    roll, games = honours.current(league), labels.games()
    titles = Paginator(_titles(league, roll.honours if roll else []), _TITLES_ON_A_PAGE)
    kinds = {
        "titles": _("Most tournaments won"),
        "matches": _("Most matches"),
        "longest-streak": _("Longest run of wins"),
        "current-streak": _("Longest run of wins still going"),
    }
    context = {
        "league": league,
        "is_behind": roll is None,
        "titles_page": titles.get_page(request.GET.get("page")),
        "books": [
            (games[book["game"]], book, [(kinds[each["kind"]], each) for each in book["records"]])
            for book in (roll.books if roll else ())
        ],
    }
    return render(request, "leagues/honours.html", context)


def _titles(league: League, won: list[Honour]) -> list[Title]:
    """List them season by season, the newest first, with a season's own title at its head."""
    players = league.players.in_bulk({each.player_id for each in won})
    past = PastNames(league.pk)
    titles: dict[Tournament | Season, Title] = {}
    for honour in won:
        event, player = honour.tournament or honour.season, players.get(honour.player_id)
        if event is None or player is None:
            continue
        event.league = league
        season = event if isinstance(event, Season) else event.season
        title = titles.setdefault(event, Title(event, season, honour.day, [], []))
        player = copy(player)
        past.put_on([player], event)
        (title.first if honour.place == 1 else title.second).append(player)
    ends: defaultdict[Season | None, date] = defaultdict(lambda: date.min)
    for title in titles.values():
        ends[title.season] = max(ends[title.season], title.day or date.min)

    def order(title: Title) -> tuple[date, int, bool, int, date, int]:
        tier = title.event.division if isinstance(title.event, Tournament) else None
        season = title.season.pk if title.season else 0
        height = -tier if tier else -1_000  # The top division first, and cups after divisions.
        day = title.day or date.min
        return ends[title.season], season, title.is_of_season, height, day, title.event.pk

    return sorted(titles.values(), key=order, reverse=True)
