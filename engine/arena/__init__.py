"""Running bots: one match, or a duel of many."""

from engine.arena.child import LaunchError
from engine.arena.limits import Limits
from engine.arena.program import ProgramBot
from engine.arena.seats import Bot, BotFault, HouseBot, Player
from engine.arena.table import Played, play_match

__all__ = [
    "Bot",
    "BotFault",
    "HouseBot",
    "LaunchError",
    "Limits",
    "Played",
    "Player",
    "ProgramBot",
    "play_match",
]
