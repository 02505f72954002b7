"""A sample season of two divisions and a cup, whose cards have one singles leg."""

from tests.tournaments.teams.pubs import team
from tournaments.models import Player, Season


def id_of(name):
    return Player.objects.get(name=name).pk


class OneSeason:
    """Lion meets Swan on 5 and 12 January, and Oak meets Ash. The cup begins on 4 February."""

    def __init__(self, api):
        self.api = api
        plan = {"season": "2026", "card": [1], "starts": "2026-01-05", "matches_per_pair": 2}
        self.first = api.start([team("Lion"), team("Swan")], name="First", division=1, **plan)
        self.second = api.start([team("Oak"), team("Ash")], name="Second", division=2, **plan)
        plan = {"season": "2026", "card": [1], "starts": "2026-02-04"}
        self.cup = api.start(["Lion", "Swan", "Ash", "Oak"], format="single-elimination", **plan)
        self.path = f"/leagues/club/seasons/{Season.objects.get().pk}"

    def transfer(self, player, to, date, status=None, **more):
        body = {"player": player, "to": to and id_of(to), "date": date}
        return self.api.send("POST", f"{self.path}/transfers", body | more, status)

    def change(self, team, status=None, **change):
        return self.api.send("PATCH", f"{self.path}/teams/{id_of(team)}", change, status)

    def teams(self):
        return {each["name"]: each for each in self.api.get(f"{self.path}/teams")["items"]}

    def stays(self, player):
        return {
            (name, each["joined"], each["left"])
            for name, team in self.teams().items()
            for each in team["squad"]
            if each["name"] == player
        }

    def cup_tie(self, name):
        return next(each for each in self.api.matches(self.cup, "ready") if [name] in each["sides"])

    def card(self, match, **fielded):
        """The first team that is named wins. A team that is not named fields its sixth player."""
        teams = [name for (name,) in match["sides"]]
        sides = [[fielded.get(name, f"{name} 6")] for name in teams]
        winner = next(iter(fielded))
        return {"legs": [{"sides": sides, "scores": [61 * (name == winner) for name in teams]}]}

    def play(self, match, status=None, **fielded):
        revision = self.api.again(match)["revision"]
        correction = {"revision": revision, "reason": "A slip"} if revision else {}
        return self.api.put(match, status, **self.card(match, **fielded), **correction)

    def code(self, name, tournament=None):
        links = self.api.get(f"/tournaments/{tournament or self.first}/team-links")["items"]
        return next(each["code"] for each in links if each["team"] == name)

    def make_next(self):
        body = {"name": "2027", "swap": 0}
        made = self.api.confirming.send("POST", "/leagues/club/seasons", body)
        return Season.objects.get(pk=made["id"])
