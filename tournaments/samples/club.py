"""The sample league: made-up club nights, and a bot tournament that is played as one watches."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from analytics.files.export import ExportEvent
from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.match import RefereedMatch
from engine.records import Record
from engine.rules import make_rules
from tournaments.bots import ladders
from tournaments.events import rounds
from tournaments.events.planning import Plan, create_tournament
from tournaments.imports import batches, importing
from tournaments.leagues.manage import create_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Job, League, User
from tournaments.results.entering import enter_result
from tournaments.results.entries import Entry
from tournaments.samples.team_league import add_team_league

# Birds, so that nobody takes them for people. Each plays like the house bot beside it.
_MEMBERS = {
    "Kestrel": "tidy",
    "Heron": "tidy",
    "Tocororo": "tidy",
    "Wren": "heavy",
    "Plover": "heavy",
    "Zunzún": "heavy",
    "Magpie": "heavy",
    "Ibis": "heavy",
    "Sinsonte": "random",
    "Puffin": "random",
    "Dunlin": "random",
    "Cotorra": "random",
}
# So that the dashboards have something to find: one who improves, and two who suit each other.
_LEARNER = "Puffin"
_KINDRED = {"Dunlin", "Cotorra"}
_SEASONS, _NIGHTS = 2, 12
_PAUSE_BETWEEN_BOT_MATCHES = timedelta(seconds=1)


@transaction.atomic
def ensure_demo(owner: User) -> League:
    if league := League.objects.filter(is_sample=True).first():
        return league
    league = create_league("Sample Domino Club", owner)
    League.objects.filter(pk=league.pk).update(is_sample=True)
    random = Random(6)
    for number in range(1, _SEASONS + 1):
        _season(league, number, random)
    _unfinished(league, "Singles cup", "single-elimination", "block", random)
    _unfinished(league, "Partners trophy", "rotating", "partners", random)
    _bot_tournament(league)
    ladders.open_ladder("partners")
    add_team_league(owner)
    return league


def _season(league: League, number: int, random: Random) -> None:
    """Import a season of weekly partners nights, each with a few games of Draw on the side."""
    names, nights, draw = list(_MEMBERS), [], []
    for night in range(1, _NIGHTS + 1):
        week = (number - 1) * _NIGHTS + night
        day = timezone.localdate() - timedelta(weeks=_SEASONS * _NIGHTS + 1 - week)
        headers = {"Date": day.isoformat(), "Round": str(night), "Note": "Sample data"}
        for _round in range(3):
            random.shuffle(names)
            for table in (names[first : first + 4] for first in range(0, len(names), 4)):
                nights.append(Record(table, _play("partners", table, week, random), headers))
        for table in (names[:2], names[2:4]):
            draw.append(Record(table, _play("draw", table, week, random), headers))
    for name, records in (("Club nights", nights), ("Draw ladder", draw)):
        rows = [batches.from_record(record) for record in records]
        part = batches.TournamentRows(
            ExportEvent(f"{name} {number}", f"Season {number}"), rows=rows
        )
        importing.store(league, batches.Batch("sample data", [part]))


def _play(game: str, table: list[str], week: int, random: Random) -> RefereedMatch:
    """Play a match in which each side plays like one of its members, taken by lot."""
    bots = []
    for side in (table[::2], table[1::2]):
        name = random.choice(side)
        is_inspired = set(side) == _KINDRED or (name == _LEARNER and week > _NIGHTS - 3)
        bots.append(HOUSE_BOTS["tidy" if is_inspired else _MEMBERS[name]])
    return play_match(make_rules(game, len(table)), bots, random.getrandbits(64)).match


def _unfinished(league: League, name: str, format: str, game: str, random: Random) -> None:
    """Make a tournament with its last rounds still to play, so that there are scores to enter."""
    entrants, season = [[PlayerRef(name)] for name in _MEMBERS], f"Season {_SEASONS}"
    plan = Plan(name, format, game, entrants, season=season, seed=random.getrandbits(64))
    tournament = create_tournament(league, plan)
    for number in (1, 2, 3):
        if not rounds.being_played(tournament).exists():
            rounds.next_round(tournament)
        for match in rounds.being_played(tournament).filter(round=number, round__lt=3).detailed():
            table = [seat.player.name for seats in zip(*match.sides, strict=True) for seat in seats]
            played = _play(game, table, _SEASONS * _NIGHTS, random)
            enter_result(match, Entry(hands=[hand.points for hand in played.hands]), None)


def _bot_tournament(league: League) -> None:
    bots, options = ["tidy", "heavy", "random"], {"matches_per_pair": 40}
    plan = Plan("House bots", "round-robin", "partners", bots=bots, options=options)
    tournament = create_tournament(league, plan)
    rounds.next_round(tournament)
    # Workers would otherwise finish before a browser had opened.
    for turn, match in enumerate(tournament.matches.order_by("pk")):
        job = Job.objects.filter(kind=Job.Kind.PLAY, target=match.pk)
        job.update(due_at=Now() + turn * _PAUSE_BETWEEN_BOT_MATCHES)
