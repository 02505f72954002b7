"""Playing matches between bots."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import cycle

from django.db.models import QuerySet

from engine.arena import Bot, Player, play_match
from engine.records import Record, write_record
from engine.rules import rules_for_sides
from tournaments import limits
from tournaments.models import BotVersion, Match, Result, Tournament
from tournaments.services import bot_checks, bot_runs, records, results
from tournaments.services.entries import is_decided
from tournaments.services.leagues import writing


@dataclass
class _Played:
    match: Match
    versions: list[BotVersion]
    result: Result
    logs: list[str]  # By side, as are the faults. Both are of the last game.
    faults: list[str | None]


def play(match_ids: Sequence[int], seconds: float) -> tuple[Callable[[], None], list[int]]:
    """The job: play those of the first one's tournament, beginning none after `seconds`.

    Returns the step that stores them, and the matches left for later. A result depends on the
    tournament's seed, never on who plays it or when.
    """
    stop_at = time.monotonic() + seconds
    tournament = Tournament.objects.filter(matches=match_ids[0]).select_related("league").first()
    if tournament is None:
        return lambda: None, list(match_ids[1:])
    ready = Match.objects.filter(pk__in=match_ids, status=Match.Status.READY)
    matches = ready.order_by("pk").detailed().in_bulk()
    ids = {seat.player.bot_id for match in matches.values() for seat in match.seats.all()}
    versions = BotVersion.objects.select_related("bot").in_bulk(ids)
    played: list[_Played] = []
    left = []
    for match in matches.values():
        if match.tournament_id != tournament.pk or (played and time.monotonic() > stop_at):
            left.append(match.pk)
            continue
        match.tournament = tournament
        seated = [versions[seat.player.bot_id] for side in match.sides for seat in side]
        with bot_runs.playable(seated) as bots:
            each = iter(bots)
            sides = [_side([next(each) for _seat in side]) for side in match.sides]
            played.append(_Played(match, seated, *_play_games(match, sides)))
    return lambda: _store(tournament, played, ready), left


def _store(tournament: Tournament, played: list[_Played], ready: QuerySet[Match]) -> None:
    if not played or not ready.exists():
        return
    with writing(tournament.league_id):
        revisions = dict(ready.values_list("pk", "revision"))
        played = [each for each in played if revisions.get(each.match.pk) == each.match.revision]
        results.make_first_results_final(tournament, [each.result for each in played])
        for each in played:
            if len(each.versions) > len(each.logs):
                continue  # Partners share a log, which neither owner may read.
            for version, log, fault in zip(each.versions, each.logs, each.faults, strict=True):
                bot_runs.keep_log(version, each.match, log, fault)
                if version.bot.owner_id and tournament.league.is_arena:
                    bot_checks.note_ladder_match(version, fault)


def give_up(match_id: int, reason: str) -> None:
    matches = Match.objects.filter(pk=match_id)
    for league in matches.values_list("tournament__league", flat=True):
        with writing(league):
            matches.update(error=reason)


class _Partners:
    """Two bots on one side. The arena opens a side's seats in turn."""

    def __init__(self, bots: list[Bot]) -> None:
        self.name = " + ".join(bot.name for bot in bots)
        self._turns = cycle(bots)

    def open(self, random_seed: int) -> Player:
        return next(self._turns).open(random_seed)


def _side(bots: list[Bot]) -> Bot:
    return bots[0] if len(bots) == 1 else _Partners(bots)


def _play_games(match: Match, bots: list[Bot]) -> tuple[Result, list[str], list[str | None]]:
    count, tournament = len(bots), match.tournament
    rules = rules_for_sides(match.game, count, match.rules)
    headers = {"Event": tournament.name, "Round": str(match.round), "Table": str(match.table)}
    result = Result(match=match)
    games: list[Record] = []
    orders = []
    for game in range(limits.GAMES):
        # Each game moves every side round by a seat.
        seating = [(side + game) % count for side in range(count)]
        seed = bot_runs.seed(tournament.seed, match.round, match.table, game)
        played = play_match(rules, [bots[side] for side in seating], seed)
        seats = [cycle(match.sides[side]) for side in seating]
        names = [next(seats[rules.side_of(seat)]).player.name for seat in range(rules.players)]
        games.append(Record(names, played.match, headers))
        orders.append([seating.index(side) for side in range(count)])
        records.fill(result, games, orders)
        may_draw = not match.key and len(games) >= tournament.best_of
        scores = result.games or [result.scores]
        if result.forfeits or may_draw or is_decided(scores, tournament.best_of):
            break
    result.record = "\n".join(map(write_record, games))
    return result, [played.logs[i] for i in orders[-1]], [played.faults[i] for i in orders[-1]]
