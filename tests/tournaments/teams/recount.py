"""A season on paper, and what its tables and pages should say. It uses none of the product."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import date

CARD = [1, 1, 2, 2]
WALKOVER = (3, 1)


@dataclass
class Spell:
    player: str
    joined: date = date.min
    left: date = date.max


@dataclass(eq=False)
class Team:
    id: int
    name: str
    venue: str
    club: str
    spells: list

    def squad(self, day=None):
        """Those who may play on that day or, without one, those who have not left."""
        if day is None:
            return [each.player for each in self.spells if each.left == date.max]
        return [each.player for each in self.spells if each.joined <= day < each.left]


@dataclass
class Played:
    """A result. A void one has no scores, and a walkover names the side that was `absent`."""

    scores: list | None
    day: date
    legs: list = field(default_factory=list)
    absent: int | None = None
    decider: int | None = None

    @property
    def took_place(self):
        return self.scores is not None and self.absent is None

    @property
    def winner(self):
        if self.scores and self.scores[0] != self.scores[1]:
            return self.scores.index(max(self.scores))
        return self.decider


def walkover(absent, day):
    return Played(list(WALKOVER[::-1] if absent == 0 else WALKOVER), day, absent=absent)


@dataclass(eq=False)
class Fixture:
    id: int
    teams: list  # In a cup, a side is None until a team has reached it.
    drawn_for: date
    date: date | None
    venue: str = ""
    result: Played | None = None
    has_had_a_card: bool = False

    @property
    def is_due(self):
        return all(self.teams) and not self.result

    @property
    def day(self):
        """A void fixture or a walkover stays on its due date, if it has one."""
        if self.result and (self.result.took_place or not self.date):
            return self.result.day
        return self.date

    @property
    def winner(self):
        side = self.result.winner if self.result else None
        return None if side is None else self.teams[side]


@dataclass(eq=False)
class Tournament:
    id: int
    name: str
    teams: list
    fixtures: list
    is_cup: bool = False
    withdrawn: set = field(default_factory=set)

    def move_on(self, today):
        """Seat the cup's winners, and give walkovers against the teams that have withdrawn."""
        first_round = len(self.teams) // 2
        for at, fixture in enumerate(self.fixtures):
            if self.is_cup and at >= first_round:
                feeds = self.fixtures[2 * (at - first_round) :][:2]
                if (teams := [each.winner for each in feeds]) != fixture.teams:
                    fixture.teams, fixture.result = teams, None
                    fixture.venue = teams[0].venue if teams[0] else ""
            for side, team in enumerate(fixture.teams):
                if fixture.is_due and team in self.withdrawn:
                    fixture.result = walkover(side, today)

    def is_off(self, fixture):
        if fixture.result:
            return not fixture.result.took_place
        return fixture.date is None or bool(self.withdrawn & set(fixture.teams))

    def table(self):
        """Two points for a win, one for a draw, and one a leg for a team that turned up."""
        rows = {team.name: Counter() for team in self.teams}
        for fixture in self.fixtures:
            for side, team in enumerate(fixture.teams):
                if fixture.result and (scores := fixture.result.scores):
                    _add(rows[team.name], scores[side], scores[1 - side])
                    rows[team.name]["points"] += (
                        0 if fixture.result.absent == side else scores[side]
                    )
        return rows

    def appearances(self):
        """Each player of each leg, with their team, their score and their opponents' score."""
        for fixture in self.fixtures:
            for leg in fixture.result.legs if fixture.result else ():
                for side, players in enumerate(leg.get("sides", ())):
                    for player in players:
                        scores = leg["scores"][side], leg["scores"][1 - side]
                        yield player, fixture.teams[side], scores

    def averages(self, only=None):
        teams = [only] if only else self.teams
        rows = defaultdict(Counter, {who: Counter() for team in teams for who in team.squad()})
        for player, team, scores in self.appearances():
            if team in teams:
                _add(rows[player], *scores)
        return dict(rows)

    def teams_of(self, player):
        played_for = {team.name for who, team, _scores in self.appearances() if who == player}
        return played_for or {team.name for team in self.teams if player in team.squad()}

    def clubs(self):
        rows = {team.club: Counter() for team in self.teams}
        for _player, team, scores in self.appearances():
            _add(rows[team.club], *scores)
        return rows


@dataclass(eq=False)
class Season:
    id: int
    name: str
    teams: list
    last_transfer: date
    tournaments: list = field(default_factory=list)

    def fixtures_of(self, team):
        return [(t, each) for t in self.tournaments for each in t.fixtures if team in each.teams]


def ranks(rows, *keys):
    """Each row's rank is one more than the number of rows that are better."""
    merits = {name: [row[key] for key in keys] for name, row in rows.items()}
    return {name: 1 + sum(other > own for other in merits.values()) for name, own in merits.items()}


def _add(row, ours, theirs):
    outcome = "won" if ours > theirs else "lost" if ours < theirs else "drawn"
    row.update({"played": 1, outcome: 1, "for": ours, "against": theirs})
    row.update({"difference": ours - theirs, "points": {"won": 2, "drawn": 1, "lost": 0}[outcome]})
