"""Partners: Block for two teams, as leagues play it."""

from engine.game import RuleOption
from engine.games import _common as common
from engine.games import block
from engine.translation import _

GAME = block.GAME.vary(
    name="partners",
    title=lambda: _("Partners"),
    menu_order=2,
    players=range(4, 5),
    always_teams=True,
    options={
        "target": RuleOption(common.TARGETS, 200),
        "set": RuleOption(common.SETS, 6),
        "hand-size": RuleOption(common.HAND_SIZES, 7),
        "lead": RuleOption(common.LEADS, "rotate"),
        "count": RuleOption(block.COUNTS, "all"),
        "spinner": block.GAME.options["spinner"],
    },
    kernel_options=block.GAME.kernel_options,
)
