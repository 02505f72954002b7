"""A secretary who does things at random through the API, and notes each of them on paper."""

from datetime import date, timedelta
from itertools import count

from tests.tournaments.imports import doors
from tests.tournaments.teams import recount
from tests.tournaments.teams.recount import CARD, Fixture, Played, Season, Spell, Team, Tournament

PUBS = ["Lion", "Swan", "Bull", "Crown", "Oak", "Plough", "Anchor", "Bell"]
PLAN = {
    "game": "block",
    "card": CARD,
    "leg_points": 1,
    "walkover": recount.WALKOVER,
    "order": ["points", "difference"],
}


class NotNow(Exception):
    """The step has nothing to work on yet."""


class Secretary:
    def __init__(self, api, league, dice):
        self.api, self.league, self.dice = api.confirming, league, dice
        self.today, self.numbers, self.seasons = league.today, count(1), []
        starts = self.today - timedelta(days=21)
        teams = [self._new_team(name) for name in PUBS]
        for tier, own in enumerate((teams[:4], teams[4:]), 1):
            plan = {"name": f"Division {tier}", "division": tier, "matches_per_pair": 2, **PLAN}
            self.api.create(list(map(_entry, own)), season="First", starts=str(starts), **plan)
        self._start("First", teams, starts)

    def card(self):
        tournament, fixture = self._pick(lambda t, f: f.is_due)
        self._play(tournament, fixture, self._line_ups(fixture), self._put)

    def cup_tie(self):
        tournament, fixture = self._pick(lambda t, f: t.is_cup and f.is_due)
        self._play(tournament, fixture, self._line_ups(fixture), self._put)

    def captains_report(self):
        """One captain sends it, and a player of it is transferred before the other agrees."""
        tournament, fixture = self._pick(lambda t, f: f.is_due)
        home, away = (
            f"/captains/{self.code_of(tournament, team)}/fixtures/{fixture.id}"
            for team in fixture.teams
        )

        def send(_fixture, **result):
            (report,) = self.api.send("PUT", f"{home}/card", result)["cards"]
            if len(fixture.teams[0].squad()) > 2 and fixture.teams[0] in self.seasons[-1].teams:
                self.transfer(fixture.teams[0])
            self.api.send("POST", f"{away}/agreement", {"card": report["id"]})

        self._play(tournament, fixture, self._line_ups(fixture), send)

    def correction(self):
        """The players stay as they were, wherever they have gone since."""
        tournament, fixture = self._pick(lambda t, f: f.result and f.result.legs)
        line_ups = [leg.get("sides") for leg in fixture.result.legs]
        self._play(tournament, fixture, line_ups, self._put)

    def void(self):
        _tournament, fixture = self._pick(lambda t, f: not t.is_cup and f.result and f.result.legs)
        self._put(fixture, void=True)
        fixture.result = Played(None, fixture.result.day)

    def walkover(self):
        tournament, fixture = self._pick(lambda t, f: f.is_due)
        self._put(fixture, forfeit=[absent := self.dice.randrange(2)])
        fixture.result = recount.walkover(absent, self.today)
        tournament.move_on(self.today)

    def transfer(self, old=None):
        season = self.seasons[-1]
        old = old or self.dice.choice([team for team in season.teams if len(team.squad()) > 2])
        new = self.dice.choice([team for team in season.teams if team is not old])
        spell = self.dice.choice([each for each in old.spells if each.left == date.max])
        season.last_transfer = day = season.last_transfer + timedelta(self.dice.randint(1, 5))
        body = {"player": spell.player, "to": new.id, "date": str(day)}
        self.api.send("POST", f"{_path(season)}/transfers", body)
        spell.left = day
        new.spells.append(Spell(spell.player, day))

    def ringer(self):
        """A card is refused if it has a player who had left that team by the fixture's date."""

        def leavers(fixture):
            home, day = fixture.teams[0], fixture.date or self.today
            gone = [each.player for each in home.spells if each.left <= day]
            return [player for player in gone if player not in home.squad(day)]

        _tournament, fixture = self._pick(
            lambda t, f: f.is_due and not f.has_had_a_card and leavers(f)
        )
        line_ups = self._line_ups(fixture)
        line_ups[0][0] = [{"id": self._player_ids()[leavers(fixture)[0]]}]
        legs = [{"sides": sides, "scores": [1, 0]} for sides in line_ups]
        assert leavers(fixture)[0] in self._put(fixture, status=422, legs=legs)["detail"]

    def change_of_pub(self):
        season = self.seasons[-1]
        team = self.dice.choice(season.teams)
        team.venue = f"Hall {next(self.numbers)}"
        self.api.send("PATCH", f"{_path(season)}/teams/{team.id}", {"venue": team.venue})
        for _tournament, fixture in season.fixtures_of(team):
            if fixture.teams[0] is team and not fixture.result:
                fixture.venue = team.venue

    def change_of_name(self):
        season = self.seasons[-1]
        team = self.dice.choice(season.teams)
        team.name = f"Rovers {next(self.numbers)}"
        self.api.send("PATCH", f"{_path(season)}/teams/{team.id}", {"name": team.name})

    def rearrangement(self):
        _tournament, fixture = self._pick(lambda t, f: not t.is_cup and f.is_due)
        fixture.date = fixture.drawn_for + timedelta(self.dice.randint(1, 30))
        self.api.send("PATCH", f"/matches/{fixture.id}", {"date": str(fixture.date)})

    def postponement(self):
        _tournament, fixture = self._pick(lambda t, f: not t.is_cup and f.is_due)
        fixture.date = None
        self.api.send("PATCH", f"/matches/{fixture.id}", {"date": None})

    def drop_out(self):
        """At most one team leaves in a season."""
        open_to_it = [s for s in self.seasons if not any(t.withdrawn for t in s.tournaments)]
        divisions = {t: s for s in open_to_it for t in s.tournaments if not t.is_cup}
        division, fixture = self._pick(lambda t, f: t in divisions and f.is_due)
        team, cup = fixture.teams[0], divisions[division].tournaments[-1]
        self.api.send("POST", f"/tournaments/{division.id}/withdrawals", {"player_id": team.id})
        for each in (division,) if cup.fixtures[-1].result else (division, cup):
            each.withdrawn.add(team)
            each.move_on(self.today)

    def imported_score(self):
        division, fixture = self._pick(
            lambda t, f: not t.is_cup and f.is_due and f.date and f.date <= self.today
        )
        season = next(each for each in self.seasons if division in each.tournaments)
        won = self.dice.randint(0, len(CARD))
        fixture.result = Played([won, len(CARD) - won], fixture.date)
        row = [fixture.date, *(team.name for team in fixture.teams), *fixture.result.scores]
        text = f"date,home,away,home_score,away_score\n{','.join(map(str, row))}\n"
        name, to = f"week-{next(self.numbers)}.csv", {"season": season.name}
        doors.store(self.league, text, name, tournament=division.name, **to)

    def next_season(self):
        """The teams that stay keep their pubs and squads, and a new team takes a leaver's place."""
        (last,) = self.seasons
        starts = self.today + timedelta(days=60)
        body = {"name": "Second", "swap": 0, "starts": str(starts)}
        self.api.send("POST", "/leagues/club/seasons", body)
        teams = []
        for old, new in zip(last.tournaments, self._tournaments("Second"), strict=False):
            for team in old.teams:
                if team in old.withdrawn:
                    teams.append(self._new_team("Castle"))
                    body = {"entrants": [_entry(teams[-1])]}
                    self.api.send("POST", f"/tournaments/{new['id']}/entrants", body)
                else:
                    spells = list(map(Spell, team.squad()))
                    teams.append(Team(team.id, team.name, team.venue, team.club, spells))
        self._start("Second", teams, starts)

    def code_of(self, tournament, team):
        links = self.api.get(f"/tournaments/{tournament.id}/team-links")["items"]
        return next(each["code"] for each in links if each["player_id"] == team.id)

    def _start(self, name, teams, starts):
        """Add a cup and start everything. Only the draw is copied from the site."""
        ids = self._player_ids()
        for team in teams:
            team.id = team.id or ids[team.name]
        plan = {"format": "single-elimination", "starts": str(starts + timedelta(days=3)), **PLAN}
        self.api.create([{"id": team.id} for team in teams], season=name, **plan)
        seasons = self.api.get("/leagues/club/seasons")["items"]
        season = Season(next(s["id"] for s in seasons if s["name"] == name), name, teams, starts)
        by_id = {team.id: team for team in teams}
        for each in self._tournaments(name):
            self.api.next_round(each["id"])
            fixtures = []
            for match in self.api.matches(each["id"]):
                sides = [by_id[side[0]] if side else None for side in match["player_ids"]]
                day, venue = date.fromisoformat(match["date"]), sides[0].venue if sides[0] else ""
                fixtures.append(Fixture(match["id"], sides, day, day, venue))
            own = [team for team in teams if any(team in f.teams for f in fixtures)]
            is_cup = each["division"] is None
            season.tournaments.append(Tournament(each["id"], each["name"], own, fixtures, is_cup))
        self.seasons.append(season)

    def _tournaments(self, season):
        items = self.api.get("/leagues/club/tournaments")["items"]
        return [each for each in items if each["season"] == season]

    def _player_ids(self):
        items = self.api.get("/leagues/club/players?limit=1000")["items"]
        return {each["name"]: each["id"] for each in items}

    def _new_team(self, name):
        spells = [Spell(f"{name} {number}") for number in range(1, 5)]
        return Team(None, name, f"The {name}", self.dice.choice(["North", "South"]), spells)

    def _pick(self, suits):
        tournaments = [each for season in self.seasons for each in season.tournaments]
        if found := [(t, f) for t in tournaments for f in t.fixtures if suits(t, f)]:
            return self.dice.choice(found)
        raise NotNow

    def _line_ups(self, fixture):
        squads = [team.squad(fixture.date or self.today) for team in fixture.teams]
        return [[self.dice.sample(squad, size) for squad in squads] for size in CARD]

    def _play(self, tournament, fixture, line_ups, enter):
        legs, scores = [], [0, 0]
        for sides in line_ups:
            winner = self.dice.randrange(2)
            scores[winner] += 1
            if sides is None or self.dice.random() < 0.1:
                legs.append({"forfeit": [1 - winner]})
            else:
                pair = self.dice.choice([[1, 0], [100, self.dice.randrange(100)]])
                legs.append({"sides": sides, "scores": pair[::-1] if winner else pair})
        decider = self.dice.randrange(2) if tournament.is_cup and scores[0] == scores[1] else None
        enter(fixture, legs=legs, winner=decider)
        day = fixture.result.day if fixture.result else min(fixture.date or self.today, self.today)
        fixture.result, fixture.has_had_a_card = Played(scores, day, legs, decider=decider), True
        tournament.move_on(self.today)

    def _put(self, fixture, status=None, **result):
        match = self.api.get(f"/matches/{fixture.id}")
        if fixture.result:
            result |= {"revision": match["revision"], "reason": "Misread"}
        return self.api.put(match, status, **result)


def _entry(team):
    return {"name": team.name, "club": team.club, "venue": team.venue, "players": team.squad()}


def _path(season):
    return f"/leagues/club/seasons/{season.id}"
