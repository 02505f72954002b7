"""Reads scores as people write them, and notices those that a spreadsheet has changed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from analytics.files.dates import looks_like_a_date
from analytics.files.model import quoted
from analytics.names import plain
from analytics.translation import _

UNCALCULATED = "#FORMULA!"  # Stands for a formula that was saved without its value.
_NOTHING = re.compile(
    r"[-‐‑–—−_?.:*/x\s]*|vs?\.?|n/?[ad]|nan|null|none|tb[acd]|p\s*[-–]\s*p|ppd?|postponed|pending"
    r"|not played|unplayed|to play|cancell?ed|abandoned|void|pendiente|(por|sin) jugar|no jugad[oa]"
    r"|(aplazad|suspendid|cancelad|anulad|pospuest)[oa]|bye|descansa"
    r"|adiad[oa]|pendente|a (definir|jogar)|nao jogad[oa]|folga"
)
_TOTAL = re.compile(
    r"((grand |sub-?)?(total(s|es?)?|totais)( general| geral)?|s[uo]ma|sum|summe|gesamt|average"
    r"|promedio):?"
)
_NUMBER = (
    r"(\d{1,2}[.,' ]\d{3}|\d{1,6})(?:[.,]0{1,2})?(?:\s*(?:pts?|points?|(?:pu|po|ta)ntos?)\.?)?"
)
_BETWEEN = r"\s*(?:[-‐‑‒–—−:x×/]|--|a|to|vs?\.?)\s*"
_SINGLE = re.compile(_NUMBER)
_SEVERAL = re.compile(rf"{_NUMBER}(?:{_BETWEEN}{_NUMBER})+")
_DIGITS = re.compile(r"\d{1,2}[.,' ]\d{3}|\d+")
_DECIMALS = re.compile(r"[.,]0{1,2}(?!\d)")
# Spreadsheet users write '5-4 or ="5-4" to keep a score from becoming a date.
_WRAPPING = "'\"=()[] "
_TIME = re.compile(r"\d+:\d\d:\d\d(\.\d+)?( ?[ap]\.? ?m\.?)?|\d+:\d\d ?[ap]\.? ?m\.?")
_SCIENTIFIC = re.compile(r"\d\.?(\d{0,5})e\+?0?([0-5])")
_SERIAL_DATE = re.compile(r"[34]\d{4}")


def is_nothing(cell: str) -> bool:
    """Say whether a cell is empty or means "nothing", like a dash, "n/a" or "postponed"."""
    return len(cell) < 200 and _NOTHING.fullmatch(plain(cell)) is not None


def says_total(cells: Iterable[str]) -> bool:
    return any(_TOTAL.fullmatch(plain(cell)) for cell in cells)


def read_scores(cell: str, count: int) -> tuple[int, ...] | None:
    """Read one score, or two to `count` of them. Return None if empty; raise ValueError if bad."""
    if is_nothing(cell):
        return None
    if cell == UNCALCULATED:
        raise ValueError(
            _("a formula was never calculated. Open the file in a spreadsheet, and save it")
        )
    text = plain(cell[:200]).strip(_WRAPPING)
    # Scientific notation shows two decimals or more, and is taken where that loses no digit.
    if (shown := _SCIENTIFIC.fullmatch(text)) and max(len(shown[1]), 2) >= int(shown[2]):
        text = f"{float(text):g}"
    spoilt = "date" if looks_like_a_date(text) else "time" if _TIME.fullmatch(text) else None
    if (_SINGLE if count == 1 else _SEVERAL).fullmatch(text):
        numbers = _DIGITS.findall(_DECIMALS.sub("", text))
        scores = tuple(int(re.sub(r"\D", "", number)) for number in numbers)
        if len(scores) <= count and not (spoilt and (max(scores) > 1900 or spoilt == "time")):
            return scores
    if count > 1 and _SERIAL_DATE.fullmatch(text):
        spoilt = "date"
    if spoilt == "date":
        raise ValueError(
            _(
                "the score is {cell}: a spreadsheet has turned it into a date. Format the "
                "column as text and type the score again",
                cell=quoted(cell),
            )
        )
    if spoilt == "time":
        raise ValueError(
            _(
                "the score is {cell}: a spreadsheet has turned it into a time. Format the "
                "column as text and type the score again",
                cell=quoted(cell),
            )
        )
    if count == 1:
        raise ValueError(_("{cell} is not a whole number from 0 to 999,999", cell=quoted(cell)))
    raise ValueError(_("{cell} is not a score like 200-150", cell=quoted(cell)))


def scores_or_none(cell: str, count: int) -> tuple[int, ...] | None:
    return _scores_or_none(cell[:200], count)


@lru_cache(maxsize=4096)
def _scores_or_none(cell: str, count: int) -> tuple[int, ...] | None:
    try:
        return read_scores(cell, count)
    except ValueError:
        return None
