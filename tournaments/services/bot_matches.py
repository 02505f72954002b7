"""Playing a match between bots."""

import hashlib
from collections.abc import Callable

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import rules_for_sides
from tournaments import limits
from tournaments.models import BotVersion, Match, Result
from tournaments.services import records, results
from tournaments.services.entries import is_decided
from tournaments.services.leagues import writing


def play(match_id: int) -> Callable[[], None]:
    """The job. The result depends on the tournament's seed, never on who plays it or when."""
    ready = Match.objects.filter(pk=match_id, status=Match.Status.READY)
    match = ready.select_related("tournament__league").detailed().first()
    if match is None:
        return lambda: None
    result = _play_games(match)

    def store() -> None:
        if ready.exists():
            with writing(match.tournament.league_id):
                if ready.filter(revision=match.revision).exists():
                    results.make_final(match, result)

    return store


def give_up(match_id: int, reason: str) -> None:
    matches = Match.objects.filter(pk=match_id)
    for league in matches.values_list("tournament__league", flat=True):
        with writing(league):
            matches.update(error=reason)


def _play_games(match: Match) -> Result:
    players = [side[0].player for side in match.sides]
    versions = BotVersion.objects.select_related("bot").in_bulk([p.bot_id for p in players])
    bots = [HOUSE_BOTS[versions[player.bot_id].bot.slug] for player in players]
    count = len(players)
    rules = rules_for_sides(match.game, count, match.rules)
    result = Result(match=match)
    played: list[Record] = []
    orders = []
    for game in range(limits.GAMES):
        # Each game moves every side round by a seat.
        seating = [(side + game) % count for side in range(count)]
        outcome = play_match(rules, [bots[side] for side in seating], _seed(match, game))
        names = [players[seating[rules.side_of(seat)]].name for seat in range(rules.players)]
        headers = {"Event": match.tournament.name, "Round": match.round, "Table": match.table}
        played.append(Record(tuple(names), outcome.match, {k: str(v) for k, v in headers.items()}))
        orders.append([seating.index(side) for side in range(count)])
        records.fill(result, played, orders)
        best_of = match.tournament.best_of
        may_draw = not match.key and len(played) >= best_of
        if result.forfeits or may_draw or is_decided(result.games or [result.scores], best_of):
            break
    result.record = "\n".join(map(write_record, played))
    return result


def _seed(match: Match, game: int) -> int:
    place = f"{match.tournament.seed}/{match.round}/{match.table}/{game}"
    return int.from_bytes(hashlib.sha256(place.encode()).digest()[:16])
