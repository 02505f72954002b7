"""Draw: Block with a boneyard."""

from engine.game import RuleOption
from engine.games import _common as common
from engine.games import block
from engine.translation import _

GAME = block.GAME.vary(
    name="draw",
    title=lambda: _("Draw"),
    menu_order=3,
    options={
        **block.GAME.options,
        "hand-size": RuleOption(common.HAND_SIZES, lambda players, _: 6 if players == 4 else 7),
        "reserve": RuleOption(common.RESERVES, 2),
        "at-reserve": RuleOption(("play-on", "stop"), "play-on"),
        "voluntary-draw": RuleOption(common.NO_YES, "yes"),
    },
    drawing=True,
    kernel_rules=block.kernel_rules,
    kernel_options={
        **block.GAME.kernel_options,
        "reserve": common.RESERVES,
        "at-reserve": ("play-on", "stop"),
        "voluntary-draw": common.NO_YES,
    },
)
