"""Which version of a bot plays in a league. A contest takes the newest that was sent in time."""

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from analytics.names import name_key
from engine.bots import HOUSE_BOTS
from tournaments.errors import Invalid
from tournaments.models import Bot, BotVersion, Entrant, League, Membership, Player, Tournament


def house_bot(name: str) -> BotVersion:
    bot, _new = Bot.objects.get_or_create(slug=name, defaults={"name": name, "key": name})
    return bot.versions.get_or_create(number=1, defaults={"status": BotVersion.Status.ACTIVE})[0]


def bots_for(league: League | None) -> QuerySet[Bot]:
    """List the public bots, and those that are for this league only."""
    return Bot.objects.filter(Q(league=None) | Q(league=league))


def current_version(slug: str, game: str, league: League) -> BotVersion:
    """Return the bot's active version, if it has one and may play that game in that league."""
    if slug in HOUSE_BOTS:
        return house_bot(slug)
    if not (
        slug.isascii()
        and slug.isprintable()
        and (bot := bots_for(league).filter(slug=slug).first())
    ):
        message = _("There is no bot called “%(slug)s”. The house bots are: %(bots)s.")
        raise Invalid(message % {"slug": slug, "bots": ", ".join(HOUSE_BOTS)})
    if bot.game != game:
        raise Invalid(_("%(bot)s plays %(game)s.") % {"bot": bot, "game": bot.get_game_display()})
    version = bot.versions.filter(status=BotVersion.Status.ACTIVE).first()
    if version is None:
        raise Invalid(_("%s has no active version.") % bot)
    return version


def bot_player(league: League, version: BotVersion) -> Player:
    name = version.player_name
    return league.players.get_or_create(
        bot=version, defaults={"name": name, "key": name_key(name)}
    )[0]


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
