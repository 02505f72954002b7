"""The house bots."""

from collections.abc import Mapping

from engine.arena import HouseBot
from engine.bots.search.choice import best_move
from engine.bots.simple import heaviest, tidy
from engine.view import View

HOUSE_BOTS: Mapping[str, HouseBot] = {
    bot.name: bot
    for bot in (
        HouseBot("random", View.pick, is_instant=True),
        HouseBot("heavy", heaviest, is_instant=True),
        HouseBot("tidy", tidy),
        HouseBot("search", best_move),
    )
}
