"""Answers a request for a picture, and keeps each one until what it shows has changed."""

from hashlib import sha256

from django.core.cache import caches
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import get_language

from tournaments.cache import built_once, key_of
from tournaments.models import League, Logo
from tournaments.web import shared_pages
from tournaments.web.sharing import drawing, parts
from tournaments.web.sharing.drawing import Picture
from tournaments.web.sharing.wishes import Wish

_SECONDS_KEPT = 600


class Drawn(Exception):
    """Carries a picture out of the template that found what it shows."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def answer(request: HttpRequest, league: League, wish: Wish, about: list[str]) -> HttpResponse:
    """Call this once the page has been rendered. `about` names the page's subject."""
    picture = _picture(request, wish, about)
    digest = _digest(picture, league.logo_digest, get_language())

    def draw() -> bytes:
        logo = Logo.objects.filter(league=league).values_list("image", flat=True).first()
        return drawing.png(picture, bytes(logo) if logo else None)

    etag, name = f'"{digest}"', slugify(f"{picture.title} {picture.subtitle}")[:80] or "doublesix"
    response = get_conditional_response(request, etag=etag)
    if response is None:
        key = _digest(key_of(league), get_language(), request.get_full_path())
        response = HttpResponse(built_once(key, digest, draw, caches["pictures"]), "image/png")
        response["Content-Disposition"] = content_disposition_header(False, f"{name}.png") or ""
    response["ETag"] = etag
    return shared_pages.for_anybody(response, vars(request)["followed"], _SECONDS_KEPT)


def _picture(request: HttpRequest, wish: Wish, about: list[str]) -> Picture:
    marked, is_preview = parts.of(request), wish.kind == "preview"
    # A chat may fetch a preview long after the link was sent, when the page has other parts.
    choices = [each for each in marked.values() if is_preview or wish.key in ("", each.key)]
    for part in sorted(choices, key=lambda each: (each.key != wish.key, each.matches is not None)):
        if body := part.body():
            title, *others = part.about
            subtitle = " · ".join(dict.fromkeys(n for n in (part.title, *others) if n != title))
            return Picture(title, subtitle, body, is_preview)
    if not is_preview:
        raise Http404
    return Picture(about[0], " · ".join(about[1:]), None, is_preview)


def _digest(*values: object) -> str:
    return sha256(ascii(values).encode()).hexdigest()[:32]
