"""Sets each of a player's figures beside those of the others in the league."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Set
from statistics import fmean
from typing import NamedTuple

from analytics.results import Wins

LEAST_MATCHES = 5
_FEWEST_PEERS = 3


class Comparison(NamedTuple):
    """Holds the players' average, and the percentage of the others whom this player betters."""

    average: float
    percentile: int | None


def figures(rating: float, played: int, won: float, hands: Mapping[str, float]) -> dict[str, float]:
    """Return the figures that a player has. `hands` are the player's sums from `sum_hands`."""
    out, blocked = hands.get("won-out", 0), hands.get("won-blocked", 0)
    decided_blocks = blocked + hands.get("lost-blocked", 0)
    recorded = out + decided_blocks + hands.get("lost-out", 0) + hands.get("tied", 0)
    ratios = {
        "wins": (won, played),
        "scored": (hands.get("for", 0), hands.get("hands", 0)),
        "conceded": (hands.get("against", 0), hands.get("hands", 0)),
        "hands-won": (out + blocked, recorded),
        "went-out": (out, recorded),
        "blocks-won": (blocked, decided_blocks),
    }
    shares = {key: part / whole for key, (part, whole) in ratios.items() if whole}
    return {"rating": rating, **shares}


def compare(
    everyone: Mapping[int, Mapping[str, float]], played: Mapping[int, int], wins: Set[Wins]
) -> dict[int, dict[str, Comparison]]:
    """Compare each player's figures with those of the players who have `LEAST_MATCHES`.

    Only those get a percentile, in which an equal counts as half. Until there are a few of them,
    the average is everyone's. `wins` says which scores won the matches. If both kinds did, then
    neither more points nor fewer are better.
    """
    found: dict[int, dict[str, Comparison]] = {player: {} for player in everyone}
    for key in {key for own in everyone.values() for key in own}:
        values = {player: own[key] for player, own in everyone.items() if key in own}
        peers = {player: each for player, each in values.items() if played[player] >= LEAST_MATCHES}
        if len(peers) < _FEWEST_PEERS:
            peers = {}
        average, sign = round(fmean((peers or values).values()), 4), _direction(key, wins)
        merits = sorted(sign * value for value in peers.values())
        for player, value in values.items():
            percentile = _percentile(sign * value, merits) if sign and player in peers else None
            found[player][key] = Comparison(average, percentile)
    return found


def _direction(key: str, wins: Set[Wins]) -> int:
    """Return 1 if more is better, -1 if less is, and 0 if neither is."""
    if key not in ("scored", "conceded"):
        return 1
    if len(wins) != 1:
        return 0
    return int(next(iter(wins)).merit(1 if key == "scored" else -1))


def _percentile(merit: float, merits: list[float]) -> int:
    worse = bisect_left(merits, merit)
    equal = bisect_right(merits, merit) - worse - 1
    return int(100 * (worse + equal / 2) / (len(merits) - 1))
