"""Playing a match between bots."""

from collections.abc import Callable
from itertools import cycle

from engine.arena import Bot, Player, play_match
from engine.records import Record, write_record
from engine.rules import rules_for_sides
from tournaments import limits
from tournaments.models import BotVersion, Match, Result
from tournaments.services import bot_checks, bot_runs, records, results
from tournaments.services.entries import is_decided
from tournaments.services.leagues import writing


def play(match_id: int) -> Callable[[], None]:
    """The job. The result depends on the tournament's seed, never on who plays it or when."""
    ready = Match.objects.filter(pk=match_id, status=Match.Status.READY)
    match = ready.select_related("tournament__league").detailed().first()
    if match is None:
        return lambda: None
    ids = [seat.player.bot_id for side in match.sides for seat in side]
    versions = list(map(BotVersion.objects.select_related("bot").in_bulk(ids).__getitem__, ids))
    with bot_runs.playable(versions) as bots:
        each = iter(bots)
        sides = [_side([next(each) for _seat in side]) for side in match.sides]
        result, logs, faults = _play_games(match, sides)

    def store() -> None:
        if not ready.exists():
            return
        with writing(match.tournament.league_id):
            if not ready.filter(revision=match.revision).exists():
                return
            results.make_final(match, result)
            if len(versions) > len(logs):  # Partners share a log, which neither owner may read.
                return
            for version, log, fault in zip(versions, logs, faults, strict=True):
                bot_runs.keep_log(version, match, log, fault)
                if version.bot.owner_id and match.tournament.league.is_arena:
                    bot_checks.note_ladder_match(version, fault)

    return store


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
    """The result, and by side the last game's log and fault."""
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
