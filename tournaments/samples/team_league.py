"""The sample team league: two divisions of made-up pubs, half way through their season."""

from datetime import timedelta
from random import Random

from tournaments.events import rounds
from tournaments.events.planning import Plan
from tournaments.leagues.manage import create_league
from tournaments.leagues.roster import PlayerRef, TeamRef
from tournaments.models import Entrant, Match, User
from tournaments.results.entering import enter_result
from tournaments.results.entries import Entry
from tournaments.results.legs import LegEntry
from tournaments.samples.looks import dress
from tournaments.teams.new_divisions import NewDivision, create_divisions
from tournaments.teams.presets import PRESETS

# Trees, fish and the like, so that nobody takes them for people.
_DIVISIONS = [
    {
        "Double Six A": "Alder Birch Cedar Elm Larch Maple",
        "Boneyard Arms A": "Bream Carp Perch Pike Roach Tench",
        "The Spinner": "Agate Basalt Flint Gneiss Quartz Slate",
        "Last Tile": "Barley Maize Millet Oats Rye Spelt",
    },
    {
        "Double Six B": "Badger Ferret Marten Otter Stoat Weasel",
        "Boneyard Arms B": "Chervil Chive Dill Fennel Sorrel Thyme",
        "The Blank": "Damson Greengage Medlar Quince Rhubarb Sloe",
        "Pip and Whistle": "Beetle Cricket Earwig Hornet Mayfly Moth",
    },
]
_DESCRIPTION = "Eight made-up pub teams in two divisions, who play each other home and away."
_ROUNDS_PLAYED = 3
_AT_HOME = 2.5  # Playing at home is worth as much as this many places in a squad.
_PRESET = PRESETS["solihull"]


def add_team_league(owner: User) -> None:
    league = create_league("Sample Pub League", owner)
    dress(league, _DESCRIPTION, "secretary@example.org", tile=(5, 3))
    plan = Plan(
        *("", "round-robin", _PRESET.game),
        options={"matches_per_pair": 2},
        scoring={"points": _PRESET.points},
        season="Sample season",
        seed=6,
        card=_PRESET.card,
        starts=league.today - timedelta(weeks=_ROUNDS_PLAYED, days=-3),
    )
    teams = [NewDivision([_team(*each) for each in division.items()]) for division in _DIVISIONS]
    random = Random(6)
    for division in create_divisions(league, plan, teams).tournaments.order_by("pk"):
        rounds.next_round(division)
        for match in rounds.being_played(division).filter(round__lte=_ROUNDS_PLAYED).detailed():
            enter_result(match, Entry(legs=sample_legs(match, random)), None)


def _team(name: str, squad: str) -> TeamRef:
    venue = name.removesuffix(" A").removesuffix(" B")
    return TeamRef(name, venue=venue, players=tuple(map(PlayerRef, squad.split())))


def sample_legs(match: Match, random: Random) -> list[LegEntry]:
    """Let everyone play a single and a pair. The earlier in their squad, the better they are."""
    teams = [Entrant.objects.get(seats=side[0]) for side in match.sides]
    squads = [[PlayerRef(id=each.pk) for each in team.squad] for team in teams]
    home, away = ([*random.sample(range(6), 6), *random.sample(range(6), 6)] for _ in teams)
    legs = []
    for leg in _PRESET.card.legs:
        places = [[order.pop() for _ in range(leg.players)] for order in (home, away)]
        home_wins = random.gauss(sum(places[1]) - sum(places[0]) + _AT_HOME, 4) > 0
        sides = [[squad[at] for at in own] for squad, own in zip(squads, places, strict=True)]
        loser = random.randrange(30, 61)
        legs.append(LegEntry(sides, [61, loser] if home_wins else [loser, 61]))
    return legs
