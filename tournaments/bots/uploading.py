"""Uploading bots, within their owner's quotas."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.db import IntegrityError, transaction
from django.db.models import Max, Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.names import name_key
from engine.arena import bundles
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from tournaments import questions, receipts
from tournaments.accounts import throttle
from tournaments.accounts.users import public_name
from tournaments.bots import contests
from tournaments.errors import Conflict, Invalid, OverQuota, TooLarge
from tournaments.jobs import queue, workers
from tournaments.leagues import bot_entries
from tournaments.leagues.bot_entries import bots_for
from tournaments.models import Bot, BotVersion, Bundle, Job, League, Tournament, Trial, User, texts


def upload(
    owner: User,
    name: str,
    game: str,
    filename: str,
    data: bytes,
    *,
    league: League | None = None,
    contest: Tournament | None = None,
    against: int | None = None,
) -> BotVersion:
    """Store a new bot, or the next version of the owner's bot of that name, and queue its check.

    With `league` the bot is for that league only. With `contest` too, it is entered there.
    `against` is the version that it will be compared with. If that cannot be, nothing is stored.
    """
    throttle.spend(throttle.UPLOAD, owner.pk)
    if reason := workers.why_no_uploads():
        raise Conflict(_("This site cannot run uploaded bots safely: %s") % reason)
    check_game(game)
    try:
        packed = bundles.pack(filename, data, settings.BOT_LIMITS)
    except bundles.BundleError as error:
        kind = TooLarge if isinstance(error, bundles.BundleTooLarge) else Invalid
        raise kind(str(error)) from error
    with transaction.atomic():
        lock_account(owner)
        receipts.sign()
        bot = _own_bot(owner, texts.checked_name(name), game, league)
        if against is not None:
            passed_version(bot, against)
        _check_quotas(owner, bot, len(packed))
        if contest or not bot.league:  # A league's bot was otherwise named as the one to continue.
            _confirm_replacing_entries(bot, contest)
        number = (bot.versions.aggregate(last=Max("number"))["last"] or 0) + 1
        version = bot.versions.create(number=number)
        Bundle.objects.create(version=version, data=packed, size=len(packed))
        if contest:
            contests.enter_upload(contest, version)
        share = queue.account_share(owner.pk)
        queue.enqueue(Job.Kind.CHECK, version.pk, Job.Priority.CHECK, share, runs_uploads=True)
    return version


def passed_version(bot: Bot, number: int) -> BotVersion:
    """Find a version that can be compared, or say why it cannot."""
    words = {"bot": bot, "number": number}
    if (version := bot.versions.filter(number=number).first()) is None:
        raise Conflict(_("%(bot)s has no version %(number)d.") % words)
    if version.status not in BotVersion.PASSED:
        raise Conflict(_("Version %(number)d of %(bot)s has not passed its check.") % words)
    return version


def check_game(game: str) -> None:
    if game not in GAMES:
        raise Invalid(_("Bots play these games: %s.") % ", ".join(GAMES))


def lock_account(owner: User) -> None:
    """Lock the account, so that two requests at once cannot both take the last of a quota."""
    User.objects.select_for_update(no_key=True).get(pk=owner.pk)


def check_queue(owner: User) -> None:
    checks = BotVersion.objects.filter(bot__owner=owner, status=BotVersion.Status.CHECKING)
    trials = Trial.objects.filter(version__bot__owner=owner, verdict="")
    if checks.count() + trials.count() >= settings.QUOTA_QUEUED:
        message = _("You have %d checks and comparisons waiting. Let one finish first.")
        raise OverQuota(message % settings.QUOTA_QUEUED)


def _own_bot(owner: User, name: str, game: str, league: League | None) -> Bot:
    key = name_key(name)
    if league and not _is_member(owner, league):
        raise Conflict(_("This bot is only for %s, and you are no longer a member.") % league)
    if bot := _named(owner, key, game, league):
        if bot.game != game:
            message = _("Your bot %(bot)s plays %(game)s. For another game, use another name.")
            raise Invalid(message % {"bot": bot, "game": bot.get_game_display()})
        return bot
    is_taken = key in HOUSE_BOTS or bots_for(league).filter(key=key).exists()
    name = f"{name} ({public_name(owner)})" if is_taken else name
    if league:  # A numbered address would show which names other leagues have used.
        slug = f"{texts.free_slug(name, 'bot', Bot.objects.none())}-{secrets.token_hex(3)}"
    else:
        slug = texts.free_slug(name, "bot", Bot.objects.all(), reserved=HOUSE_BOTS)
    try:
        return owner.bots.create(slug=slug, name=name, key=key, game=game, league=league)
    except IntegrityError as error:
        raise Conflict(_("Someone took that name a moment ago. Send it again.")) from error


def _named(owner: User, key: str, game: str, league: League | None) -> Bot | None:
    """Find the bot that an upload continues. Ask if a public upload has a class entry's name."""
    named = owner.bots.filter(key=key)
    if (bot := named.filter(league=league).first()) or league:
        return bot
    in_leagues = {
        each.slug: each
        for each in named.filter(game=game).select_related("league").order_by("pk")
        if each.league and _is_member(owner, each.league)
    }
    if not in_leagues:
        return None
    replaceable = {
        slug
        for slug, each in in_leagues.items()
        if any(entry.tournament.takes_bot_entries for entry in bot_entries.of_bot(each))
    }
    if replaceable:
        text = _(
            "You have a class entry of this name. A new version replaces it while entries are "
            "open, and the organisers will see its source. A public bot is separate, and plays on "
            "the ladder."
        )
    else:
        text = _(
            "You have a bot of this name in a class, but no entry of it can be changed now. If a "
            "deadline is extended, a new version can replace the entry, and the organisers will "
            "see its source. A public bot is separate, and plays on the ladder."
        )
    entered = _("A new version of my entry in %s")
    not_entered = _("A new version that stays in %s, and is not entered")
    choices = {
        slug: (entered if slug in replaceable else not_entered) % each.league
        for slug, each in in_leagues.items()
    }
    choices["public"] = _("A separate public bot")
    return in_leagues.get(questions.ask(questions.Question(text, choices, on_confirm="public")))


