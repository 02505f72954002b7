"""How a referee's sanctions are put into words and marks. A card never shows by colour alone."""

from collections.abc import Iterable, Mapping

from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from analytics.sanctions import worst_card
from tournaments.models import Sanction

Cards = Mapping[int, str]  # The worst card of each player who has one, by the player's id.


def worst(cards: Cards, players: Iterable[int | str]) -> str:
    return worst_card(cards.get(int(each), "") for each in players)


def in_words(card: str) -> str:
    if not card:
        return ""
    return format_html('<span class="booking {}">{}</span>', card, Sanction.Colour(card).label)


def as_letter(card: str) -> str:
    """Render the mark for a list that has no room for words."""
    if not card:
        return ""
    letters = {
        "yellow": pgettext("the initial of a yellow card", "Y"),
        "red": pgettext("the initial of a red card", "R"),
        "black": pgettext("the initial of a black card", "B"),
    }
    html = ' <abbr class="booking {0}" role="img" aria-label="{1}" title="{1}">{2}</abbr>'
    return format_html(html, card, Sanction.Colour(card).label, letters[card])


def side(players: Iterable[tuple[int, object]], cards: Cards) -> SafeString:
    """Render a side's names, given with their ids, and mark those who have a card."""
    marked = ((name, as_letter(cards.get(pk, ""))) for pk, name in players)
    return format_html_join(" + ", "{}{}", marked)


def described(sanction: Sanction) -> str:
    """Say what the referee gave, and the card that it came to if that is another."""
    if sanction.is_absence:
        return _("Absent")
    if sanction.points:
        given = ngettext("%d point off", "%d points off", sanction.points) % sanction.points
    else:
        given = str(Sanction.Colour(sanction.card_given).label)
    if sanction.card in ("", sanction.card_given):
        return given
    return f"{given} → {Sanction.Colour(sanction.card).label}"
