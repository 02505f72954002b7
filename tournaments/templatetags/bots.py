"""What the pages about bots offer to each visitor."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings

from tournaments.access import Visitor
from tournaments.models import Bot, BotVersion, Tournament, User

register = template.Library()


class OwnBot(NamedTuple):
    """An author's bot. A benched one stays entered, since its next version takes its place."""

    bot: Bot
    is_entered: bool
    is_active: bool


@register.filter
def may_submit_bots(visitor: Visitor) -> bool:
    """Say whether the visitor may submit a bot, at once or after signing up."""
    if isinstance(visitor, User):
        return visitor.may_submit_bots
    return bool(settings.WHO_SUBMITS_BOTS == "anyone")


@register.simple_tag(takes_context=True)
def own_bots_for(context: dict[str, Any], tournament: Tournament) -> list[OwnBot]:
    """List the visitor's bots that play the tournament's game."""
    visitor = context["request"].user
    if not isinstance(visitor, User):
        return []
    bots = visitor.bots.filter(game=tournament.game).order_by("slug")
    entered = set(tournament.entrants.values_list("player__bot__bot", flat=True))
    active = set(bots.filter(versions__status=BotVersion.Status.ACTIVE))
    return [OwnBot(bot, bot.pk in entered, bot in active) for bot in bots]
