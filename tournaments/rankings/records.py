"""A league's records and winning streaks, for each game. Teams have their own."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple, TypedDict

from analytics.summaries.streaks import streaks_of, winning_margin
from tournaments.leagues import past_names
from tournaments.models import Honour, League, Match, Player, Tournament
from tournaments.rankings.lines import Line, line_of
from tournaments.standings import order_of_play
from tournaments.standings.stored_results import StoredResult

_MOST_HOLDERS = 4
_LEAST = 2  # One win is no run, and one title is no record.

Kind = Literal["titles", "matches", "longest-streak", "current-streak"]


class Holder(TypedDict):
    name: str
    url: str


class Record(TypedDict):
    kind: Kind
    figure: int
    holders: list[Holder]
    others: int  # How many more share it.


class RecordBook(TypedDict):
    game: str
    of_teams: bool
    records: list[Record]
    margin: int
    widest_win: list[Line]  # The first match to be won by that margin, if there is one.


class _Category(NamedTuple):
    game: str
    of_teams: bool


def books(
    league: League,
    tournaments: Mapping[int, Tournament],
    played: Sequence[StoredResult],
    honours: Sequence[Honour],
) -> list[RecordBook]:
    """Make a book for each game that these tournaments play, the busiest first."""
    of_teams = {pk for pk, each in tournaments.items() if each.is_team_event}
    results = defaultdict(list)
    for each in order_of_play.in_order(played):
        if each.tournament in tournaments and not each.result.is_unplayed:
            results[_Category(each.game, each.tournament in of_teams)].append(each)
    if not results:
        return []  # A federation may have thousands of players, and no match of its own.
    titles: defaultdict[_Category, Counter[str]] = defaultdict(Counter)
    for honour in honours:
        if honour.place == 1 and (won := honour.tournament):
            titles[_Category(won.game, won.is_team_event)][str(honour.player_id)] += 1
    players = {str(each.pk): each for each in league.players.all()}
    busiest = sorted(results, key=lambda category: (-len(results[category]), category))
    return [_book(each, results[each], titles[each], players) for each in busiest]


def _book(
    category: _Category,
    played: list[StoredResult],
    titles: Mapping[str, int],
    players: Mapping[str, Player],
) -> RecordBook:
    streaks = streaks_of(each.result for each in played).items()
    records = [
        _record("titles", titles, players),
        _record("matches", {key: own.played for key, own in streaks}, players),
        _record("longest-streak", {k: own.longest for k, own in streaks}, players),
        _record("current-streak", {k: own.current for k, own in streaks}, players),
    ]
    widest = max(played, key=lambda each: winning_margin(each.result))
    margin = winning_margin(widest.result)
    found = Match.objects.filter(pk=widest.match).select_related("tournament").detailed()
    return RecordBook(
        game=category.game,
        of_teams=category.of_teams,
        records=[each for each in records if each],
        margin=margin,
        widest_win=list(map(line_of, past_names.in_matches(found))) if margin else [],
    )


def _record(kind: Kind, figures: Mapping[str, int], players: Mapping[str, Player]) -> Record | None:
    best = max(figures.values(), default=0)
    if best < _LEAST:
        return None
    # A player who was merged away after the results were read is left for the next refit.
    tied = sorted(
        (players[key] for key, figure in figures.items() if figure == best and key in players),
        key=lambda each: (each.key, each.pk),
    )
    holders = [Holder(name=str(e), url=e.get_absolute_url()) for e in tied[:_MOST_HOLDERS]]
    return Record(kind=kind, figure=best, holders=holders, others=len(tied) - len(holders))
