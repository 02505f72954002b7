from tournaments.models.accounts import Attempt, Token, User
from tournaments.models.bots import Bot, BotLog, BotVersion, Bundle, Trial
from tournaments.models.federations import Affiliation, SettledLicence, Weight
from tournaments.models.forms import KeptFile, SentForm, SentRequest
from tournaments.models.hall import Clock, TableCode
from tournaments.models.highlights import Highlights, Honour
from tournaments.models.jobs import Job, Worker
from tournaments.models.leagues import (
    Claim,
    Invitation,
    League,
    Logo,
    Membership,
    Player,
    Role,
    Season,
    Spelling,
)
from tournaments.models.matches import Match, Result, Seat
from tournaments.models.ratings import Forecast, Ranking, Rating, StoredTable
from tournaments.models.reviews import Loss, Review
from tournaments.models.rooms import Heartbeat, Room, RoomSeat
from tournaments.models.sanctions import Sanction
from tournaments.models.substitutes import RotatingMember, RotatingTeam, Substitution
from tournaments.models.teams import EarlierLink, Registration, Team, TeamDifference
from tournaments.models.tournaments import Entrant, Penalty, Tournament
from tournaments.models.uploads import Source, Upload
