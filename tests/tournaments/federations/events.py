"""Playing in the clubs of the federation `club`, and reading its rankings."""

from tests.tournaments.club import refit

LICENCES = {"Ana": "L-1", "Ben": "L-2", "Cleo": "L-3", "Dev": "L-4", "Eva": "L-5"}


def licensed(name):
    if isinstance(name, list):
        return list(map(licensed, name))
    return {"name": name, "number": LICENCES.get(name)} if isinstance(name, str) else name


def start(api, slug, entrants, **plan):
    plan = {"name": f"Cup of {slug}", "format": "round-robin", "game": "block"} | plan
    body = plan | {"entrants": licensed(entrants)}
    pk = api.send("POST", f"/leagues/{slug}/tournaments", body)["id"]
    api.next_round(pk)
    return pk


def play(api, slug, entrants, **plan):
    """Play a whole tournament, in which the name that sorts first always wins."""
    pk = start(api, slug, entrants, **plan)
    api.play_out(pk)
    return pk


def reverse_result(api, pk):
    """Correct a tournament's first match, so that the other side won it."""
    match = api.matches(pk)[0]
    scores = [50 if side == min(match["sides"]) else 100 for side in match["sides"]]
    api.put(match, scores=scores, revision=match["revision"], reason="Misread")


def weigh(api, pk, weight, status=None, **more):
    return api.send("PUT", f"/leagues/club/weights/{pk}", {"weight": weight, **more}, status)


def rated(api, query=""):
    """Each name with its number of matches, the highest rating first."""
    refit()
    return [(e["name"], e["played"]) for e in api.get(f"/leagues/club/ratings?{query}")["items"]]


def ranking(api, query=""):
    refit()
    rows = api.get(f"/leagues/club/standings?{query}")["items"]
    return [(row["rank"], row["name"], row["points"]) for row in rows]


def unsettled(api, query=""):
    refit()
    return api.get(f"/leagues/club/licences?{query}")["items"]
