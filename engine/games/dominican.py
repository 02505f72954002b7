"""Dominican: partners in which passes score, and a block is between the blocker and the next."""

from analytics.translation import _
from engine.games import partners

GAME = partners.GAME.vary(
    name="dominican",
    title=lambda: _("Dominican"),
    menu_order=9,
    options=partners.options_with(
        {
            "lead": "winner",
            "block-winner": "blocker",
            "capicua": 25,
            "round-pass": 25,
            "opening-pass": 25,
        }
    ),
    kernel_rules=partners.GAME.kernel_rules,
)
