from functools import partial

from django.conf import settings
from django.core.paginator import Paginator
from django.db import Error, connection
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from tournaments import access
from tournaments.accounts import users
from tournaments.hall.versions import digest
from tournaments.models import League, Tournament
from tournaments.web import shared_pages


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    leagues = access.visible_leagues(request.user)
    version = digest(list(leagues.order_by("pk").values_list("pk", "revision")))
    return shared_pages.at_version(request, version, partial(_home, request, leagues))


def _home(request: HttpRequest, leagues: QuerySet[League]) -> HttpResponse:
    running = Tournament.objects.filter(league__in=leagues, status=Tournament.Status.RUNNING)
    context = {
        "leagues": Paginator(leagues.order_by("is_sample", "slug"), 60).get_page(
            request.GET.get("page")
        ),
        "running": running.select_related("league").order_by("-pk")[:6],
        "has_rooms": settings.ROOMS_ARE_ON,
        "takes_requests": settings.WHO_STARTS_LEAGUES == "organisers",
        "requests": request.user.is_superuser and users.waiting_to_organise().count(),
    }
    return render(request, "leagues/home.html", context)


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    try:
        connection.ensure_connection()
        Tournament.objects.exists()
    except Error:
        return JsonResponse({"detail": "The database is not answering."}, status=503)
    return JsonResponse({"detail": "Ready."})
