"""Storing pairings as matches, and seating entrants in them. Writes need the league's lock."""

import json
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache
from typing import NamedTuple

from django.db.models import Count, Max, QuerySet, Sum

from tournaments.events import dates, venues
from tournaments.formats import bracket
from tournaments.formats.pairings import Pairing, SideIds
from tournaments.jobs import queue
from tournaments.leagues import hidden
from tournaments.leagues.lock import plan_then_lock
from tournaments.models import Job, Match, Seat, Tournament, bulk

_SEAT_FIELDS = ("match", "side", "entrant", "player")


class Draw(NamedTuple):
    """Holds the rows of matches that are not stored yet. A seat names its match by position."""

    matches: Sequence[bulk.Row] = ()
    seats: Sequence[bulk.Row] = ()
    staged_in: Tournament | None = None  # A hidden tournament that already holds them.


def prepare(
    tournament: Tournament, pairings: Sequence[Pairing], up_to_round: int | None = None
) -> Draw:
    """Turn pairings into rows. Rounds after `up_to_round` wait for the organiser."""

    @cache
    def rules(sides: int) -> str:
        return json.dumps(tournament.match_rules(sides))

    rows = []
    days = dates.of_rounds(tournament, max((each.round for each in pairings), default=0))
    day_of = {number: day.isoformat() for number, day in enumerate(days, 1)}
    homes = tournament.entrants.values_list("pk", "team__venue")
    at: dict[SideIds, str] = {(pk,): venue or "" for pk, venue in homes}
    pairings = sorted(pairings, key=lambda pairing: len(pairing.sides) == 1)
    for each, table in zip(pairings, _tables(tournament, pairings), strict=True):
        is_called = up_to_round is None or each.round <= up_to_round
        state = status(each.sides, is_complete=is_called and not any(each.feeds))
        place = each.round, table, each.stage, each.key, json.dumps(each.feeds)
        is_bye = state == Match.Status.BYE or len(each.sides) == 1
        due = day_of.get(each.round), "" if is_bye else at.get(each.sides[0][:1], "")
        rows.append((*place, each.flaw, rules(len(each.sides)), state.value, *due))
    return Draw(rows, _seats(tournament, enumerate(each.sides for each in pairings)))


def _tables(tournament: Tournament, pairings: Sequence[Pairing]) -> list[int]:
    """Number each round's tables with its byes last, so that those in use have no gaps."""
    # Outside a hall the number is a place in the bracket, and bots' deals follow from it.
    byes = bracket.byes(pairings) if tournament.is_in_a_hall else set()
    is_bye = [len(each.sides) == 1 or each.key in byes for each in pairings]
    used: Counter[int] = Counter()
    tables = [0] * len(pairings)
    for index in sorted(range(len(pairings)), key=is_bye.__getitem__):
        used[pairings[index].round] += 1
        tables[index] = used[pairings[index].round]
    return tables


def stage(tournament: Tournament, draw: Draw, new_stage: hidden.NewStage) -> Draw:
    """Store a large draw out of sight, before the lock is taken."""
    if len(draw.matches) <= hidden.BATCH:
        return draw
    place = hidden.new_tournament(new_stage())
    _insert(Match(tournament=place, game=tournament.game), draw)
    return draw._replace(staged_in=place)


def write(
    tournament: Tournament,
    draw: Draw,
    priority: Job.Priority = Job.Priority.TOURNAMENT,
    share: str = "",
) -> bool:
    """Store the draw, and say whether it had any matches."""
    if not draw.matches:
        return False
    number = (tournament.matches.aggregate(last=Max("draw"))["last"] or 0) + 1
    if draw.staged_in:
        hidden.move_into_view(draw.staged_in, tournament, draw=number)
    else:
        _insert(Match(tournament=tournament, draw=number, game=tournament.game), draw)
    if tournament.starts:
        venues.mark_clashes(venues.sharing_with(tournament))
    queue_bot_matches(tournament, tournament.matches.filter(draw=number), priority, share)
    return True


def _insert(like: Match, draw: Draw) -> None:
    names = ["round", "table", "stage", "key", "feeds", "flaw", "rules", "status", "date", "venue"]
    bulk.insert(like, names, draw.matches)
    stored = like.tournament.matches.filter(draw=like.draw)
    ids = list(stored.order_by("pk").values_list("pk", flat=True))
    seats = ((ids[at], side, entrant, player) for at, side, entrant, player in draw.seats)
    bulk.insert(Seat(), _SEAT_FIELDS, seats)


def status(sides: tuple[SideIds, ...], is_complete: bool) -> Match.Status:
    if not is_complete:
        return Match.Status.WAITING
    present = sum(map(bool, sides))
    return {0: Match.Status.VOID, 1: Match.Status.BYE}.get(present, Match.Status.READY)


def seat(tournament: Tournament, sides_by_match: Mapping[int, tuple[SideIds, ...]]) -> None:
    """Replace the matches' seats. A match moves to the venue of its new home side."""
    if not sides_by_match:
        return
    matches = Match.objects.filter(pk__in=sides_by_match)
    before = venues.of_home_sides(matches)
    Seat.objects.filter(match__in=matches).delete()
    bulk.insert(Seat(), _SEAT_FIELDS, _seats(tournament, sides_by_match.items()))
    venues.follow_home_sides(matches, before)


def _seats(
    tournament: Tournament, matches: Iterable[tuple[int, tuple[SideIds, ...]]]
) -> list[bulk.Row]:
    players = {entrant.pk: entrant.player_ids for entrant in tournament.entrants.all()}
    return [
        (match, index, entrant, player)
        for match, sides in matches
        for index, side in enumerate(sides)
        for entrant in side
        for player in players[entrant]
    ]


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


@contextmanager
def plan_draw_then_lock(
    tournament: Tournament, plan: Callable[[Tournament], Draw], *, reads_results: bool
) -> Iterator[Draw]:
    """Plan a draw, then yield it with the league locked. A change to its tournament plans it again.

    Without `reads_results`, a new score does not count as a change.
    """

    def basis() -> object:
        return _field_and_seats(tournament), reads_results and _results(tournament)

    with (
        hidden.staging() as new_stage,
        plan_then_lock(
            tournament.league_id,
            lambda: stage(tournament, plan(tournament), new_stage),
            basis,
        ) as draw,
    ):
        yield draw


def _field_and_seats(tournament: Tournament) -> object:
    entrants = tournament.entrants.values_list(
        "pk", "player", "partner", "player__club", "is_present", "has_withdrawn", "team__venue"
    )
    # Every new seating inserts seats, and ids are never used twice.
    seats = Seat.objects.filter(match__tournament=tournament).aggregate(Count("pk"), Max("pk"))
    row = Tournament.objects.filter(pk=tournament.pk).values_list()
    return list(row), list(entrants), seats, tournament.matches.count()


def _results(tournament: Tournament) -> object:
    matches = tournament.matches.values_list("status").annotate(Count("pk"), Sum("revision"))
    return sorted(matches), list(tournament.penalties.values_list("pk", "player"))
