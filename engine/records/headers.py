"""The `Key: value` lines that open a match."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from analytics.translation import _
from engine.errors import RecordError, RulesError
from engine.match import RefereedMatch
from engine.match_rules import SEATS
from engine.records.record import DESCRIPTIONS, FORMAT, MAX_NAME, Record
from engine.records.text import RecordLine, check_length, quote
from engine.rules import OPTION_NAMES, make_rules

_PLAYERS = tuple(f"Player {seat}" for seat in SEATS)


def _normalise(key: str) -> str:
    return re.sub(r"[\s_–-]", "", key[:40]).lower()


_KEYS = {
    _normalise(key): key
    for key in ("Game", "Format", *DESCRIPTIONS, *_PLAYERS, *map(str.capitalize, OPTION_NAMES))
}


@lru_cache(maxsize=256)  # A long file repeats its mistakes.
def nearest_key(key: str, cutoff: float = 0.0) -> str | None:
    """Find the header that is most like `key`, with a likeness from `cutoff` to 1."""
    if known := _KEYS.get(_normalise(key)):
        return known
    near = get_close_matches(_normalise(key), _KEYS, n=1, cutoff=cutoff)
    return _KEYS[near[0]] if near else None


def read_headers(lines: Iterable[RecordLine], start: int) -> Record:
    """Start a record from its headers. It has no hand yet."""
    given: dict[str, RecordLine] = {}
    for line in lines:
        key, value = _split(line)
        if key == "Note" and key in given:
            value = f"{given[key].text} {value}"
        elif key in given:
            raise RecordError(
                line.number,
                _("{key} was already given on line {line}", key=key, line=given[key].number),
            )
        given[key] = RecordLine(line.number, value)
        check_length(given[key])
    if "Format" in given and given["Format"].text != str(FORMAT):
        number, text = given["Format"]
        facts = {"text": quote(text), "known": FORMAT}
        message = _("Format {text} is not known: this version reads {known}", **facts)
        raise RecordError(number, message)
    if "Game" not in given:
        raise RecordError(start, _('the match that starts here has no "Game:" header'))
    players = _players(given)
    options = {key.lower(): line.text for key, line in given.items() if key.lower() in OPTION_NAMES}
    try:
        rules = make_rules(given["Game"].text.lower(), len(players), options)
    except RulesError as error:
        at_fault = given.get(str(error.option).capitalize(), given["Game"])
        raise RecordError(at_fault.number, str(error)) from None
    headers = {key: given[key].text for key in DESCRIPTIONS if key in given}
    return Record(players, RefereedMatch(rules), headers, start)


def _split(line: RecordLine) -> tuple[str, str]:
    check_length(line)
    key, colon, value = line.text.partition(":")
    if not colon:
        raise RecordError(
            line.number,
            _('{text} is neither a header like "Game: block" nor "Hand 1"', text=quote(line.text)),
        )
    if _normalise(key) not in _KEYS:
        facts = {"key": quote(key.strip()), "nearest": nearest_key(key)}
        raise RecordError(line.number, _("unknown header {key}: did you mean {nearest}?", **facts))
    return _KEYS[_normalise(key)], value.strip()


def _players(given: dict[str, RecordLine]) -> tuple[str, ...]:
    keys = [key for key in _PLAYERS if key in given]
    for key, expected in zip(keys, _PLAYERS, strict=False):
        number, name = given[key]
        if key != expected:
            raise RecordError(
                number, _("there is a {key} but no {expected}", key=key, expected=expected)
            )
        if not 0 < len(name) <= MAX_NAME:
            raise RecordError(
                number, _("{key} needs a name of 1 to {limit} characters", key=key, limit=MAX_NAME)
            )
    return tuple(given[key].text for key in keys)
