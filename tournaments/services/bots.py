"""The bots that may enter a tournament."""

from django.utils.translation import gettext as _

from engine.bots import HOUSE_BOTS
from tournaments.errors import Invalid
from tournaments.models import Bot, BotVersion


def current_version(slug: str) -> BotVersion:
    if slug not in HOUSE_BOTS:
        message = _("There is no bot called “%(slug)s”. The house bots are: %(bots)s.")
        raise Invalid(message % {"slug": slug, "bots": ", ".join(HOUSE_BOTS)})
    bot, _new = Bot.objects.get_or_create(slug=slug, defaults={"name": slug})
    return bot.versions.get_or_create(number=1)[0]
