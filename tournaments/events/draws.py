"""Storing pairings as matches, and seating entrants in them. Call these inside `lock_league`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

from django.db.models import Max, QuerySet

from tournaments import bulk, games
from tournaments.formats.pairings import Pairing, SideIds
from tournaments.jobs import queue
from tournaments.models import Job, Match, Seat, Tournament


def store(
    tournament: Tournament,
    pairings: Sequence[Pairing],
    priority: Job.Priority = Job.Priority.TOURNAMENT,
    up_to_round: int | None = None,
    share: str = "",
) -> None:
    """Store pairings as matches. Rounds after `up_to_round` wait for the organiser."""
    if not pairings:
        return
    draw = (tournament.matches.aggregate(last=Max("draw"))["last"] or 0) + 1
    rules = cache(lambda sides: games.rules_in_force(tournament.game, tournament.rules, sides))
    tables: Counter[int] = Counter()
    rows = []
    # Byes come last, so that the tables in use are numbered without gaps.
    pairings = sorted(pairings, key=lambda pairing: len(pairing.sides) == 1)
    for each in pairings:
        tables[each.round] += 1
        is_called = up_to_round is None or each.round <= up_to_round
        state = status(each.sides, is_complete=is_called and not any(each.feeds))
        place = each.round, tables[each.round], each.stage, each.key, each.feeds
        rows.append((*place, each.flaw, rules(max(2, len(each.sides))), state.value))
    names = ["round", "table", "stage", "key", "feeds", "flaw", "rules", "status"]
    bulk.insert(Match(tournament=tournament, draw=draw, game=tournament.game), names, rows)
    stored = tournament.matches.filter(draw=draw)
    ids = stored.order_by("pk").values_list("pk", flat=True)
    seat(tournament, {pk: each.sides for pk, each in zip(ids, pairings, strict=True)})
    queue_bot_matches(tournament, stored, priority, share)


def status(sides: tuple[SideIds, ...], is_complete: bool) -> Match.Status:
    if not is_complete:
        return Match.Status.WAITING
    present = sum(map(bool, sides))
    return {0: Match.Status.VOID, 1: Match.Status.BYE}.get(present, Match.Status.READY)


def seat(tournament: Tournament, sides_by_match: Mapping[int, tuple[SideIds, ...]]) -> None:
    players = {entrant.pk: entrant.player_ids for entrant in tournament.entrants.all()}
    seats = (
        (match, index, entrant, player)
        for match, sides in sides_by_match.items()
        for index, side in enumerate(sides)
        for entrant in side
        for player in players[entrant]
    )
    bulk.insert(Seat(), ["match", "side", "entrant", "player"], seats)


def queue_bot_matches(
    tournament: Tournament,
    matches: QuerySet[Match],
    priority: Job.Priority = Job.Priority.TOURNAMENT,
    share: str = "",
) -> None:
    """Queue a play job for each ready bot match, by default in its league's share."""
    if not tournament.is_for_bots:
        return
    ready = matches.filter(status=Match.Status.READY).order_by("pk").values_list("pk", flat=True)
    uploaded = Seat.objects.filter(match__in=ready, player__bot__bot__owner__isnull=False)
    guarded = set(uploaded.values_list("match", flat=True))
    share = share or queue.league_share(tournament.league_id)
    queue.enqueue_matches([(pk, pk in guarded) for pk in ready], priority, share)
