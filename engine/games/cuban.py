"""Cuban: partners with the double-nine set, of which fifteen tiles are not dealt."""

from analytics.translation import _
from engine.games import partners

GAME = partners.GAME.vary(
    name="cuban",
    title=lambda: _("Cuban"),
    menu_order=11,
    options=partners.options_with(
        {
            "target": 150,
            "set": 9,
            "hand-size": 10,
            "lead": "winner",
            "first-lead": "any",
            "count": "opponents",
            "block-winner": "player",
        }
    ),
    kernel_options=partners.GAME.kernel_options,
    kernel_rules=partners.GAME.kernel_rules,
)
