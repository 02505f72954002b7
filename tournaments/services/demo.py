"""The sample league: made-up club nights, and a bot tournament that is played as one watches."""

from datetime import timedelta
from random import Random

from django.db import transaction
from django.db.models.functions import Now
from django.utils import timezone

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import make_rules
from tournaments.models import Job, League, Match, Tournament, User
from tournaments.services import import_rows, ladders, rounds
from tournaments.services.entries import Entry
from tournaments.services.imports import store_rows
from tournaments.services.leagues import create_league
from tournaments.services.results import enter_result
from tournaments.services.roster import Who
from tournaments.services.tournaments import Plan, create_tournament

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
_NIGHTS = 10
_PAUSE_BETWEEN_BOT_MATCHES = timedelta(seconds=1)


@transaction.atomic
def ensure_demo(owner: User) -> League:
    if league := League.objects.filter(is_sample=True).first():
        return league
    league = create_league("Sample Domino Club", owner)
    League.objects.filter(pk=league.pk).update(is_sample=True)
    random = Random(6)
    rows = import_rows.from_records(_club_nights(random))
    store_rows(league, "Club nights", rows, source="sample data")
    _cup(league, random)
    _bot_tournament(league)
    ladders.open_ladder("partners")
    return league


def _club_nights(random: Random) -> str:
    rules, names, records = make_rules("partners", 4), list(_MEMBERS), []
    for night in range(1, _NIGHTS + 1):
        day = timezone.localdate() - timedelta(weeks=_NIGHTS + 1 - night)
        for _round in range(3):
            random.shuffle(names)
            for first in range(0, len(names), 4):
                table = names[first : first + 4]
                bots = [HOUSE_BOTS[_MEMBERS[random.choice(table[side::2])]] for side in (0, 1)]
                match = play_match(rules, bots, random.getrandbits(64)).match
                headers = {"Date": day.isoformat(), "Round": str(night), "Note": "Sample data"}
                records.append(write_record(Record(table, match, headers)))
    return "\n".join(records)


def _cup(league: League, random: Random) -> None:
    """Left with its last rounds to play, so that the owner has scores to enter."""
    entrants = [[Who(name)] for name in _MEMBERS]
    cup = create_tournament(league, Plan("Singles cup", "single-elimination", "block", entrants))
    rounds.next_round(cup)
    for number in (1, 2):
        for match in Match.objects.filter(tournament=cup, round=number, status="ready").detailed():
            bots = [HOUSE_BOTS[_MEMBERS[name]] for name in match.side_names]
            played = play_match(make_rules("block", 2), bots, random.getrandbits(64)).match
            enter_result(match, Entry(hands=[hand.points for hand in played.hands]), None)


def _bot_tournament(league: League) -> Tournament:
    bots, options = ["tidy", "heavy", "random"], {"matches_per_pair": 40}
    plan = Plan("House bots", "round-robin", "partners", bots=bots, options=options)
    tournament = create_tournament(league, plan)
    rounds.next_round(tournament)
    # Workers would otherwise finish before a browser had opened.
    for turn, match in enumerate(tournament.matches.order_by("pk")):
        job = Job.objects.filter(kind=Job.Kind.PLAY, target=match.pk)
        job.update(due_at=Now() + turn * _PAUSE_BETWEEN_BOT_MATCHES)
    return tournament
