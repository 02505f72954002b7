"""Puerto Rican: partners to 500, with prizes for the first hands and for the last tile."""

from analytics.translation import _
from engine.games import partners

GAME = partners.GAME.vary(
    name="puerto-rican",
    title=lambda: _("Puerto Rican"),
    menu_order=10,
    options=partners.options_with(
        {"target": 500, "lead": "winner", "capicua": 100, "chuchazo": 100, "premios": "yes"}
    ),
    kernel_rules=partners.GAME.kernel_rules,
)
