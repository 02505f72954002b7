"""The house bots."""

from collections.abc import Mapping
from time import perf_counter

from engine.arena import HouseBot
from engine.bots.search.choice import best_move
from engine.bots.simple import at_random, heaviest
from engine.bots.tidy import tidy

HOUSE_BOTS: Mapping[str, HouseBot] = {
    bot.name: bot
    for bot in (
        # Reading the CPU clock is a system call, and takes longer than these two take to move.
        HouseBot("random", at_random, clock=perf_counter),
        HouseBot("heavy", heaviest, clock=perf_counter),
        HouseBot("tidy", tidy),
        HouseBot("search", best_move),
    )
}
