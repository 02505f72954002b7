"""Reading a stored tournament into the plain values that its format takes."""

from collections import defaultdict
from functools import cache

from django.db.models import QuerySet

from analytics import outcomes
from analytics.results import Wins
from analytics.standings import Row
from tournaments.formats.pairings import EntrantInfo, Event, Feed, Fixture, Pairing
from tournaments.models import Match, Result, RotatingMember, Seat, Tournament
from tournaments.standings import counting, stored_results


def snapshot(tournament: Tournament, matches: QuerySet[Match] | None = None) -> Event:
    """Return it with all its matches as fixtures, or with those given."""
    matches = tournament.matches.all() if matches is None else matches
    entrants = list(
        tournament.entrants.values_list("pk", "player", "partner", "player__club", "has_withdrawn")
    )
    entrant_of = {
        frozenset(str(each) for each in (player, partner) if each): pk
        for pk, player, partner, _club, _gone in entrants
    }
    members = RotatingMember.objects.filter(team__tournament=tournament)
    team_of = (
        dict(members.values_list("player", "team")) if tournament.format_spec.enters_alone else {}
    )

    @cache
    def table(stage: str) -> dict[int, Row]:
        scope = counting.Scope(tournament.league, None, tournament, stage, is_before_knockout=True)
        counted = stored_results.counted(scope.matches.filter(key=""))
        rows = {frozenset(r.players): r for r in counting.rows(scope, tournament.ranks_by, counted)}
        return {entrant_of[side]: row for side, row in rows.items() if side in entrant_of}

    return Event(
        entrants=[
            EntrantInfo(pk, club, gone, team_of.get(player))
            for pk, player, _partner, club, gone in entrants
        ],
        options=tournament.format_options,
        fixtures=list(fixtures(matches).values()),
        seed=tournament.seed,
        teams=tournament.is_played_in_pairs,
        standings=lambda stage: [(entrant, row.points) for entrant, row in table(stage).items()],
        ranks=lambda: {entrant: row.rank for entrant, row in table("").items()},
    )


def fixtures(matches: QuerySet[Match]) -> dict[int, Fixture]:
    """Return each match's fixture by its id, in the order in which they were drawn."""
    seated: defaultdict[int, defaultdict[int, dict[int, None]]]
    seated = defaultdict(lambda: defaultdict(dict))
    seats = Seat.objects.filter(match__in=matches)
    for match, side, entrant in seats.values_list("match", "side", "entrant"):
        seated[match][side][entrant] = None
    finals = Result.objects.filter(match__in=matches, state=Result.State.FINAL)
    rows = finals.values_list("match", "scores", "games", "forfeits", "decided_for")
    stored = {row[0]: row[1:] for row in rows}
    found = {}
    for pk, status, number, stage, key, feeds, wins in matches.order_by("pk").values_list(
        "pk", "status", "round", "stage", "key", "feeds", "rules__wins"
    ):
        count = max(len(feeds), max(seated[pk], default=-1) + 1)
        sides = tuple(tuple(seated[pk][side]) for side in range(count))
        pairing = Pairing(number, sides, stage, key, tuple(feed and Feed(*feed) for feed in feeds))
        scores, each_game, forfeits, winner = stored.get(pk, ([], [], [], None))
        if scores and winner is None:
            winner = outcomes.winner(scores, each_game, forfeits, Wins.named(wins))
        if status == Match.Status.BYE:
            winner = sides.index(max(sides))
        was_played = not forfeits and status != Match.Status.VOID
        found[pk] = Fixture(pairing, status in Match.OVER, winner, was_played)
    return found
