"""Giving a match up from its table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from tournaments import access
from tournaments.rooms import leaving
from tournaments.web import pages


@require_POST
def resign(request: HttpRequest, token: str) -> HttpResponse:
    seat = access.room_seat(token)
    with pages.refusals_as_messages(request):
        leaving.resign(seat)
    return redirect(seat)
