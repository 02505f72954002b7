from collections.abc import Sequence
from itertools import starmap

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analytics.standings import Row
from tournaments.hall.seating import PlayerPlace
from tournaments.models import Match, Player, Tournament
from tournaments.standings import categories
from tournaments.web import card_marks
from tournaments.web.card_marks import Cards

register = template.Library()


@register.filter
def qr(url: str) -> str:
    """Return a QR code as an image's source, with a white margin so that it scans on dark pages."""
    return segno.make(url, error="m", micro=False).svg_data_uri(light="#fff", omitsize=True)


@register.filter
def storage_name(tournament: Tournament) -> str:
    """Return the event's key in browser storage. Its id alone could match another site's event."""
    return f"{tournament.pk}-{tournament.created_at:%Y%m%d%H%M%S}"


@register.filter
def has_prize_lists(tournament: Tournament) -> bool:
    """Say whether it has more to give prizes for than the top of its one table."""
    return bool(categories.of(tournament)) or tournament.rotating_teams.exists()


@register.filter
def card(player: Player, cards: Cards) -> str:
    return card_marks.as_letter(cards.get(player.pk, ""))


@register.filter
def marked_sides(match: Match, cards: Cards) -> list[str]:
    """List the sides' names, with a mark by each player who has a card."""
    sides = ([(seat.player_id, seat.label) for seat in side] for side in match.sides)
    return [card_marks.side(side, cards) for side in sides]


# These lists have an item for each of 2,000 players, which a template's loop is too slow for.


@register.filter
def roll(places: Sequence[PlayerPlace], cards: Cards) -> str:
    table, bye = pgettext("furniture", "Table"), _("Bye")
    with_, against = _("with %(partner)s"), _("against %(opponents)s")

    def item(place: PlayerPlace) -> tuple[object, ...]:
        notes = [with_ % {"partner": partner} for partner in place.partners[:1]]
        notes += [against % {"opponents": "; ".join(place.opponents)}] if place.opponents else []
        seat = format_html("<small>{}</small><b>{}</b>", table, place.table) if place.table else bye
        return place.player, place.player.full_name, card(place.player, cards), _small(notes), seat

    html = '<li class="place" data-name="{}"><div><b>{}</b>{}{}</div><p>{}</p></li>'
    return format_html_join("", html, map(item, places))


@register.filter
def seats_on_the_wall(places: Sequence[tuple[str, str, int | None]]) -> str:
    items = ((name, card_marks.as_letter(card), table or _("Bye")) for name, card, table in places)
    return format_html_join("", "<li><span>{}{}</span><b>{}</b></li>", items)


@register.filter
def ranks_on_the_wall(rows: Sequence[tuple[Row, Sequence[str]]], cards: Cards) -> str:
    def item(row: Row, figures: Sequence[str]) -> tuple[object, ...]:
        mark = card_marks.as_letter(card_marks.worst(cards, row.players))
        return row.rank, row.name, mark, figures[0], _small(figures[1:])

    html = "<li><i>{}</i><span>{}{}</span><b>{}</b>{}</li>"
    return format_html_join("", html, starmap(item, rows))


def _small(texts: Sequence[str]) -> str:
    return format_html_join("", "<small>{}</small>", zip(texts))
