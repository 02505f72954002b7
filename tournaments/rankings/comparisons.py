"""A rated player's figures, and how they compare with the rest of the ranking."""

from collections.abc import Iterable, Sequence

from analytics.summaries import peers
from tournaments.models import Rating
from tournaments.standings.stored_results import StoredResult


def figures_of(rating: Rating) -> dict[str, float]:
    profile = rating.profile
    return peers.figures(rating.rating, rating.played, profile["won"], profile["hands"])


def add_to_profiles(ratings: Sequence[Rating], played: Iterable[StoredResult]) -> None:
    """Compare all the ratings of one ranking, whose results are `played`."""
    found = peers.compare(
        {each.player_id: figures_of(each) for each in ratings},
        {each.player_id: each.played for each in ratings},
        {each.result.wins for each in played},
    )
    for rating in ratings:
        rating.profile["peers"] = found[rating.player_id]


def stored(rating: Rating) -> dict[str, peers.Comparison]:
    """Return the comparisons by figure. A rating from before an upgrade has none until a refit."""
    found = rating.profile.get("peers", {})
    return {key: peers.Comparison._make(each) for key, each in found.items()}
