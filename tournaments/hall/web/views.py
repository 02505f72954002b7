"""The pages of a hall: check-in, finding a seat, the projector, and what is printed."""

from collections.abc import Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics.names import plain
from analytics.order_notes import order_note
from analytics.standings import Row
from tournaments import access, labels
from tournaments.cache import built_once
from tournaments.games import lowest_wins
from tournaments.hall import arrivals, clocks, paper, seating, versions
from tournaments.hall.table_codes import revoke_code, set_address, table_codes
from tournaments.hall.web.forms import AddressForm, PrizesForm
from tournaments.models import Match, Role, TableCode, Tournament
from tournaments.standings import counting, prizes, progress, sanctions, tables
from tournaments.web import addresses, live, pages, shared_pages, topics
from tournaments.web.standings_table import figure_text

SEATS_ON_A_SLIDE = 42
ROWS_IN_A_COLUMN = 14
KEYS_ON_THE_WALL = 3
USUAL_PRIZES = 3


@require_safe
@never_cache
def prepare(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    live.follow(request, tournament.league)
    return _prepare(request, tournament)


def _prepare(
    request: HttpRequest, tournament: Tournament, refused: AddressForm | None = None
) -> HttpResponse:
    entrants = list(tournament.entrants.select_related("player", "partner"))
    # After the start, everyone who has not withdrawn counts as here, even without a check-in.
    is_open = tournament.status == Tournament.Status.OPEN
    here = {
        each for each in entrants if not each.has_withdrawn and (each.is_present or not is_open)
    }
    context: dict[str, Any] = {
        "entrants": sorted(entrants, key=lambda entrant: plain(str(entrant))),
        "here": here,
        "codes": table_codes(tournament),
        **_addresses(request, tournament),
    }
    if not settings.SITE_URL:
        context["address_form"] = refused or _address_form(request, tournament)
    return pages.render_tournament(request, "hall/prepare.html", tournament, context)


@require_POST
def choose_address(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    form = _address_form(request, tournament, request.POST)
    if not form.is_valid():
        return _prepare(request, tournament, form)
    set_address(tournament, form.address())
    return redirect("hall", pk)


@require_safe
@never_cache
def phones(request: HttpRequest, pk: int) -> HttpResponse:
    """Say whether a phone has connected yet. The hall's page asks every few seconds."""
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    return pages.render_tournament(
        request, "hall/phones.html", tournament, _addresses(request, tournament)
    )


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
def revoke_table_code(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    wanted = request.POST.get("table")
    for table_code in tournament.table_codes.all():
        if str(table_code.table) == wanted:
            revoke_code(tournament, table_code.table)
            return redirect(f"{reverse('print-codes', args=[pk])}?table={table_code.table}")
    return redirect("hall", pk)


@require_safe
def seats(request: HttpRequest, pk: int) -> HttpResponse:
    return seat_finder(request, access.tournament(request.user, pk))


def seat_finder(
    request: HttpRequest, tournament: Tournament, table_code: TableCode | None = None
) -> HttpResponse:
    state = topics.of_hall(tournament)._replace(is_by_link=table_code is not None)

    def roll() -> str:
        number = progress.round_in_play(tournament)
        places = seating.places(tournament, number)
        unseated = seating.unseated(tournament, places)
        context = {"round": number, "places": places, "unseated": unseated}
        return render_to_string("hall/roll.html", context | {"cards": sanctions.cards(tournament)})

    def page() -> HttpResponse:
        # The page differs for each table code and account, but they all share the list of seats.
        shared = built_once(f"roll:{tournament.pk}:{get_language()}", state.version, roll)
        context = {"roll": shared, "table_code": table_code}
        return pages.render_tournament(request, "hall/seats.html", tournament, context)

    return shared_pages.of_topic(request, state, page)


@require_safe
def wall(request: HttpRequest, pk: int) -> HttpResponse:
    """Show the seating until the round is over, and the standings once it has a result."""
    tournament = access.tournament(request.user, pk)
    live.follow(request, tournament.league)
    number = progress.round_in_play(tournament)
    matches = seating.round_matches(tournament, number)
    in_play = list(matches.filter(status__in=Match.IN_PLAY).values_list("table", "status"))
    has_table = not in_play or matches.filter(status=Match.Status.FINISHED).exists()
    scope = counting.Scope(tournament.league, None, tournament)
    by = tournament.ranks_by
    rows = list(tables.for_page(scope, by, shows_trends=False).rows) if has_table else []
    order = scope.scoring.order
    note = order_note(rows, order)
    keys = ((*order, "played") if note else order)[:KEYS_ON_THE_WALL]
    columns = _slides([(row, _figures(row, keys)) for row in rows], ROWS_IN_A_COLUMN)
    context = {
        "round": number,
        "clock": clocks.clock_of(tournament, number) if in_play else None,
        "out": [table for table, status in in_play if status == Match.Status.READY],
        "seat_slides": _slides(_names_and_tables(tournament) if in_play else [], SEATS_ON_A_SLIDE),
        "standings_slides": _slides(columns, 2),
        "headings": [labels.keys()[key][1] for key in keys],
        "order_note": note,
        "cards": sanctions.cards(tournament),
        "lowest_wins": lowest_wins(tournament.game, tournament.rules),
        **_addresses(request, tournament),
    }
    return pages.render_tournament(request, "hall/wall.html", tournament, context)


@require_safe
def print_seating(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    number = progress.round_in_play(tournament)
    places = seating.places(tournament, number)
    matches = seating.matches_at_tables(tournament, number)
    context = {
        "round": number,
        "places": places,
        "tables": matches,
        "cards": sanctions.cards(tournament),
        "pages_by_name": paper.pages_by_name(places),
        "pages_by_table": paper.pages_by_table(matches),
    }
    return pages.render_tournament(request, "hall/print_seating.html", tournament, context)


@require_safe
def print_sheets(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    if tournament.is_team_event:
        number = progress.round_in_play(tournament)
        return redirect(f"{reverse('blank-card', args=[pk])}?round={number}")
    matches = seating.matches_at_tables(tournament, progress.round_in_play(tournament))
    context = {
        "sheets": [(match, paper.hand_labels(match)) for match in matches],
        "games": range(1, tournament.best_of + 1),
        "cards": sanctions.cards(tournament),
    }
    return pages.render_tournament(request, "hall/print_sheets.html", tournament, context)


@require_safe
def print_prizes(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk)
    form = PrizesForm({"top": request.GET.get("top", USUAL_PRIZES)})
    lists = prizes.lists(tournament, form.cleaned_data["top"]) if form.is_valid() else []
    context = {"form": form, "lists": lists}
    return pages.render_tournament(request, "hall/print_prizes.html", tournament, context)


@require_safe
@never_cache
def print_codes(request: HttpRequest, pk: int) -> HttpResponse:
    tournament = access.tournament(request.user, pk, Role.ORGANISER)
    links = _addresses(request, tournament)
    codes = [
        (table_code.table, links["site_url"] + table_code.get_absolute_url())
        for table_code in table_codes(tournament)
        if request.GET.get("table") in (None, str(table_code.table))
    ]
    context = {"codes": codes, **links}
    return pages.render_tournament(request, "hall/print_codes.html", tournament, context)


def _address_form(request: HttpRequest, tournament: Tournament, data: Any = None) -> AddressForm:
    return AddressForm(addresses.own_sites(request), tournament.hall_address, data)


def _addresses(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    site, code = addresses.public(request, "", tournament.hall_address), tournament.sign_up_code
    return {
        "site_url": site,
        "seats_url": site + reverse("seats", args=[tournament.pk]),
        "join_url": code and site + reverse("join", args=[code]),
        "address_trouble": addresses.trouble(request, site),
        "phone_has_connected": addresses.has_been_reached(site),
    }


def _names_and_tables(tournament: Tournament) -> list[tuple[str, str, int | None]]:
    """Return the seats from a cache, since every result makes the projector's page reload."""

    def read() -> list[tuple[str, str, int | None]]:
        places = seating.places(tournament, progress.round_in_play(tournament))
        cards = sanctions.cards(tournament)
        return [(str(each.player), cards.get(each.player.pk, ""), each.table) for each in places]

    return built_once(f"wall:{tournament.pk}", versions.of_seats(tournament), read)


def _figures(row: Row, keys: Sequence[str]) -> list[str]:
    figures = row.as_dict()
    return [figure_text(key, figures[key]) for key in keys]


def _slides(items: Sequence[Any], size: int) -> list[Sequence[Any]]:
    return [items[first : first + size] for first in range(0, len(items), size)]
