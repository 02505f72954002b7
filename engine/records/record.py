"""A match, with who played it and on what occasion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.match import Match

FORMAT = 1
DESCRIPTIONS = ("Event", "Date", "Round", "Table", "Note")
MAX_NAME = 200


@dataclass(frozen=True)
class Record:
    players: Sequence[str]
    """A name for each seat."""
    match: Match
    headers: Mapping[str, str] = field(default_factory=dict)
    """Those of Event, Date, Round, Table and Note that are given."""
    line: int = 1
    """Where the match starts in its file."""
