"""Finding the version of a bot that plays, and its place on a league's roster."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from analytics.names import name_key
from engine.bots import HOUSE_BOTS
from tournaments.errors import Invalid
from tournaments.models import Bot, BotVersion, League, Player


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
    name = str(version)
    return league.players.get_or_create(
        bot=version, defaults={"name": name, "key": name_key(name)}
    )[0]
