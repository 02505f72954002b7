"""What goes on each printed page.

Not every browser can repeat a heading on each page, so the lists are cut into pages here.
"""

from collections.abc import Callable, Sequence
from typing import TypeVar

from tournaments.hall.seating import PlayerPlace
from tournaments.models import Match

Item = TypeVar("Item")

HANDS_TO_A_TARGET = 15  # As many as half a page has room for.
# These leave room for a long title, wide letters and Letter, which is shorter than A4.
LINES_ON_A_PAGE = 39
LETTERS_IN_A_COLUMN = 34


def hand_labels(match: Match) -> list[str]:
    """Label the rows of a score sheet. A set number of hands gets one more, to split a tie."""
    hands = match.rules.get("hands")
    numbers = [str(number) for number in range(1, (hands or HANDS_TO_A_TARGET) + 1)]
    return [*numbers, "+"] if hands else numbers


def pages_by_name(places: Sequence[PlayerPlace]) -> list[list[PlayerPlace]]:
    """Fill pages of two columns."""

    def lines(place: PlayerPlace) -> int:
        partner = f"+ {place.partners[0]}" if place.partners else ""
        return _lines(f"{place.player} {place.player.club} {partner}")

    return _pages(places, lines, 2 * LINES_ON_A_PAGE)


def pages_by_table(matches: Sequence[Match]) -> list[list[Match]]:
    """Fill pages on which a table's sides stand two abreast."""

    def lines(match: Match) -> int:
        names = match.side_names
        return sum(max(map(_lines, names[at : at + 2])) for at in range(0, len(names), 2))

    return _pages(matches, lines, LINES_ON_A_PAGE)


def _lines(text: str) -> int:
    return 1 + len(text) // LETTERS_IN_A_COLUMN


def _pages(items: Sequence[Item], lines_of: Callable[[Item], int], room: int) -> list[list[Item]]:
    pages: list[list[Item]] = []
    left = 0
    for item in items:
        lines = lines_of(item)
        if lines > left:
            pages.append([])
            left = room
        pages[-1].append(item)
        left -= lines
    return pages
