"""Bot ladders. The site's own, one for each game, are tournaments of a league called the arena."""

import secrets
from collections.abc import Callable
from dataclasses import replace

from django.db.models import Count, Max, Q

from analytics import ratings
from engine.bots import HOUSE_BOTS
from tournaments.bots import scheduling
from tournaments.events import draws, rounds
from tournaments.formats.pairings import Pairing
from tournaments.jobs import queue
from tournaments.leagues.bot_entries import bot_player, house_bot
from tournaments.leagues.lock import lock_league, lock_leagues
from tournaments.models import (
    BotVersion,
    Entrant,
    Job,
    League,
    Match,
    Ranking,
    Result,
    Review,
    Tournament,
)
from tournaments.rankings import analysis, stored
from tournaments.standings import stored_results

RECORDS_KEPT = 2_000


def arena() -> League:
    return League.objects.get_or_create(slug=League.ARENA, defaults={"name": "Bots"})[0]


def open_ladder(game: str) -> Tournament:
    """Return the site's ladder for a game, with every house bot on it."""
    league = arena()
    with lock_league(league.pk):
        made = {"name": game, "format": "ladder", "is_for_bots": True, "status": "running"}
        tournament, _new = league.tournaments.get_or_create(
            game=game, defaults=made | {"seed": secrets.token_hex(16)}
        )
        for name in HOUSE_BOTS:
            _enter(tournament, house_bot(name))
        queue.enqueue_unless_waiting(Job.Kind.LADDER, tournament.pk, Job.Priority.CHECK)
    return tournament


def join(version: BotVersion) -> None:
    """Put a version on its ladder, in the place of the earlier ones."""
    tournament = open_ladder(version.bot.game)
    earlier = tournament.entrants.filter(player__bot__bot=version.bot).exclude(player__bot=version)
    for entrant in earlier.filter(has_withdrawn=False):
        leave(entrant)
    _enter(tournament, version)


def leave(entrant: Entrant) -> None:
    """Take a bot off a ladder, which keeps its results and rating. Lock the league first."""
    Match.objects.filter(status=Match.Status.READY, seats__entrant=entrant).delete()
    Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True)
    queue.enqueue_unless_waiting(Job.Kind.LADDER, entrant.tournament_id, Job.Priority.CHECK)


def step(tournament_id: int) -> Callable[[], None]:
    """Fit the ladder's ratings, as a job, and schedule matches where its order is in doubt."""
    running = Tournament.objects.filter(pk=tournament_id, status=Tournament.Status.RUNNING)
    tournament = running.select_related("league").first()
    if tournament is None:
        return lambda: None
    league = tournament.league
    ranking = Ranking(
        league=league, game=tournament.game, is_for_bots=True, revision=league.revision
    )
    made = analysis.analyse(ranking, stored_results.played(tournament.matches.all()))

    def store() -> None:
        with lock_league(tournament.league_id):
            if tournament.league.is_arena:
                stored.store_ranking(made)
                _prune(tournament)
                _refresh_chances()
            if running.exists():
                _schedule(tournament, made.fit)

    return store


def _schedule(tournament: Tournament, fit: ratings.Fit) -> None:
    playing = tournament.entrants.filter(has_withdrawn=False).annotate(matches=Count("seats"))
    climbers = [
        scheduling.Climber(pk, str(player), owner, matches)
        for pk, player, owner, matches in playing.order_by("seed").values_list(
            "pk", "player", "player__bot__bot__owner", "matches"
        )
    ]
    if not tournament.league.is_arena:  # An organiser chose these, so all may meet.
        climbers = [replace(climber, owner=None) for climber in climbers]
    for author, meetings in scheduling.first_matches(climbers, fit).items():
        _add_round(tournament, meetings, Job.Priority.NEW_BOT, author)
    if not tournament.matches.filter(status="ready", error="").exists():
        meetings = scheduling.next_matches(climbers, fit)
        _add_round(tournament, meetings, Job.Priority.LADDER)
        if not meetings and not tournament.league.is_arena:
            rounds.set_status(tournament, Tournament.Status.FINISHED)


def _add_round(
    tournament: Tournament,
    meetings: list[scheduling.Meeting],
    priority: Job.Priority,
    author: int | None = None,
) -> None:
    """Store a round. In the arena, a new bot's first matches use its author's share."""
    share = ""
    if tournament.league.is_arena:
        share = queue.account_share(author) if author else Job.BACKGROUND
    number = (tournament.matches.aggregate(last=Max("round"))["last"] or 0) + 1
    pairings = [Pairing(number, ((a,), (b,))) for a, b in meetings]
    draws.write(tournament, draws.prepare(tournament, pairings), priority, share)


def _refresh_chances() -> None:
    """Queue a refit of each league with a bot tournament to come: its chances use the ladders."""
    waiting = Tournament.objects.filter(is_for_bots=True, status=Tournament.Status.OPEN)
    with lock_leagues(set(waiting.values_list("league", flat=True))):
        pass  # Every write is followed by a refit.


def _prune(tournament: Tournament) -> None:
    recorded = Result.objects.filter(~Q(record=""), match__tournament=tournament)
    for oldest in recorded.order_by("-pk").values_list("pk", flat=True)[RECORDS_KEPT:][:1]:
        # A review's remarks need the record. What it adds up to is kept.
        Review.objects.filter(result__in=recorded.filter(pk__lte=oldest)).update(decisions=[])
        recorded.filter(pk__lte=oldest).update(record="")


def _enter(tournament: Tournament, version: BotVersion) -> None:
    player = bot_player(tournament.league, version)
    tournament.entrants.get_or_create(player=player, defaults={"seed": version.pk})
