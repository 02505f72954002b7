from django.db.models import Sum

from tournaments.models import Loss, Player, Result


def loss_per_decision(player: Player, game: str) -> tuple[float, int] | None:
    """Return the average loss over the player's reviewed matches, and the number of decisions."""
    losses = Loss.objects.filter(
        seat__player=player, seat__match__game=game, review__result__state=Result.State.FINAL
    )
    total = losses.aggregate(points=Sum("points"), count=Sum("decisions"))
    return (total["points"] / total["count"], total["count"]) if total["count"] else None
