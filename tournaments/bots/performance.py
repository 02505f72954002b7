"""What the pages about bots show."""

from dataclasses import dataclass

from django.db.models import Exists, QuerySet
from django.utils import timezone

from analytics.summaries.careers import WinRecord
from tournaments.models import BotVersion, Job, League, Match, Player, Rating, Tournament


@dataclass(frozen=True)
class Opponent:
    player: Player
    won: float
    lost: float


def ratings(game: str) -> QuerySet[Rating]:
    """List the rating of every version that has played on the site's ladder, best first."""
    of_game = Rating.objects.filter(ranking__league__slug=League.ARENA, ranking__game=game)
    return of_game.filter(ranking__period="").defer("profile")


def ladder(game: str) -> QuerySet[Rating]:
    """List the ratings of the versions now on the game's ladder."""
    # A house bot is one player, with an entry on each game's ladder.
    playing = ratings(game).filter(
        player__entries__tournament__game=game, player__entries__has_withdrawn=False
    )
    return playing.select_related("player__bot__bot__owner")


def open_tournaments(leagues: QuerySet[League]) -> QuerySet[Tournament]:
    """List these leagues' tournaments that take bot entries, the first to close first."""
    found = Tournament.objects.filter(
        league__in=leagues, status=Tournament.Status.OPEN, entries_close_at__gt=timezone.now()
    )
    return found.select_related("league").order_by("entries_close_at", "pk")


def rating(version: BotVersion, game: str) -> Rating | None:
    return ratings(game).filter(player__bot=version).first()


def ladder_matches(version: BotVersion, game: str) -> QuerySet[Match]:
    in_arena = Match.objects.filter(tournament__league__slug=League.ARENA, game=game)
    return in_arena.filter(seats__player__bot=version)


def opponents(version: BotVersion, game: str) -> list[Opponent]:
    rated = rating(version, game)
    records = rated.profile["opponents"] if rated else {}
    met = []
    for player in Player.objects.filter(pk__in=records).select_related("bot__bot"):
        record = WinRecord._make(records[str(player.pk)])
        met.append(Opponent(player, record.won, record.played - record.won))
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
    """Say whether its rating is about to change. It is one query, so it cannot miss both jobs."""
    fitting = Job.objects.filter(kind=Job.Kind.LADDER, due_at__isnull=False)
    due = ladder_matches(version, game).filter(status="ready")
    return BotVersion.objects.filter(Exists(fitting) | Exists(due), pk=version.pk).exists()
