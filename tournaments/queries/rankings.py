"""The rankings that workers have stored."""

from tournaments.models import League, Ranking


def whole(league: League) -> list[Ranking]:
    """One for each game that has been played: people's before bots', and the busiest first."""
    found = league.rankings.filter(period="", matches__gt=0)
    return list(found.order_by("is_for_bots", "-matches", "game"))
