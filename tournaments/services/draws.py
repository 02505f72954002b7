"""Storing pairings as matches, and seating entrants in them. Call these while `writing`."""

from collections import Counter
from collections.abc import Sequence
from functools import cache

from django.db.models import Max

from tournaments import games
from tournaments.formats.pairings import Pairing, Side
from tournaments.models import Entrant, Job, Match, Seat, Tournament
from tournaments.services import jobs


def store(
    tournament: Tournament,
    pairings: Sequence[Pairing],
    priority: Job.Priority = Job.Priority.TOURNAMENT,
    up_to_round: int | None = None,
) -> list[Match]:
    """Rounds after `up_to_round` wait for the organiser to call them."""
    draw = (tournament.matches.aggregate(last=Max("draw"))["last"] or 0) + 1
    rules = cache(lambda sides: games.rules_in_force(tournament.game, tournament.rules, sides))
    tables: Counter[int] = Counter()
    matches = []
    # Byes come last, so that the tables in use are numbered without gaps.
    pairings = sorted(pairings, key=lambda pairing: len(pairing.sides) == 1)
    for pairing in pairings:
        tables[pairing.round] += 1
        is_called = up_to_round is None or pairing.round <= up_to_round
        matches.append(
            Match(
                tournament=tournament,
                draw=draw,
                round=pairing.round,
                table=tables[pairing.round],
                stage=pairing.stage,
                key=pairing.key,
                feeds=pairing.feeds,
                flaw=pairing.flaw,
                game=tournament.game,
                rules=rules(max(2, len(pairing.sides))),
                status=status(pairing.sides, is_complete=is_called and not any(pairing.feeds)),
            )
        )
    Match.objects.bulk_create(matches)
    seat(tournament, [(m, p.sides) for m, p in zip(matches, pairings, strict=True)])
    hand_to_bots(tournament, matches, priority)
    return matches


def status(sides: tuple[Side, ...], is_complete: bool) -> Match.Status:
    if not is_complete:
        return Match.Status.WAITING
    present = sum(map(bool, sides))
    return {0: Match.Status.VOID, 1: Match.Status.BYE}.get(present, Match.Status.READY)


def seat(tournament: Tournament, matches: Sequence[tuple[Match, tuple[Side, ...]]]) -> None:
    entrants = Entrant.objects.filter(tournament=tournament).in_bulk()
    Seat.objects.bulk_create(
        Seat(match_id=match.pk, side=index, entrant_id=entrant, player_id=player)
        for match, sides in matches
        for index, side in enumerate(sides)
        for entrant in side
        for player in entrants[entrant].player_ids
    )


def hand_to_bots(
    tournament: Tournament,
    matches: Sequence[Match],
    priority: Job.Priority = Job.Priority.TOURNAMENT,
) -> None:
    ready = [match.pk for match in matches if match.status == Match.Status.READY]
    if not ready or not tournament.is_for_bots:
        return
    uploaded = Seat.objects.filter(
        match__tournament=tournament,
        match__status=Match.Status.READY,
        player__bot__bot__owner__isnull=False,
    )
    guarded = set(uploaded.values_list("match", flat=True))
    for runs_uploads in (False, True):
        targets = [pk for pk in ready if (pk in guarded) == runs_uploads]
        jobs.enqueue(Job.Kind.PLAY, targets, priority, runs_uploads=runs_uploads)
