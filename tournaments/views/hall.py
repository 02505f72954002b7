"""The pages of a hall: check-in, finding a seat, the projector, and what is printed."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics.names import plain
from tournaments import access, addresses
from tournaments.hall import arrivals, clocks, seating
from tournaments.hall.cards import revoke_code, table_codes
from tournaments.models import Match, Role, TableCode, Tournament
from tournaments.standings import counting, progress, tables
from tournaments.views import pages

SEATS_ON_A_SLIDE = 42
ROWS_ON_A_SLIDE = 28


@require_safe
@never_cache
def prepare(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    if pages.is_unchanged(request, tournament.league):
        return HttpResponse(status=204)
    entrants = list(tournament.entrants.select_related("player", "partner"))
    # Once play has begun, whoever is being seated counts as here, checked in or not.
    is_open = tournament.status == Tournament.Status.OPEN
    here = {
        each for each in entrants if not each.has_withdrawn and (each.is_present or not is_open)
    }
    context = {
        "entrants": sorted(entrants, key=lambda entrant: plain(str(entrant))),
        "here": here,
        "codes": table_codes(tournament),
        **_addresses(request, tournament),
    }
    return _render(request, "hall/prepare.html", tournament, context)


@require_POST
def set_sign_up(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    arrivals.set_sign_up(tournament, is_open="open" in request.POST)
    return redirect("hall", pk)


@require_POST
def check_in(request: HttpRequest, pk: int, entrant: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        arrivals.check_in(tournament, entrant, is_present="present" in request.POST)
    return redirect("hall", pk)


@require_POST
def revoke_card(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    wanted = request.POST.get("table")
    for card in tournament.table_codes.all():
        if str(card.table) == wanted:
            revoke_code(tournament, card.table)
            return redirect(f"{reverse('print-cards', args=[pk])}?table={card.table}")
    return redirect("hall", pk)


@require_safe
def seats(request: HttpRequest, pk: int) -> HttpResponse:
    return seat_finder(request, access.tournament(request.user, pk))


def seat_finder(
    request: HttpRequest, tournament: Tournament, card: TableCode | None = None
) -> HttpResponse:
    if pages.is_unchanged(request, tournament.league):
        return HttpResponse(status=204)
    number = progress.round_in_play(tournament)
    places = seating.places(tournament, number)
    context = {
        "round": number,
        "places": places,
        "unseated": seating.unseated(tournament, places),
        "card": card,
    }
    return _render(request, "hall/seats.html", tournament, context)


@require_safe
def wall(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the seating until the round is over, and the standings once it has a result."""
    tournament = access.tournament(request.user, pk)
    if pages.is_unchanged(request, tournament.league):
        return HttpResponse(status=204)
    number = progress.round_in_play(tournament)
    matches = seating.matches_at_tables(tournament, number)
    out = [match.table for match in matches if match.status in Match.IN_PLAY]
    scope, has_table = (
        counting.Scope(tournament.league, None, tournament),
        len(out) < len(matches) or not out,
    )
    rows = tables.for_page(scope, tournament.ranks_by).rows if has_table else []
    context = {
        "round": number,
        "clock": clocks.clock_of(tournament, number) if out else None,
        "out": out,
        "seat_slides": _slides(seating.places(tournament, number) if out else [], SEATS_ON_A_SLIDE),
        "table_slides": _slides([row.as_dict() for row in rows], ROWS_ON_A_SLIDE),
        **_addresses(request, tournament),
    }
    return _render(request, "hall/wall.html", tournament, context)


@require_safe
def print_seating(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    number = progress.round_in_play(tournament)
    context = {
        "round": number,
        "places": seating.places(tournament, number),
        "tables": seating.matches_at_tables(tournament, number),
    }
    return _render(request, "hall/print_seating.html", tournament, context)


@require_safe
def print_sheets(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    context = {
        "tables": seating.matches_at_tables(tournament, progress.round_in_play(tournament)),
        "hands": range(12),
    }
    return _render(request, "hall/print_sheets.html", tournament, context)


@require_safe
@never_cache
def print_cards(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    cards = [
        (card.table, addresses.public(request, card.get_absolute_url()))
        for card in table_codes(tournament)
        if request.GET.get("table") in (None, str(card.table))
    ]
    context = {"cards": cards, **_addresses(request, tournament)}
    return _render(request, "hall/print_cards.html", tournament, context)


def _addresses(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    seats_url = addresses.public(request, reverse("seats", args=[tournament.pk]))
    code = tournament.sign_up_code
    return {
        "seats_url": seats_url,
        "join_url": code and addresses.public(request, reverse("join", args=[code])),
        "is_unreachable": addresses.is_local(seats_url),
    }


def _slides(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[first : first + size] for first in range(0, len(items), size)]


def _render(
    request: HttpRequest, template: str, tournament: Tournament, context: dict[str, Any]
) -> HttpResponse:
    return render(
        request, template, {"league": tournament.league, "tournament": tournament} | context
    )
