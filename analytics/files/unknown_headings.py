"""Offers a reading from the cells alone, when the headings are in words that are not known."""

from collections.abc import Iterator
from dataclasses import replace

from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import Kind, heading_words
from analytics.files.headless import implied_header
from analytics.files.layout import FindLayout, Layout
from analytics.files.model import Columns, ResultsFileError
from analytics.translation import _


def offer(header: Header, columns: Columns, find: FindLayout) -> ResultsFileError | None:
    for cells in _rewordings(header) if header.sample else ():
        try:
            found = find(header.reworded(cells), columns).found
        except ResultsFileError as error:
            found = error
        if isinstance(found, Layout) and found.name not in ("player-columns", "player-rows"):
            reading = found.as_columns(Columns())
            if found.scores and found.winner is not None:
                reading = replace(reading, winner=header.names[found.winner])
            cause = _("The headings are not known, but the cells look like sides and results")
            return header.choice(cause, [reading])
        if not isinstance(found, Layout | NotUnderstood) and any(r.sides for r in found.readings):
            return found
    return None


def _rewordings(header: Header) -> Iterator[list[str]]:
    """Yield the headings with "name" for "id", and then with those that the cells imply."""
    unknown = set(header.of_kind(Kind.OTHER))
    words = list(map(heading_words, header.written))
    if any("id" in words[index] for index in unknown):
        yield [
            " ".join("name" if word == "id" else word for word in words[index])
            if index in unknown and len(words[index]) > 1
            else cell
            for index, cell in enumerate(header.written)
        ]
    width = len(header.written)
    implied = implied_header([row[:width] for row in header.sample]).written
    # "Spieler 2" is the second side wherever it stands, and "Mitspieler 2" is on that side.
    ends = {
        i: words[i][-1] for i in unknown if len(words[i]) > 1 and implied[i] in ("Team", "Score")
    }
    yield [
        f"{implied[i]} {ends.get(i, '')}" if i in unknown else cell
        for i, cell in enumerate(header.written)
    ]
    yield [implied[i] if i in unknown else cell for i, cell in enumerate(header.written)]
    # A word may be known by accident, as the Italian "casa" is.
    if not header.of_kind(Kind.SCORE) and any(map(header.holds_names, unknown)):
        yield implied
