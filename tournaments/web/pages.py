"""What pages share."""

import gzip
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import PurePosixPath
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Page, Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import is_valid_path
from django.utils.html import format_html
from django.utils.http import content_disposition_header

from analytics.standings import Row
from tournaments.errors import Refusal
from tournaments.models import League, Tournament, User
from tournaments.standings import categories
from tournaments.standings.counting import GROUPS, By, Group

TABLE_PAGE = 100


class SignedInRequest(HttpRequest):
    user: User


@contextmanager
def refusals_on(form: forms.BaseForm) -> Iterator[None]:
    """Show a feature's refusal on the form, which keeps what was typed."""
    try:
        yield
    except Refusal as refusal:
        form.add_error(None, str(refusal))


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, str(refusal))


def show_secret(request: HttpRequest, text: str, secret: str) -> None:
    """Show a secret once, on the next page, so that a reload neither shows it nor makes another."""
    messages.success(request, format_html('{} <code class="secret">{}</code>', text, secret))


def from_gzip(request: HttpRequest, gzipped: bytes, headers: dict[str, Any]) -> HttpResponse:
    """Send gzipped data as it is, or decompress it for a client that does not accept gzip."""
    headers = headers | {"Vary": "Accept-Encoding"}
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return HttpResponse(gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(gzip.decompress(gzipped), headers=headers)


def by(request: HttpRequest) -> By:
    return "side" if request.GET.get("by") == "side" else "player"


def category(request: HttpRequest) -> str:
    return request.GET.get("category", "")


def category_choice(request: HttpRequest, owner: League | Tournament) -> dict[str, Any]:
    """Return what `web/parts/categories.html` shows. Refuse a category that the owner lacks."""
    asked = category(request)
    return {
        "categories": [each.name for each in categories.of(owner)],
        "category": asked and categories.named(owner, asked).name,
    }


def group(request: HttpRequest) -> Group | None:
    return next((each for each in GROUPS if each == request.GET.get("by")), None)


def table_page(request: HttpRequest, rows: Sequence[Row]) -> Page[Row]:
    return Paginator(rows, TABLE_PAGE).get_page(request.GET.get("rows"))


def render_tournament(
    request: HttpRequest, template: str, tournament: Tournament, context: Mapping[str, Any]
) -> HttpResponse:
    """Render a page that belongs to a tournament. Its trail and tabs need the league too."""
    return render(
        request, template, {"league": tournament.league, "tournament": tournament, **context}
    )


def attachment(name: str, data: bytes | str, content_type: str) -> HttpResponse:
    disposition = content_disposition_header(True, name)
    return HttpResponse(data, content_type, headers={"Content-Disposition": disposition})


def confirm(
    request: HttpRequest, question: str, consequence: str, back: str, seen: str = ""
) -> HttpResponse:
    context = {"question": question, "consequence": consequence, "back": back, "seen": seen}
    return render(request, "confirm.html", context)


def refused(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return render(request, "refused.html", {"refusal": refusal}, status=refusal.status)


def to_the_page_above(request: HttpRequest) -> HttpResponse:
    """Redirect a GET of a POST-only address to the nearest page above it, which has the form."""
    above = (f"{folder}/" for folder in PurePosixPath(request.path).parents)
    return redirect(next(filter(is_valid_path, above), "/"))
