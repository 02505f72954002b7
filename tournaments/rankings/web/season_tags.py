"""A ranking of one season tells namesakes apart by the teams that they had then."""

from collections.abc import Iterable

from tournaments.cache import cached
from tournaments.leagues.past_names import PastNames
from tournaments.models import Player, Ranking


def of(ranking: Ranking) -> dict[int, str]:
    """Return, by the player's id, the tags that differ from today's."""
    if (season := ranking.season) is None:
        return {}
    league = ranking.league
    return cached(league, f"tags:{season.pk}", lambda: PastNames(league.pk).tags(season))


def put_on(players: Iterable[Player], ranking: Ranking) -> None:
    """Give these players their tags of that season, to show them. Do not save them."""
    tags = of(ranking)
    for player in players:
        player.tag = tags.get(player.pk, player.tag)
