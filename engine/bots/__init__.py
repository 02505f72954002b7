"""The house bots."""

from collections.abc import Mapping

from engine.arena import HouseBot
from engine.bots.simple import at_random, heaviest
from engine.bots.tidy import tidy

HOUSE_BOTS: Mapping[str, HouseBot] = {
    bot.name: bot
    for bot in (HouseBot("random", at_random), HouseBot("heavy", heaviest), HouseBot("tidy", tidy))
}
