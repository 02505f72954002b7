"""Template tags for the pages about bots."""

from typing import Any, NamedTuple

from django import template
from django.conf import settings
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments.access import Visitor
from tournaments.accounts.users import public_name
from tournaments.bots.contests import source_notice
from tournaments.leagues.bot_entries import being_checked, bots_for
from tournaments.models import Bot, BotLog, BotVersion, Match, Tournament, User

register = template.Library()
register.simple_tag(source_notice)
register.simple_tag(being_checked)


class OwnBot(NamedTuple):
    """Describes an author's bot. A benched bot stays entered, for its next version."""

    bot: Bot
    is_entered: bool
    is_active: bool
    must_agree: bool  # It was entered before this became a class contest, or by an organiser.


@register.filter
def as_author(owner: User | None) -> str:
    """Name a bot's author as anybody may see them."""
    if owner is None:
        return _("House bot")
    name = public_name(owner)
    return name if name == owner.username else _("Author %s") % name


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
    bots = bots_for(tournament.league).filter(owner=visitor, game=tournament.game).order_by("slug")
    entered = dict(tournament.entrants.values_list("player__bot__bot", "shares_source"))
    unshared = {pk for pk, shares in entered.items() if tournament.is_class_contest and not shares}
    active = set(bots.filter(versions__status=BotVersion.Status.ACTIVE))
    return [OwnBot(bot, bot.pk in entered, bot in active, bot.pk in unshared) for bot in bots]


@register.simple_tag
def own_entries(visitor: Visitor, tournament: Tournament) -> QuerySet[BotVersion]:
    entries = tournament.entrants.filter(player__bot__bot__owner=visitor.pk or 0)
    return BotVersion.objects.filter(pk__in=entries.values("player__bot")).select_related("bot")


@register.simple_tag
def own_forfeits(visitor: Visitor, match: Match) -> QuerySet[BotLog]:
    logs = BotLog.objects.filter(match=match, version__bot__owner=visitor.pk or 0)
    return logs.exclude(fault="").select_related("version__bot")
