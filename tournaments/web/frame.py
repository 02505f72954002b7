"""The tags of `base.html`: the header's links, and a form's link to Help. They make no query."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from tournaments.manual import contents, reading
from tournaments.models import League

register = template.Library()

_SECTION_BY_FOLDER = {
    "play": "play",
    "rooms": "play",
    "leagues": "leagues",
    "bots": "ladders",
    "ladders": "ladders",
    "help": "help",
}


class Section(NamedTuple):
    title: str
    url: str
    is_current: bool


@register.simple_tag(takes_context=True)
def site_sections(context: dict[str, Any]) -> list[Section]:
    titles = {"leagues": _("Leagues"), "ladders": _("Bots"), "help": _("Help")}
    if settings.ROOMS_ARE_ON:
        titles = {"play": pgettext("the home page", "Play")} | titles
    current = _current_section(context)
    return [Section(title, reverse(route), route == current) for route, title in titles.items()]


def _current_section(context: dict[str, Any]) -> str | None:
    request, league = context.get("request"), context.get("league")
    if request and (section := _SECTION_BY_FOLDER.get(request.path.split("/")[1])):
        return section
    if isinstance(league, League):
        return "ladders" if league.is_arena else "leagues"
    return None


@register.simple_tag(takes_context=True)
def help_address(context: dict[str, Any]) -> str:
    """Return the address of the part of the manual that explains this page, if there is one."""
    route = getattr(context.get("request"), "resolver_match", None)
    part = route and contents.PART_BY_ROUTE.get(route.url_name)
    return reading.address(part) if part else ""
