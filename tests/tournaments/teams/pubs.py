"""Sample teams, and their cards as the API takes them."""

SOLIHULL = [1, 1, 1, 1, 1, 1, 2, 2, 2]


def team(name, venue=None):
    """A team whose six players are `Lion 1` to `Lion 6`."""
    return {"name": name, "venue": venue or name, "players": [f"{name} {n}" for n in range(1, 7)]}


def fixture(api, pk, *names):
    """The first fixture to be played between those teams, wherever it is."""
    wanted = sorted([name] for name in names)
    return next(each for each in api.matches(pk, "ready") if sorted(each["sides"]) == wanted)


def legs(match, card, scores):
    """A card for the match. `scores` gives each team's score in every leg, by its name."""
    teams = [name for (name,) in match["sides"]]
    return [
        {
            "sides": [[f"{name} {(at + n) % 6 + 1}" for n in range(size)] for name in teams],
            "scores": [scores[name][at] for name in teams],
        }
        for at, size in enumerate(card)
    ]


def play(api, pk, card, winner, won, loser):
    """Enter a card in which `winner` takes the first legs, 61–40, and `loser` the rest."""
    match, lost = fixture(api, pk, winner, loser), len(card) - won
    scores = {winner: [61] * won + [40] * lost, loser: [40] * won + [61] * lost}
    return api.put(match, legs=legs(match, card, scores))


def walk_over(api, pk, winner, absent):
    match = fixture(api, pk, winner, absent)
    return api.put(match, forfeit=[match["sides"].index([absent])])
