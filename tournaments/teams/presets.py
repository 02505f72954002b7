"""Cards that real leagues play, which the set-up page offers by name."""

from typing import NamedTuple

from analytics.cards import Card, Leg, LosingBonus
from tournaments.formats.options import gettext_noop

_SINGLES, _PAIRS = Leg(1), Leg(2)


class Preset(NamedTuple):
    title: str
    game: str
    card: Card
    points: tuple[float, float, float]  # For a fixture won, drawn and lost.


PRESETS = {
    "solihull": Preset(
        gettext_noop("Solihull: six singles, three pairs. 3 for a win, 1 for losing 5–4"),
        "fives-and-threes",
        Card((_SINGLES,) * 6 + (_PAIRS,) * 3, losing_bonus=LosingBonus(1, 1)),
        (3, 1, 0),
    ),
    "leek": Preset(
        gettext_noop("Leek: nine legs. 1 for each leg, 2 for the win"),
        "fives-and-threes",
        Card((_SINGLES,) * 6 + (_PAIRS,) * 3, leg_points=1, walkover=(5, 4)),
        (2, 1, 0),
    ),
    "northallerton": Preset(
        gettext_noop("Northallerton: eight pairs, four of Block and four of Fives and Threes"),
        "fives-and-threes",
        Card((Leg(2, "block"),) * 4 + (_PAIRS,) * 4, walkover=(6, 0)),
        (2, 1, 0),
    ),
    "two-tables": Preset(
        gettext_noop("Caribbean: two tables of pairs, with their scores added up"),
        "partners",
        Card((_PAIRS,) * 2, score="points"),
        (2, 1, 0),
    ),
    "three-tables": Preset(
        gettext_noop("Caribbean: three tables of pairs, with their scores added up"),
        "partners",
        Card((_PAIRS,) * 3, score="points"),
        (2, 1, 0),
    ),
}
