"""Bots' entries in tournaments. Authors make and withdraw their own, until a deadline."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from engine.bots import HOUSE_BOTS
from tournaments.bots import ladders
from tournaments.errors import Conflict, Invalid, Refusal
from tournaments.events import entrants, planning, rounds
from tournaments.leagues import bot_entries
from tournaments.leagues.bot_entries import bot_player, current_version, house_bot
from tournaments.leagues.lock import hold, lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Bot, BotVersion, Entrant, Job, Tournament


def enter(tournament: Tournament, bot: Bot, *, share_source: bool = False) -> None:
    """Enter the bot's active version, or bring the entry that it has up to date."""
    with lock_league(tournament.league_id):
        _check_entry(tournament, bot, share_source)
        _put(tournament, current_version(bot.slug, tournament.game, tournament.league))


def enter_upload(tournament: Tournament, version: BotVersion) -> None:
    """Enter a version that was sent to a class contest. It plays once it has passed its check."""
    with lock_league(tournament.league_id):
        _check_entry(tournament, version.bot, share_source=True)
        check_is_class(tournament)
        active = version.bot.versions.filter(status=BotVersion.Status.ACTIVE).first()
        _put(tournament, active or version)


def add_house_bots(tournament: Tournament, names: Sequence[str]) -> None:
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if not tournament.is_for_bots or tournament.status != Tournament.Status.OPEN:
            raise Conflict(_("House bots can join only a tournament of bots that has not started."))
        for name in names:
            if name not in HOUSE_BOTS:
                raise Invalid(_("The house bots are: %s.") % ", ".join(HOUSE_BOTS))
            _put(tournament, house_bot(name))


def check_is_class(tournament: Tournament) -> None:
    if not tournament.is_class_contest:
        raise Conflict(_("This tournament is not a class contest."))


def source_notice() -> str:
    return _("This league's organisers will see your entry's source, as it is when entries close.")


def _check_entry(tournament: Tournament, bot: Bot, share_source: bool) -> None:
    tournament.refresh_from_db()
    if not tournament.takes_bot_entries:
        raise Conflict(_("This tournament is not open for bot entries."))
    if tournament.is_class_contest and not share_source:
        how = _("To agree, enter it again.")
        raise Conflict(f"{source_notice()} {how}")
    own = tournament.entrants.filter(player__bot__bot__owner=bot.owner_id)
    most = tournament.entries_per_account
    if most and own.count() >= most and not own.filter(player__bot__bot=bot).exists():
        message = _(
            "The most entries for an account is %(most)d, and you have entered %(bots)s. "
            "Withdraw one, or send a new version under the same name."
        )
        names = ", ".join(own.values_list("player__bot__bot__name", flat=True))
        raise Conflict(message % {"most": most, "bots": names})


def _put(tournament: Tournament, version: BotVersion) -> None:
    player = bot_player(tournament.league, version)
    entry = tournament.entrants.filter(player__bot__bot=version.bot)
    if not entry.exists():
        entrants.enter(tournament, [[player]])
    entry.update(
        player=player,
        has_withdrawn=version.status != BotVersion.Status.ACTIVE,
        shares_source=tournament.is_class_contest and version.bot.owner_id is not None,
    )


def withdraw(tournament: Tournament, bot: Bot) -> None:
    """Remove the bot's entry, if it has one. Its author may do so until entries close."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if not tournament.takes_bot_entries:
            raise Conflict(_("Entries are closed. Ask the organiser to withdraw %s.") % bot)
        tournament.entrants.filter(player__bot__bot=bot).delete()


def after_check(version: BotVersion, *, has_passed: bool) -> None:
    """Enter a version wherever it was in time, and let the contests that waited for it start."""
    entries = list(bot_entries.of_bot(version.bot))
    hold([entry.tournament.league_id for entry in entries])
    for entry in entries:
        with lock_league(entry.tournament.league_id):
            if has_passed:
                bot_entries.offer(entry.tournament, version)
            _start_when_due(entry.tournament_id)


def withdraw_everywhere(versions: QuerySet[BotVersion], *, by_owner: bool = False) -> None:
    """Withdraw benched versions from all that is unfinished. Lock the arena first.

    An owner cannot take an entry out of a contest that they may no longer see.
    """
    playing = Entrant.objects.filter(player__bot__in=versions, has_withdrawn=False)
    if by_owner:
        playing = playing.exclude(pk__in=bot_entries.out_of_reach().values("pk"))
    playing = playing.exclude(tournament__status=Tournament.Status.FINISHED)
    leagues = sorted(set(playing.values_list("tournament__league", flat=True)))
    hold(leagues)
    for league in leagues:
        with lock_league(league):
            for entry in playing.filter(tournament__league=league).select_related("tournament"):
                if entry.tournament.status == Tournament.Status.OPEN:
                    # The entry is kept, so that the bot's next version can take its place.
                    playing.filter(pk=entry.pk).update(has_withdrawn=True)
                elif entry.tournament.is_ladder:
                    ladders.leave(entry)
                else:
                    entrants.withdraw(entry.tournament, PlayerRef(id=entry.player_id))


def start_at_deadline(tournament_id: int) -> Callable[[], None]:
    """Start the tournament, as a job. With too few entries it stays open, for its organiser.

    While an entry is being checked it stays open too, and the check then queues this job again.
    """

    def store() -> None:
        waiting = Tournament.objects.filter(pk=tournament_id, status=Tournament.Status.OPEN)
        for league in waiting.values_list("league", flat=True):
            # The outer write stands even after a refusal, so open pages update to say why.
            with lock_league(league), suppress(Refusal):
                tournament = waiting.first()
                if tournament is None or tournament.takes_bot_entries:
                    _start_when_due(tournament_id)  # The deadline may have been moved.
                elif not bot_entries.being_checked(tournament).exists():
                    rounds.next_round(tournament)

    return store


def _start_when_due(tournament_id: int) -> None:
    """Queue the start for the deadline, unless it is queued. Lock the league first."""
    waiting = Tournament.objects.filter(pk=tournament_id, status=Tournament.Status.OPEN)
    queued = Job.objects.filter(kind=Job.Kind.START, target=tournament_id, due_at__isnull=False)
    if (tournament := waiting.first()) and not queued.exists():
        planning.queue_start(tournament)
