"""Giving sanctions through the API, for tests."""

from tests.tournaments.club import names

PAIRS = [["Ada", "Bo"], ["Cy", "Di"], ["Ed", "Flo"], ["Gil", "Hal"]]
FEDERATION = {"preset": "federation", "game": "partners"}


def rotating(api, players=4, rounds=3):
    return api.start(names(players), format="rotating", rounds=rounds, **FEDERATION)


def table_of(api, pk, name):
    """The player's latest match, of the rounds that have begun."""
    begun = [each for each in api.matches(pk) if each["status"] != "waiting"]
    return [each for each in begun if any(name in side for side in each["sides"])][-1]


def win(api, match, name, scores=(234, 170), **rest):
    return api.put(match, scores=list(scores[:: 1 if name in match["sides"][0] else -1]), **rest)


def give(api, match, name, status=None, **sanction):
    body = {"name": name, "reason": "Signalling"} | sanction
    return api.send("POST", f"/matches/{match['id']}/sanctions", body, status)


def lift(api, sanction, query="", status=204):
    path = f"/api/v1/matches/{sanction['match_id']}/sanctions/{sanction['id']}?{query}"
    answer = api.client.delete(path)
    assert answer.status_code == status, answer.content


def cards(api, pk):
    return [each["card"] for each in api.get(f"/tournaments/{pk}/sanctions")["items"]]


def lines(api, pk, query=""):
    keys = ("won", "lost", "for", "effectiveness")
    return {row["name"]: tuple(row[key] for key in keys) for row in api.table(pk, query)}


def withdrawn(api, pk):
    entrants = api.get(f"/tournaments/{pk}/entrants")["items"]
    return [name for each in entrants if each["withdrawn"] for name in each["names"]]
