"""Which version of a bot its entry in a contest holds: the newest that was sent in time."""

from django.db.models import Exists, OuterRef, QuerySet

from tournaments.leagues.bot_players import bot_player
from tournaments.models import Bot, BotVersion, Entrant, Membership, Tournament


def changeable() -> QuerySet[Entrant]:
    """List the entries in contests yet to start that their bots' owners may still change."""
    waiting = Entrant.objects.filter(
        tournament__status=Tournament.Status.OPEN, tournament__entries_close_at__isnull=False
    )
    return waiting.exclude(pk__in=out_of_reach().values("pk"))


def out_of_reach() -> QuerySet[Entrant]:
    """List the entries in contests of private leagues that their bots' owners are not in."""
    membership = Membership.objects.filter(
        league=OuterRef("tournament__league"), user=OuterRef("player__bot__bot__owner")
    )
    return Entrant.objects.filter(
        ~Exists(membership),
        player__bot__bot__owner__is_superuser=False,
        tournament__league__is_public=False,
        tournament__entries_close_at__isnull=False,
    )


def of_bot(bot: Bot) -> QuerySet[Entrant]:
    """List the entries that a new version of this bot could take over."""
    entries = changeable().filter(player__bot__bot=bot).select_related("tournament__league")
    return entries.order_by("tournament__league", "pk")


def being_checked(tournament: Tournament) -> QuerySet[BotVersion]:
    """List the versions that were sent in time, and will be entered if they pass their checks."""
    if tournament.entries_close_at is None:
        return BotVersion.objects.none()
    older = changeable().filter(
        tournament=tournament,
        player__bot__bot=OuterRef("bot"),
        player__bot__number__lte=OuterRef("number"),
    )
    checking = BotVersion.objects.filter(status=BotVersion.Status.CHECKING)
    in_time = checking.filter(Exists(older), created_at__lte=tournament.entries_close_at)
    return in_time.select_related("bot").order_by("pk")


def offer(tournament: Tournament, version: BotVersion) -> None:
    """Enter a version that has passed its check, if it was in time and is newer than the entry's.

    It takes the place of a benched one too. Lock the league first.
    """
    entry = changeable().filter(
        tournament=tournament,
        tournament__entries_close_at__gte=version.created_at,
        player__bot__bot=version.bot_id,
        player__bot__number__lte=version.number,
    )
    if entry.exists():
        entry.update(player=bot_player(tournament.league, version), has_withdrawn=False)


def catch_up(tournament: Tournament) -> None:
    """Enter the versions that came too late for the last deadline. Lock the league first."""
    entered = tournament.entrants.values("player__bot")
    active = BotVersion.objects.filter(status=BotVersion.Status.ACTIVE, bot__versions__in=entered)
    for version in active.exclude(pk__in=entered).select_related("bot"):
        offer(tournament, version)
