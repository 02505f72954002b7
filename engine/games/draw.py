"""Draw: Block with a boneyard."""

from analytics.translation import _
from engine.game import OptionWords, RuleOption
from engine.games import _common as common
from engine.games import block

GAME = block.GAME.vary(
    name="draw",
    title=lambda: _("Draw"),
    menu_order=3,
    options={
        **block.GAME.options,
        "hand-size": RuleOption(common.HAND_SIZES, lambda players, _: 6 if players == 4 else 7),
        "reserve": RuleOption(
            common.RESERVES, 2, words=lambda: OptionWords(_("Tiles that are never drawn"))
        ),
        "at-reserve": RuleOption(
            ("play-on", "stop"),
            "play-on",
            words=lambda: OptionWords(
                _("When no tile is left to draw"),
                {"play-on": _("Play goes on"), "stop": _("The hand ends")},
            ),
        ),
        "voluntary-draw": RuleOption(
            common.NO_YES, "yes", words=lambda: OptionWords(_("A player who can play may draw"))
        ),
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
