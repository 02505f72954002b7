"""Dismissing the list of differences that a league's page shows to its organisers."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments import access
from tournaments.models import Role
from tournaments.teams import differences


@require_POST
def dismiss(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    differences.dismiss(league)
    return redirect(league)
