"""Cuban: partners with the double-nine set, of which fifteen tiles are not dealt."""

from engine.games import partners
from engine.translation import _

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
)
