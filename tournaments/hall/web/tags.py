from collections.abc import Sequence

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analytics.standings import Row
from tournaments.hall.seating import PlayerPlace
from tournaments.models import Tournament

register = template.Library()


@register.filter
def qr(url: str) -> str:
    """Return a QR code as an image's source, with a white margin so that it scans on dark pages."""
    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


@register.filter
def storage_name(tournament: Tournament) -> str:
    """Return the event's key in browser storage. Its id alone could match another site's event."""
    return f"{tournament.pk}-{tournament.created_at:%Y%m%d%H%M%S}"


# These lists have an item for each of 2,000 players, which a template's loop is too slow for.


@register.filter
def roll(places: Sequence[PlayerPlace]) -> str:
    table, bye = pgettext("furniture", "Table"), _("Bye")
    with_, against = _("with %(partner)s"), _("against %(opponents)s")

    def item(place: PlayerPlace) -> tuple[object, ...]:
        notes = [with_ % {"partner": partner} for partner in place.partners[:1]]
        notes += [against % {"opponents": "; ".join(place.opponents)}] if place.opponents else []
        seat = format_html("<small>{}</small><b>{}</b>", table, place.table) if place.table else bye
        return place.player, place.player.full_name, _small(notes), seat

    html = '<li class="place" data-name="{}"><div><b>{}</b>{}</div><p>{}</p></li>'
    return format_html_join("", html, map(item, places))


@register.filter
def seats_on_the_wall(places: Sequence[tuple[str, int | None]]) -> str:
    items = ((name, table or _("Bye")) for name, table in places)
    return format_html_join("", "<li><span>{}</span><b>{}</b></li>", items)


@register.filter
def ranks_on_the_wall(rows: Sequence[tuple[Row, Sequence[str]]]) -> str:
    items = ((row.rank, row.name, first, _small(rest)) for row, (first, *rest) in rows)
    return format_html_join("", "<li><i>{}</i><span>{}</span><b>{}</b>{}</li>", items)


def _small(texts: Sequence[str]) -> str:
    return format_html_join("", "<small>{}</small>", zip(texts))
