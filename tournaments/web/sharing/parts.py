"""The parts that a page has marked, which are noted as it is rendered."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.http import HttpRequest

from tournaments.models import Match
from tournaments.web.sharing import contents, table_reader

_TALLEST_FRAME = 900


@dataclass(frozen=True)
class Part:
    """`about` names what it belongs to, from the narrowest to the league."""

    key: str
    title: str
    about: list[str]
    html: str
    matches: Iterable[Match] | None
    match: Match | None
    brackets: contents.Brackets | None
    is_chart: bool

    @property
    def is_empty(self) -> bool:
        has_matches = self.match or self.matches or self.brackets
        return not (self.is_chart or has_matches or "<table" in self.html)

    def body(self) -> contents.Body | None:
        """Return what its picture shows. A chart has none, since the browser draws it."""
        if self.is_chart:
            return None
        if self.match:
            return contents.Score(sides) if (sides := contents.sides_of(self.match)) else None
        if self.brackets:
            return contents.of_brackets(self.brackets)
        if self.matches is not None:
            return contents.of_matches(matches) if (matches := list(self.matches)) else None
        return table_reader.read(self.html)

    @property
    def height(self) -> int:
        """Estimate the pixels that its frame needs. What is taller scrolls inside the frame."""
        if self.is_chart:
            return 640
        if self.brackets:
            slots = (max(len(column.matches) for column in each) for _title, each in self.brackets)
            needed = 140 + sum(70 + 74 * each for each in slots)
        else:
            needed = 180 + 62 * self.html.count("<tr") + 90 * self.html.count("<li")
        return min(max(needed, 280), _TALLEST_FRAME)


def of(request: HttpRequest) -> dict[str, Part]:
    found: dict[str, Part] = vars(request).setdefault("parts", {})
    return found
