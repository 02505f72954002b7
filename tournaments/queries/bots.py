"""What the pages about bots show."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import QuerySet

from analytics.results import Outcome
from tournaments.models import BotVersion, Job, League, Match, Player, Rating
from tournaments.queries import results


@dataclass(frozen=True)
class Opponent:
    player: Player
    won: int
    lost: int


def ladder(game: str) -> QuerySet[Rating]:
    """The versions now on the site's ladder, best first."""
    ratings = Rating.objects.filter(ranking__league__slug=League.ARENA, ranking__game=game)
    return ratings.filter(player__entries__has_withdrawn=False).select_related(
        "player__bot__bot__owner"
    )


def rating(version: BotVersion, game: str) -> Rating | None:
    ratings = Rating.objects.filter(ranking__league__slug=League.ARENA, ranking__game=game)
    return ratings.filter(player__bot=version).first()


def ladder_matches(version: BotVersion, game: str) -> QuerySet[Match]:
    in_arena = Match.objects.filter(tournament__league__slug=League.ARENA, game=game)
    return in_arena.filter(seats__player__bot=version)


def opponents(version: BotVersion, game: str) -> list[Opponent]:
    players = Player.objects.filter(league__slug=League.ARENA).select_related("bot__bot")
    own = {str(pk) for pk in players.filter(bot=version).values_list("pk", flat=True)}
    tally: Counter[tuple[int, Outcome]] = Counter()
    for result in results.counted(ladder_matches(version, game)):
        for side, outcome in zip(result.sides, result.outcomes(), strict=True):
            if side.players[0] not in own:
                tally[int(side.players[0]), outcome] += 1
    met = [
        Opponent(player, won=tally[player.pk, Outcome.LOST], lost=tally[player.pk, Outcome.WON])
        for player in players.filter(pk__in={pk for pk, _outcome in tally})
    ]
    return sorted(met, key=lambda each: -each.won - each.lost)


def recent_losses(version: BotVersion, game: str) -> list[Match]:
    finished = ladder_matches(version, game).filter(status=Match.Status.FINISHED)
    recent = Match.objects.filter(pk__in=finished.order_by("-pk").values("pk")[:40])
    return [
        match
        for match in recent.order_by("-pk").detailed()
        if match.winner is not None and match.sides[match.winner][0].player.bot_id != version.pk
    ][:6]


def is_climbing(version: BotVersion, game: str) -> bool:
    """Whether its rating is about to change."""
    fitting = Job.objects.filter(kind=Job.Kind.LADDER, due_at__isnull=False)
    return fitting.exists() or ladder_matches(version, game).filter(status="ready").exists()
