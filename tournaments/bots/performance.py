"""What the pages about bots show."""

from dataclasses import dataclass

from django.db.models import Count, Exists, Q, QuerySet
from django.utils import timezone

from analytics.summaries.careers import WinRecord
from tournaments.models import (
    Bot,
    BotVersion,
    Entrant,
    Job,
    League,
    Match,
    Player,
    Rating,
    Seat,
    Tournament,
)
from tournaments.standings import tables

CONTESTS_SHOWN = 5
MATCHES_SHOWN = 6


@dataclass(frozen=True)
class Opponent:
    player: Player
    won: float
    lost: float


@dataclass(frozen=True)
class ContestEntry:
    """How a bot stands in a tournament. It has no place until it has played."""

    tournament: Tournament
    player: Player
    has_withdrawn: bool
    place: int | None
    entrants: int
    won: int
    played: int
    matches: list[Match]


def entrants_by_game() -> dict[str, int]:
    """Count the uploaded bots on each of the site's ladders that has any."""
    playing = Entrant.objects.filter(
        tournament__league__slug=League.ARENA,
        has_withdrawn=False,
        player__bot__bot__owner__isnull=False,
    )
    return dict(playing.order_by().values_list("tournament__game").annotate(Count("pk")))


def seats(bot: Bot, leagues: QuerySet[League]) -> QuerySet[Seat]:
    """List a bot's seats in finished matches of these leagues and of the ladders, newest first."""
    where = Q(league__in=leagues) | Q(league__slug=League.ARENA)
    players = Player.objects.filter(where, bot__bot=bot)
    found = Seat.objects.filter(player__in=players, match__status=Match.Status.FINISHED)
    return found.order_by("-match", "side")


def contest_entries(bot: Bot, leagues: QuerySet[League]) -> list[ContestEntry]:
    """List the bot's latest tournaments in these leagues."""
    entries = Entrant.objects.filter(player__bot__bot=bot, tournament__league__in=leagues)
    latest = entries.select_related("tournament__league", "player__bot").order_by("-tournament")
    return [_contest_entry(entrant) for entrant in latest[:CONTESTS_SHOWN]]


def _contest_entry(entrant: Entrant) -> ContestEntry:
    tournament, key = entrant.tournament, str(entrant.player_id)
    rows = tables.tournament_table(tournament)
    row = next((each for each in rows if key in each.players and each.played), None)
    # The table also lists those who left without playing, such as a bot that failed its check.
    withdrawn = tournament.entrants.filter(has_withdrawn=True).values_list("player", flat=True)
    gone = set(map(str, withdrawn))
    rivals = [each for each in rows if each.played or gone.isdisjoint(each.players)]
    finished = Match.objects.filter(seats__entrant=entrant, status=Match.Status.FINISHED)
    return ContestEntry(
        tournament=tournament,
        player=entrant.player,
        has_withdrawn=entrant.has_withdrawn,
        place=1 + sum(each.rank < row.rank for each in rivals) if row else None,
        entrants=len(rivals),
        won=row.won if row else 0,
        played=row.played if row else 0,
        matches=list(finished.order_by("-pk").detailed()[:MATCHES_SHOWN]),
    )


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
    ][:MATCHES_SHOWN]


def is_climbing(version: BotVersion, game: str) -> bool:
    """Say whether its rating is about to change. It is one query, so it cannot miss both jobs."""
    fitting = Job.objects.filter(kind=Job.Kind.LADDER, due_at__isnull=False)
    due = ladder_matches(version, game).filter(status="ready")
    return BotVersion.objects.filter(Exists(fitting) | Exists(due), pk=version.pk).exists()
