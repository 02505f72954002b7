"""What the short rules of a game are made from. Their text is in templates/rooms/rules/."""

from typing import Any, NamedTuple

from django.template.loader import select_template
from django.utils.translation import gettext as _

from engine.match_rules import Rules
from tournaments.games import game_options
from tournaments.rooms import choices


class Example(NamedTuple):
    """Tiles laid from left to right in a game, of which the last scores `points`."""

    game: str
    line: str
    points: int
    caption: str

    @property
    def tiles(self) -> list[tuple[int, ...]]:
        return [tuple(map(int, tile.split("-"))) for tile in self.line.split()]


def examples() -> dict[str, Example]:
    return {
        "line": Example("block", "2-6 6-6 6-3", 0, _("The next tile needs a 2 or a 3.")),
        "header": Example("bergen", "4-1 1-6 6-4", 2, _("Both ends show 4: 2 points.")),
        "double_header": Example(
            "bergen", "4-4 4-1 1-6 6-4", 3, _("Both ends show 4, and one is a double: 3 points.")
        ),
        "ends_make_ten": Example("fives", "3-3 3-1 1-4", 10, _("3 + 3 + 4 makes 10: 10 points.")),
        "fives_and_threes": Example(
            "fives-and-threes",
            "6-6 6-1 1-3",
            8,
            _("6 + 6 + 3 makes 15, which is five threes and three fives: 8 points."),
        ),
        "train": Example("trains", "8-8 8-4 4-7", 0, _("This train now needs a 7.")),
        "mexican_train": Example(
            "mexican-train", "9-9 9-5 5-5 5-8", 0, _("The double is covered, and an 8 comes next.")
        ),
    }


def context(rules: Rules) -> dict[str, Any]:
    """Return the template of the game's rules as `sheet`, with all that it reads."""
    return {
        "sheet": select_template([f"rooms/rules/{rules.game}.html", "rooms/rules/general.html"]),
        "rules": rules,
        "options": {name.replace("-", "_"): value for name, value in rules.settings.items()},
        "house_rules": game_options.describe(rules.game, choices.unusual(rules), len(rules.sides)),
        "examples": examples(),
    }
