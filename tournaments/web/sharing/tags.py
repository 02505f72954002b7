"""The tags with which a page marks what may be passed on. Every template has them."""

from collections.abc import Iterable

from django import template
from django.http import Http404, HttpRequest
from django.template import Context
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from tournaments.models import League, Match
from tournaments.teams import fixture_list
from tournaments.teams.team_season import TeamFixture
from tournaments.web import addresses
from tournaments.web.for_files import FileRequest
from tournaments.web.sharing import parts, pictures, wishes
from tournaments.web.sharing.canvas import PREVIEW_HEIGHT, WIDTH
from tournaments.web.sharing.contents import Brackets, occasion
from tournaments.web.sharing.parts import Part

register = template.Library()

_PANEL_ENDS = ("</figure>", "</section>")


@register.simple_block_tag(takes_context=True)
def shared(
    context: Context,
    content: SafeString,
    key: str,
    title: object,
    matches: Iterable[Match] | None = None,
    brackets: Brackets | None = None,
    chart: object = False,
    match: Match | None = None,
) -> str:
    """Mark a part of the page, and give it Share.

    Its picture is of its table, unless it has `matches`, `brackets` or a `match`, or is a `chart`.
    """
    if not _is_shared(context):
        return content
    request = context["request"]
    part = Part(key, str(title), _about(context), content, matches, match, brackets, bool(chart))
    parts.of(request).setdefault(key, part)
    if wishes.of(request) or part.is_empty:
        return content
    # A part that is a whole panel has Share inside it.
    end = next((each for each in _PANEL_ENDS if content.rstrip().endswith(each)), "")
    start = mark_safe(content.rstrip().removesuffix(end))
    pieces = (key, start, _share(context, part), mark_safe(end))
    return format_html('<div class="shared" id="{}">{}{}{}</div>', *pieces)


@register.simple_block_tag(takes_context=True)
def bare(context: Context, content: SafeString) -> str:
    """Give the whole page, unless the address asks for one part of it."""
    request, league = context.get("request"), context.get("league")
    if not (request and league and (wish := wishes.of(request))):  # An error has no league.
        return content
    if not _is_shared(context):
        raise Http404
    if wish.kind != "embed":
        raise pictures.Drawn(pictures.answer(request, league, wish, _about(context)))
    marked = parts.of(request)
    if (part := marked.get(wish.key or next(iter(marked), ""))) is None:
        raise Http404
    whole = f"{_address(request.path, wishes.choices(request))}#{part.key}"
    shown = {"request": request, "part": part, "whole": whole, "has_heading": "<h2" in part.html}
    return render_to_string("web/sharing/embed.html", shown)


@register.inclusion_tag("web/sharing/head.html", takes_context=True)
def sharing_head(context: Context) -> dict[str, object]:
    is_shared = _is_shared(context)
    return {"is_shared": is_shared, "is_embed": is_shared and wishes.of(context["request"])}


@register.simple_tag(takes_context=True)
def preview(context: Context, title: object, sentence: object, picture: str = "table") -> str:
    """Say what a chat shows for a link to this page. A private league says nothing."""
    request, league = context["request"], context.get("league")
    if wishes.of(request) or (league and not league.is_public):
        return ""
    shown = {"title": title, "sentence": sentence}
    if isinstance(request, FileRequest):  # A file does not know its own address.
        return render_to_string("web/sharing/preview.html", shown)
    shown |= {
        "url": _site(request) + _address(request.path, wishes.choices(request)),
        "image": league and _site(request) + _preview_address(request, league, picture),
        "width": str(WIDTH),
        "height": str(PREVIEW_HEIGHT),
    }
    return render_to_string("web/sharing/preview.html", shown)


@register.filter
def matches_of(fixtures: Iterable[TeamFixture]) -> list[Match]:
    return [each.match for each in fixtures]


register.filter("headline", fixture_list.title)
register.filter("occasion", occasion)


def _preview_address(request: HttpRequest, league: League, key: str) -> str:
    """A chat keeps a picture for as long as its address is the same, so that holds the version."""
    own = {"png": key, "preview": str(league.version), "lang": get_language()}
    if wishes.route_of(request) in wishes.PICTURED:
        return _address(request.path, wishes.choices(request) | own)
    path = reverse("ladders") if league.is_arena else league.get_absolute_url()
    return _address(path, own | {"png": "table"})


def _is_shared(context: Context) -> bool:
    request, league = context.get("request"), context.get("league")
    if isinstance(request, FileRequest):
        return False
    return bool(request and league and league.is_public) and (
        wishes.route_of(context["request"]) in wishes.SHARED
    )


def _about(context: Context) -> list[str]:
    league, route = context["league"], wishes.route_of(context["request"])
    names = [
        context.get(route) if route in ("player", "team") else context.get("team_name"),
        context.get("tournament"),
        _("Bots") if league.is_arena else league,
        context.get("season"),
        context.get("category"),
    ]
    return [str(name) for name in names if name]


def _share(context: Context, part: Part) -> SafeString:
    request = context["request"]
    choices, site, language = wishes.choices(request), _site(request), {"lang": get_language()}
    # A league's page opens on its latest season, and the next one will not have this part.
    if wishes.route_of(request) == "league" and (season := context.get("season")):
        choices["season"] = str(season.pk)
    frame = site + _address(request.path, choices | {"embed": "1", "part": part.key} | language)
    code = format_html(
        '<iframe src="{}" title="{}" width="100%" height="{}" loading="lazy" frameborder="0">'
        "</iframe>",
        *(frame, " · ".join(dict.fromkeys([part.title, *part.about])), part.height),
    )
    shown = {
        "part": part,
        "link": f"{site}{_address(request.path, choices)}#{part.key}",
        "picture": _address(request.path, choices | {"png": part.key} | language),
        "code": code,
    }
    return render_to_string("web/sharing/share.html", shown)


def _site(request: HttpRequest) -> str:
    """Find the site's public address once, since that may mean listing the network adapters."""
    if "public_site" not in vars(request):
        vars(request)["public_site"] = addresses.public(request, "")
    return str(vars(request)["public_site"])


def _address(path: str, query: dict[str, str]) -> str:
    return f"{path}?{urlencode(query)}" if query else path
