"""Which matches a summary of reviews comes from. A version keeps its logs of them."""

from django.db.models import F, Q, QuerySet

from tournaments.models import BotVersion, League, Loss, Player, Result, Review

LATEST = 20
"""One request reviews up to this many matches, and a summary adds up as many."""


def player_of(version: BotVersion) -> Player | None:
    """Find a version on the site's ladders or, if its bot is for one league only, there."""
    home = version.bot.league_id
    where = Q(league=home) if home else Q(league__slug=League.ARENA)
    return Player.objects.filter(where, bot=version).first()


def latest_losses(player: Player, game: str) -> QuerySet[Loss]:
    losses = Loss.objects.filter(
        seat__player=player,
        seat__match__game=game,
        review__result__state=Result.State.FINAL,
        tally__isnull=False,
    )
    newest = losses.order_by(F("review__result__played_on").desc(nulls_last=True), "-seat__match")
    return newest[:LATEST]


def matches_of(version: BotVersion) -> set[int]:
    """List the matches in a version's summary, and those that wait for their reviews to join it."""
    if (player := player_of(version)) is None:
        return set()
    # Read these first, so that a review which is finished in between is not missed.
    waiting = Review.objects.filter(is_done=False, result__match__seats__player=player)
    matches = set(waiting.values_list("result__match", flat=True))
    summarised = latest_losses(player, version.bot.game)
    return matches | set(summarised.values_list("seat__match", flat=True))
