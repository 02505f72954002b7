from tournaments.models.accounts import Token, User
from tournaments.models.bots import Bot, BotVersion
from tournaments.models.jobs import Job
from tournaments.models.leagues import League, Membership, Player, Role
from tournaments.models.matches import Match, Result, Seat
from tournaments.models.tournaments import Entrant, Tournament

__all__ = [
    "Bot",
    "BotVersion",
    "Entrant",
    "Job",
    "League",
    "Match",
    "Membership",
    "Player",
    "Result",
    "Role",
    "Seat",
    "Token",
    "Tournament",
    "User",
]
