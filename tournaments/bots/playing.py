"""Playing matches between bots."""

import time
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import cycle

from django.db.models import QuerySet

from engine import arena
from engine.arena import ArenaBot, play_match
from engine.arena.notes import Notebook
from engine.match_rules import Rules
from engine.records import Record, write_record
from engine.rules import rules_for_sides
from tournaments import limits
from tournaments.bots import checks, runs
from tournaments.games import without_wins
from tournaments.leagues.lock import lock_league
from tournaments.models import BotVersion, Match, Player, Result, Seat, Tournament
from tournaments.results import entering, records
from tournaments.results.entries import is_decided


@dataclass
class _BotMatch:
    match: Match
    versions: list[BotVersion]
    result: Result
    logs: list[str]  # By side, as are the faults. Both are of the last game.
    faults: list[str | None]
    notebooks: defaultdict[int | None, Notebook]  # By version, for all the games.


def play(match_ids: Sequence[int], seconds: float) -> tuple[Callable[[], None], list[int]]:
    """Play the matches of the first one's tournament, as a job. Begin none after `seconds`.

    Returns the step that stores them, and the matches left for later. A result depends on the
    tournament's seed, never on who plays it or when.
    """
    stop_at = time.monotonic() + seconds
    tournament = Tournament.objects.filter(matches=match_ids[0]).select_related("league").first()
    if tournament is None:
        return lambda: None, list(match_ids[1:])
    ready = Match.objects.filter(pk__in=match_ids, status=Match.Status.READY)
    # Revisions are read before seats, so that a result is dropped if its seats have since changed.
    matches, seated = list(ready.order_by("pk")), _seated(match_ids)
    played: list[_BotMatch] = []
    left = []
    for match in matches:
        if match.tournament_id != tournament.pk or (played and time.monotonic() > stop_at):
            left.append(match.pk)
        elif sides := seated[match.pk]:
            match.tournament = tournament
            played.append(_play_match(match, sides))
    return lambda: _store(tournament, played, ready), left


def _seated(match_ids: Sequence[int]) -> defaultdict[int, list[list[Player]]]:
    """Return each match's players by side. Each player is read once, however many their seats."""
    seats = list(Seat.objects.filter(match__in=match_ids).values_list("match", "side", "player"))
    players = Player.objects.select_related("bot__bot").in_bulk({seat[2] for seat in seats})
    sides = defaultdict(list)
    for match, side, player in seats:
        sides[match, side].append(players[player])
    seated = defaultdict(list)
    for match, side in sorted(sides):
        seated[match].append(sides[match, side])
    return seated


def _store(tournament: Tournament, played: list[_BotMatch], ready: QuerySet[Match]) -> None:
    if not played or not ready.exists():
        return
    with lock_league(tournament.league_id):
        revisions = dict(ready.values_list("pk", "revision"))
        played = [each for each in played if revisions.get(each.match.pk) == each.match.revision]
        entering.make_first_results_final(tournament, [each.result for each in played])
        for each in played:
            # Partners share a log, which neither owner may read. Each has notes of its own.
            is_shared = len(each.versions) > len(each.logs)
            for side, version in enumerate(each.versions):
                log, fault = ("", None) if is_shared else (each.logs[side], each.faults[side])
                notes = each.notebooks[version.pk].notes
                runs.keep_log(version, each.match, log, fault, notes, each.result.record)
                if version.bot.owner_id and tournament.league.is_arena:
                    checks.note_ladder_match(version, fault)


def give_up(match_id: int, reason: str) -> None:
    matches = Match.objects.filter(pk=match_id)
    for league in matches.values_list("tournament__league", flat=True):
        with lock_league(league):
            matches.update(error=reason)


class _Partners:
    """Two bots on one side. The arena opens a side's seats in turn."""

    def __init__(self, bots: list[ArenaBot]) -> None:
        self.name = " + ".join(bot.name for bot in bots)
        self._turns = cycle(bots)

    def open(self, random_seed: int) -> arena.SeatedBot:
        return next(self._turns).open(random_seed)


def _side(bots: list[ArenaBot]) -> ArenaBot:
    return bots[0] if len(bots) == 1 else _Partners(bots)


def _play_match(match: Match, sides: list[list[Player]]) -> _BotMatch:
    versions = [player.bot for side in sides for player in side if player.bot]
    with runs.playable(versions) as bots:
        each = iter(bots)
        by_side = [_side([next(each) for _player in side]) for side in sides]
        return _play_games(match, versions, sides, by_side)


@lru_cache(maxsize=16)
def _rules(game: str, sides: int, options: tuple[tuple[str, object], ...]) -> Rules:
    return rules_for_sides(game, sides, without_wins(dict(options)))


def _play_games(
    match: Match, versions: list[BotVersion], sides: list[list[Player]], bots: list[ArenaBot]
) -> _BotMatch:
    count, tournament = len(bots), match.tournament
    rules = _rules(match.game, count, tuple(match.rules.items()))
    headers = {"Event": tournament.name, "Round": str(match.round), "Table": str(match.table)}
    result = Result(match=match)
    games: list[Record] = []
    orders = []
    notebooks = defaultdict[int | None, Notebook](Notebook)
    for game in range(limits.GAMES):
        # Each game moves every side round by a seat.
        seating = [(side + game) % count for side in range(count)]
        seed = runs.seed(tournament.seed, match.round, match.table, game)
        played = play_match(rules, [bots[side] for side in seating], seed)
        seats = [cycle(sides[side]) for side in seating]
        players = [next(seats[rules.side_of(seat)]) for seat in range(rules.players)]
        games.append(Record([player.name for player in players], played.match, headers))
        for note in sorted(played.notes):
            notebooks[players[note.seat].bot_id].add(note._replace(game=game + 1))
        orders.append([seating.index(side) for side in range(count)])
        records.fill(result, games, orders)
        may_draw = not match.key and len(games) >= tournament.best_of
        scores = result.games or [result.scores]
        if result.forfeits or may_draw or is_decided(scores, tournament.best_of, match.wins):
            break
    result.record = "\n".join(map(write_record, games))
    logs, faults = [played.logs[i] for i in orders[-1]], [played.faults[i] for i in orders[-1]]
    return _BotMatch(match, versions, result, logs, faults, notebooks)
