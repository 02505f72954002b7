"""A match, with who played it and on what occasion."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from engine.match import RefereedMatch
from engine.match_rules import SEATS

FORMAT = 1
DESCRIPTIONS = ("Event", "Date", "Round", "Table", "Note")
MAX_NAME = 200


@dataclass(frozen=True, repr=False)
class Record:
    players: Sequence[str]
    """A name for each seat."""
    match: RefereedMatch
    headers: Mapping[str, str] = field(default_factory=dict)
    """Those of Event, Date, Round, Table and Note that are given."""
    line: int = 1
    """Where the match starts in its file."""

    @property
    def sides(self) -> list[list[str]]:
        """The names on each side. A name that is in both seats of a team is given once."""
        seated = ([self.players[seat] for seat in side] for side in self.match.rules.sides)
        return [list(dict.fromkeys(names)) for names in seated]

    @property
    def side_names(self) -> list[str]:
        return [" + ".join(names) for names in self.sides]

    def name_at(self, seat: int) -> str:
        """Return the seat's name, with its letter if another seat has the same name."""
        name = self.players[seat]
        return f"{name} ({SEATS[seat]})" if self.players.count(name) > 1 else name

    def __repr__(self) -> str:
        return f"{self.match.rules.game}, {' v '.join(self.side_names)}"
