"""Running bots: one match, or a duel of many."""

from engine.arena.seats import Bot, BotFault, HouseBot, Player
from engine.arena.table import Played, play_match

__all__ = ["Bot", "BotFault", "HouseBot", "Played", "Player", "play_match"]
