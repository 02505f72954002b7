"""Recognises headings that are places, such as "First", "2nd place" or "Runner-up"."""

import re
from collections.abc import Sequence
from functools import lru_cache

from analytics.files.header import Group, Header
from analytics.names import plain

_ORDINALS = (
    "first|winner|champion|gold|primer[oa]?|primeir[oa]|ganadora?|vencedora?|campe(on|ona|ao)"
    "|erste[r]?|sieger|premier|primo",
    "second|runner.?up|silver|segund[oa]|subcampeona?|vice.?campeao|zweite[r]?|deuxieme|secondo",
    "third|bronze|tercer[oa]?|terceir[oa]|dritte[r]?|troisieme|terzo",
    "fourth|[cq]uart[oa]|vierte[r]?|quatrieme",
    "fifth|quint[oa]",
    "sixth|sext[oa]",
    "seventh|sep?tim[oa]",
    "eighth|octav[oa]|oitav[oa]",
    "ninth|noven[oa]|non[oa]",
    "tenth|decim[oa]",
)
_PLACE = r"\b(?:place|placed|rank|puesto|lugar|clasificad[oa]|colocad[oa]|platz|posto)\b"
_NUMBERED = re.compile(r"\b(\d\d?)(?:st|nd|rd|th|\.?(?:er|[rdt]?[oa])|\.? ?°|e)(?![a-z])")
_USUALLY = 0.75


@lru_cache(maxsize=1024)
def place_in(heading: str) -> tuple[int, str] | None:
    """Return the place that a heading names, and the rest of its words."""
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", heading[:80])
    text, says_place = re.subn(_PLACE, " ", re.sub(r"(?<=[a-z])(?=\d)", " ", plain(text)))
    for place, words in enumerate(_ORDINALS, 1):
        if found := re.search(rf"\b(?:{words})\b", text):
            return place, text.replace(found[0], " ").strip(" -.:")
    found = _NUMBERED.search(text) or (re.search(r"(\d\d?)", text) if says_place else None)
    return (int(found[1]), text.replace(found[0], " ", 1).strip(" -.:")) if found else None


def are_places(header: Header, sides: Sequence[Group]) -> bool:
    """Say whether the sides are headed first, second and so on. "First player" is only a seat."""
    found = [place_in(header.names[side[0]]) for side in sides]
    return all(
        each is not None and each[0] == place and each[1] in ("", "name", "nombre", "nome")
        for place, each in enumerate(found, 1)
    )


def are_ranked(header: Header, sides: Sequence[Group], scores: Group) -> bool:
    """Say whether the first side won. Bare ordinals are seats if the scores are in no order."""
    if not are_places(header, sides):
        return False
    if not re.fullmatch(r"first|primer.*|1.{0,3}", plain(header.names[sides[0][0]])) or re.search(
        _PLACE, plain(header.names[sides[0][0]])
    ):
        return True
    rows = [row for row in header.scores(scores, len(sides)) if len(set(row)) > 1]
    leads = (sum(row[0] == best(row) for row in rows) for best in (min, max))
    return max(leads) >= _USUALLY * len(rows)