def _is_member(owner: User, league: League) -> bool:
    return owner.is_superuser or league.memberships.filter(user=owner).exists()


def _confirm_replacing_entries(bot: Bot, contest: Tournament | None) -> None:
    """Ask before a version takes over class entries that the upload did not name."""
    shared = bot_entries.of_bot(bot).filter(shares_source=True).exclude(tournament=contest)
    if names := ", ".join(str(entry.tournament) for entry in shared):
        text = _(
            "%(bot)s is your entry in %(contests)s. This version can take its place, and the "
            "organisers will then see its source. To keep the two apart, use another name."
        )
        questions.confirm(text % {"bot": bot, "contests": names}, _("Replace my entry"))


def _check_quotas(owner: User, bot: Bot, size: int) -> None:
    check_queue(owner)
    versions = BotVersion.objects.filter(bot__owner=owner)
    today = versions.filter(created_at__gt=timezone.now() - timedelta(days=1))
    if today.count() >= settings.QUOTA_UPLOADS:
        raise OverQuota(_("An account may upload %d times a day.") % settings.QUOTA_UPLOADS)
    others = owner.bots.exclude(pk=bot.pk).filter(
        versions__status__in=[BotVersion.Status.ACTIVE, BotVersion.Status.CHECKING]
    )
    if others.distinct().count() >= settings.QUOTA_BOTS:
        message = _("An account may have %d active bots. Bench one, or upload a version of one.")
        raise OverQuota(message % settings.QUOTA_BOTS)
    stored = versions.aggregate(size=Sum("bundle__size"))["size"] or 0
    if stored + size > settings.QUOTA_MB * 1_000_000:
        raise OverQuota(_("An account may keep %d MB of bots.") % settings.QUOTA_MB)
