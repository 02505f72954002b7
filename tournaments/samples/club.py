"""The sample league: made-up club nights, and a bot tournament that is played as one watches."""

from datetime import datetime, time, timedelta
from random import Random

from django.db import transaction
from django.db.models.functions import Now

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
from tournaments.models import Job, League, Match, User
from tournaments.results.entering import enter_result
from tournaments.results.entries import Entry
from tournaments.samples.looks import dress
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
_DESCRIPTION = "A made-up club of twelve birds, who play partners once a week. Visitors welcome."
_SEASONS, _NIGHTS = 2, 12
_PAUSE_BETWEEN_BOT_MATCHES = timedelta(seconds=1)


@transaction.atomic
def ensure_demo(owner: User) -> League:
    if league := League.objects.filter(is_sample=True).first():
        return league
    league = create_league("Sample Domino Club", owner)
    dress(league, _DESCRIPTION, "club@example.org", tile=(6, 6))
    random = Random(6)
    for number in range(1, _SEASONS + 1):
        _season(league, number, random)
        _finished_cup(league, number, random)
    _unfinished(league, "Singles cup", "single-elimination", "block", random)
    _unfinished(league, "Partners trophy", "rotating", "partners", random)
    _coming_night(league)
    _bot_tournament(league)
    ladders.open_ladder("partners")
    add_team_league(owner)
    return league


def _season(league: League, number: int, random: Random) -> None:
    """Import a season of weekly partners nights, each with a few games of Draw on the side."""
    names, nights, draw = list(_MEMBERS), [], []
    for night in range(1, _NIGHTS + 1):
        week = (number - 1) * _NIGHTS + night
        day = league.today - timedelta(weeks=_SEASONS * _NIGHTS + 1 - week)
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
        bots.append(HOUSE_BOTS["tidy" if set(side) == _KINDRED else _MEMBERS[name]])
    rules = make_rules(game, len(table))
    if _LEARNER not in table:
        return play_match(rules, bots, random.getrandbits(64)).match
    # Luck hides a change of bot for years, so the learner gets the worse of two matches in the
    # first season, and the better in the second.
    own = table.index(_LEARNER) % 2
    both = [play_match(rules, bots, random.getrandbits(64)).match for _ in range(2)]
    both.sort(key=lambda match: match.scores[own] - match.scores[1 - own])
    return both[week > _NIGHTS]


def _enter(match: Match, week: int, random: Random, played_at: datetime | None = None) -> None:
    table = [seat.player.name for seats in zip(*match.sides, strict=True) for seat in seats]
    hands = [hand.points for hand in _play(match.game, table, week, random).hands]
    enter_result(match, Entry(hands=hands, played_at=played_at), None)


def _everyone() -> list[list[PlayerRef]]:
    return [[PlayerRef(name)] for name in _MEMBERS]


def _finished_cup(league: League, number: int, random: Random) -> None:
    """Play a knockout on the season's last night, so that the roll of honour has champions."""
    name, season, week = f"Knockout night {number}", f"Season {number}", number * _NIGHTS
    plan = Plan(name, "single-elimination", "block", _everyone(), season=season, seed=number)
    cup = create_tournament(league, plan)
    rounds.next_round(cup)
    day = league.today - timedelta(weeks=_SEASONS * _NIGHTS + 1 - week)
    played_at = datetime.combine(day, time(20), league.zone)
    while ready := list(cup.matches.filter(status=Match.Status.READY).order_by("pk").detailed()):
        for match in ready:
            _enter(match, week, random, played_at)


def _coming_night(league: League) -> None:
    season, day = f"Season {_SEASONS}", league.today + timedelta(weeks=1)
    plan = Plan("Open night", "rotating", "partners", _everyone(), season=season, held_on=day)
    create_tournament(league, plan)


def _unfinished(league: League, name: str, format: str, game: str, random: Random) -> None:
    """Make a tournament with its last rounds still to play, so that there are scores to enter."""
    entrants, season = _everyone(), f"Season {_SEASONS}"
    plan = Plan(name, format, game, entrants, season=season, seed=random.getrandbits(64))
    tournament = create_tournament(league, plan)
    for number in (1, 2, 3):
        if not rounds.being_played(tournament).exists():
            rounds.next_round(tournament)
        for match in rounds.being_played(tournament).filter(round=number, round__lt=3).detailed():
            _enter(match, _SEASONS * _NIGHTS, random)


def _bot_tournament(league: League) -> None:
    bots, options = ["tidy", "heavy", "random"], {"matches_per_pair": 40}
    plan = Plan("House bots", "round-robin", "partners", bots=bots, options=options)
    tournament = create_tournament(league, plan)
    rounds.next_round(tournament)
    # Workers would otherwise finish before a browser had opened.
    for turn, match in enumerate(tournament.matches.order_by("pk")):
        job = Job.objects.filter(kind=Job.Kind.PLAY, target=match.pk)
        job.update(due_at=Now() + turn * _PAUSE_BETWEEN_BOT_MATCHES)
