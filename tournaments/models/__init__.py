from tournaments.models.accounts import Token, User
from tournaments.models.bots import Bot, BotLog, BotVersion, Bundle, Trial
from tournaments.models.jobs import Job, Worker
from tournaments.models.leagues import League, Membership, Player, Role
from tournaments.models.matches import Match, Result, Seat
from tournaments.models.ratings import Ranking, Rating
from tournaments.models.tournaments import Entrant, Tournament

__all__ = [
    "Bot",
    "BotLog",
    "BotVersion",
    "Bundle",
    "Entrant",
    "Job",
    "League",
    "Match",
    "Membership",
    "Player",
    "Ranking",
    "Rating",
    "Result",
    "Role",
    "Seat",
    "Token",
    "Tournament",
    "Trial",
    "User",
    "Worker",
]
