"""Tournaments that authors enter their own bots in, until a deadline."""

from collections.abc import Callable
from contextlib import suppress

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Refusal
from tournaments.models import Bot, BotVersion, Entrant, Tournament
from tournaments.services import entrants, rounds
from tournaments.services.bots import current_version
from tournaments.services.leagues import writing
from tournaments.services.roster import bot_player


def enter(tournament: Tournament, bot: Bot) -> None:
    with writing(tournament.league_id):
        tournament.refresh_from_db()
        if not tournament.takes_bot_entries:
            raise Conflict(_("This tournament is not open for bot entries."))
        version = current_version(bot.slug, tournament.game)
        if tournament.entrants.filter(player__bot__bot=bot).exists():
            return
        entrants.enter(tournament, [[bot_player(tournament.league, version)]])


def follow(version: BotVersion) -> None:
    """Until a deadline, an entry is its bot's newest active version."""
    entries = Entrant.objects.filter(
        player__bot__bot=version.bot_id,
        tournament__status=Tournament.Status.OPEN,
        tournament__entries_close_at__gt=timezone.now(),
    )
    for entry in entries.select_related("tournament__league").order_by("tournament__league"):
        with writing(entry.tournament.league_id):
            entries.filter(pk=entry.pk).update(player=bot_player(entry.tournament.league, version))


def start_at_deadline(tournament_id: int) -> Callable[[], None]:
    """The job. With too few entries, the tournament stays as it is, for its organiser."""

    def store() -> None:
        for tournament in Tournament.objects.filter(
            pk=tournament_id, status=Tournament.Status.OPEN
        ):
            with suppress(Refusal):
                rounds.next_round(tournament)

    return store
