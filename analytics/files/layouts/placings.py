"""Reads sides that are headed by their places: "Winner, Runner-up, Third" or "1st place"."""

from analytics.files.header import Header
from analytics.files.headings import Kind, meaning
from analytics.files.layout import Guess, Sureness
from analytics.files.layouts import match_rows, winners
from analytics.files.model import Columns
from analytics.files.places import are_places, place_in


def guess(header: Header, columns: Columns) -> Guess | None:
    """Put the headings into words that the plain layouts know: "2nd place" is "Player 2"."""
    places = {i: found for i, name in enumerate(header.names) if (found := place_in(name))}
    named = sorted((place, i) for i, (place, _rest) in places.items() if header.holds_names(i))
    if len(named) < 2 or not are_places(header, [(index,) for _place, index in named]):
        return None
    cells = list(header.written)
    for index, (place, rest) in places.items():
        if (place, index) in named:
            cells[index] = f"player {place}"
        elif meaning(rest).kind is Kind.SCORE or (not rest and header.holds_scores(index)):
            cells[index] = f"{rest or 'score'} {place}"
    plain = header.reworded(cells)
    unscored = None if plain.of_kind(Kind.SCORE) else winners.guess(plain, columns)
    return Guess(Sureness.CERTAIN, unscored.found if unscored else match_rows.find(plain, columns))
