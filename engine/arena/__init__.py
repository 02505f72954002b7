"""Running bots: one match, or a duel of many."""

from engine.arena.child import LaunchError
from engine.arena.limits import Limits
from engine.arena.program import ProgramBot
from engine.arena.seats import ArenaBot, BotFault, HouseBot, SeatedBot
from engine.arena.table import PlayedMatch, play_match
