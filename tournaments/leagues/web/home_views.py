"""The home page, the list of leagues, and the search."""

from functools import partial
from typing import Any

from django import forms
from django.conf import settings
from django.core.paginator import Paginator
from django.db.models import Exists, F, OuterRef, QuerySet, TextField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import NullIf
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from tournaments import access, limits
from tournaments.accounts import users
from tournaments.leagues import search
from tournaments.models import Highlights, League, Membership, Role, Tournament
from tournaments.rankings import highlights
from tournaments.web import shared_pages, topics

LEAGUES_AT_HOME = 12
LEAGUES_A_PAGE = 60
LINES_AT_HOME = 6
RUNNING_AT_HOME = 4


class SearchForm(forms.Form):
    q = forms.CharField(
        label=_("League, team or player"),
        min_length=2,
        max_length=limits.SEARCH_LENGTH,
        widget=forms.SearchInput,
    )


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    return shared_pages.of_topic(request, topics.of_site(), partial(_home, request))


def _home(request: HttpRequest) -> HttpResponse:
    visible = access.visible_leagues(request.user).exclude(slug=League.ONLINE)
    shown = list(_liveliest_first(request, visible)[:LEAGUES_AT_HOME])
    news = [
        highlights.up_to_date(getattr(league, "highlights", None) or Highlights(league=league))
        for league in shown[:LINES_AT_HOME]
    ]
    latest = sorted(_in_turn(news, "latest"), key=lambda line: line["day"] or "", reverse=True)
    running = Tournament.objects.filter(league__in=visible, status=Tournament.Status.RUNNING)
    context = {
        "leagues": shown,
        "latest": latest,
        "leaders": _in_turn(news, "leaders"),
        "running": running.select_related("league").order_by("-pk")[:RUNNING_AT_HOME],
        "has_rooms": settings.ROOMS_ARE_ON,
    }
    return render(request, "leagues/home.html", context | about_starting_leagues(request))


def about_starting_leagues(request: HttpRequest) -> dict[str, Any]:
    """Return whether accounts ask the site's owner for that, and for the owner how many have."""
    return {
        "takes_requests": settings.WHO_STARTS_LEAGUES == "organisers",
        "requests": request.user.is_superuser and users.waiting_to_organise().count(),
    }


def _liveliest_first(request: HttpRequest, leagues: QuerySet[League]) -> QuerySet[League]:
    """Put the reader's own leagues first and the samples last, each by its latest result."""
    # SQLite reads a JSON null as the text "null".
    day = NullIf(KT("lines__0__day"), Value("null"), output_field=TextField())
    order: list[Any] = ["is_sample", F("last_day").desc(nulls_last=True), "slug"]
    if request.user.is_authenticated:
        own = Membership.objects.filter(league=OuterRef("pk"), user=request.user)
        order.insert(0, Exists(own).desc())
    leagues = leagues.select_related("highlights").defer("highlights__records", "highlights__dates")
    return leagues.alias(lines=F("highlights__latest")).alias(last_day=day).order_by(*order)


def _in_turn(news: list[Highlights], field: str) -> list[dict[str, Any]]:
    """Take each league's first highlight, then each one's second, so that none fills the list."""
    numbered = [
        (place, line | {"league": each.league})
        for each in news
        for place, line in enumerate(getattr(each, field))
    ]
    return [line for _place, line in sorted(numbered, key=lambda pair: pair[0])[:LINES_AT_HOME]]


@require_safe
def leagues(request: HttpRequest) -> HttpResponse:
    def page() -> HttpResponse:
        visible = access.visible_leagues(request.user).order_by("is_sample", "slug")
        shown = Paginator(visible, LEAGUES_A_PAGE).get_page(request.GET.get("page"))
        return render(request, "leagues/leagues.html", {"leagues": shown})

    return shared_pages.of_topic(request, topics.of_site(), page)


@require_safe
def find(request: HttpRequest) -> HttpResponse:
    form = SearchForm(request.GET if request.GET.get("q") else None)
    found = None
    if form.is_valid():
        organised = (
            access.leagues_with_role(request.user, Role.ORGANISER)
            if request.user.is_authenticated
            else League.objects.none()
        )
        found = search.find(form.cleaned_data["q"], access.visible_leagues(request.user), organised)
    return render(request, "leagues/search.html", {"form": form, "found": found})
