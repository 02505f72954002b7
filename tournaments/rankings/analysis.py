"""Working out all that the dashboards show of one ranking. Only a worker calls it."""

import hashlib
from collections import Counter, defaultdict
from dataclasses import asdict, dataclass, replace
from datetime import date, timedelta
from typing import Any, Literal, NotRequired, TypedDict

from django.db.models import Count, Q, Sum

from analytics import ratings
from analytics.ratings import Changes, Fit
from analytics.results import MatchResult
from analytics.summaries.calibration import calibration
from analytics.summaries.careers import Career, WinRecord, careers_of
from analytics.summaries.hands import MatchHands, sum_hands
from analytics.summaries.histories import (
    history_as_it_stood,
    history_by_match,
    history_in_hindsight,
    race,
)
from tournaments import models
from tournaments.federations import clubs, licences, weights
from tournaments.models import Entrant, Player, Ranking, Rating
from tournaments.rankings import comparisons
from tournaments.rankings.periods import Period, all_matches_of, matches_of, period_of
from tournaments.rankings.rated import as_places, as_wins, neutral, team_ids
from tournaments.standings import counting, order_of_play
from tournaments.standings.stored_results import StoredResult

PARTNERSHIPS_KEPT = 200  # The best and, as many again, the worst.
_RUNS_OF_BOTS = 5
_MOST_REFITTED = 2_000  # Matches. With more, one fit shows the changes well enough.

HistoryKind = Literal["as-it-stood", "hindsight", "matches"]


class RankingReport(TypedDict):
    """What is stored of a whole ranking. Its lists hold the tuples of `analytics.summaries`."""

    settings: dict[str, float]
    groups: int
    history: HistoryKind
    rounds: list[int]
    unrated_races: NotRequired[dict[str, list[float]]]  # Of those with only byes, for example.
    partnerships: list[Any]  # Two players, and then their record.
    pairs: int
    lucky_pairs: int
    hands: dict[str, int]
    bands: list[Any]
    legs: int  # How many of the matches are legs of teams' fixtures.
    home: dict[str, float] | None  # The fields of an `Advantage`, if there is one.
    risers: list[int]  # The players who have clearly improved, greatest rise first.


class Profile(TypedDict):
    history: list[Any]  # A date or a count of matches, and then rating, low and high.
    race: list[float]
    won: float
    recent: list[Any]
    partners: dict[str, list[float]]
    opponents: dict[str, list[float]]
    hands: dict[str, int]
    peers: NotRequired[dict[str, Any]]  # See `rankings.comparisons`.


@dataclass(frozen=True)
class Analysis:
    """A ranking and its ratings, fitted and not yet stored."""

    ranking: Ranking
    ratings: list[Rating]
    fit: Fit


def digest(ranking: Ranking) -> str:
    """Return a digest that changes whenever the analysis might. It covers merges of players."""
    matches, league = all_matches_of(ranking), ranking.league
    club_ids = clubs.ids(league)
    players = Player.objects.filter(league__in=[league.pk, *club_ids])
    roster = players.aggregate(Count("pk"), Sum("pk"))
    if club_ids:
        roster["identities"] = licences.identities(league)
    results = [counting.checksum(matches), counting.bye_ids(matches)]
    results.append(counting.checksum(neutral(matches)))
    if ranking.season:
        seasons = league.tournaments.order_by("pk").values_list("pk", "season")
        of_clubs = weights.of_clubs(league).order_by("pk").values_list("tournament", "season")
        results += [[pk, season or 0] for pk, season in (*seasons, *of_clubs)]
    ranked_apart = _on_the_ladder(ranking) if league.is_arena else team_ids(league)
    parts = (results, roster, _points(ranking), sorted(ranked_apart))
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _points(ranking: Ranking) -> tuple[float, float, float]:
    """Return the points for a win, a draw and a loss in the table beside the ranking."""
    return counting.Scope(ranking.league, ranking.season).scoring.points


def analyse(ranking: Ranking, played: list[StoredResult] | None = None) -> Analysis:
    """Fit and summarise a ranking. Pass its game's results as `played` if you have them already.

    The ratings rest on all results up to the end of the period. All else is the period's own.
    """
    period = period_of(ranking, played)
    played = period.counted
    game_hands, hands = sum_hands(_sheets(ranking, {each.match: each.result for each in played}))
    rated, known = _rated(ranking, played), _rated(ranking, period.known)
    results, known_results = ([result for _match, result in each] for each in (rated, known))
    fit = ratings.fit(known_results, drift=not ranking.is_for_bots)
    careers, unsettled = careers_of(rated, fit), _unsettled(ranking, period.known)
    _leave_out(careers, unsettled)
    listed = _with_ranks(ranking, fit, results, unsettled)
    changes = _changes(ranking, period, fit, {figures["player"] for figures in listed})
    rounds, races = race(_rounds(played), _points(ranking))
    kind, histories = _histories(known, fit, period.since)
    pairs = [pair for pair in _partnerships(careers) if pair[0] not in unsettled]
    kept = pairs[:PARTNERSHIPS_KEPT] + pairs[PARTNERSHIPS_KEPT:][-PARTNERSHIPS_KEPT:]
    ranking.matches = sum(len(result.stayed) > 1 for result in results)
    of_teams = set(clubs.tournaments(ranking.league).exclude(card={}).values_list("pk", flat=True))
    ranking.report = RankingReport(
        settings=asdict(fit.settings),
        groups=len({figures["group"] for figures in listed}),
        history=kind,
        rounds=rounds,
        partnerships=[[one, other, *record] for one, other, record in kept],
        pairs=len(pairs),
        lucky_pairs=sum(record.surplus > record.luck for *_players, record in pairs),
        hands=game_hands,
        bands=calibration(_forecasts(results, ranking.is_for_bots)),
        legs=sum(each.tournament in of_teams for each in played),
        home=fit.home._asdict() if fit.home else None,
        risers=[int(player) for player in changes.risers],
    )
    rows = []
    for figures in listed:
        player = figures["player"]
        profile = _profile(
            careers[player], histories[player], races[player], hands.get(player, Counter())
        )
        figures |= {"player_id": int(figures.pop("player")), "points": races[player][-1]}
        if change := changes.by_player.get(player):
            figures.update(change=change.points, change_low=change.low, change_high=change.high)
        rows.append(Rating(**figures, profile=profile))
    comparisons.add_to_profiles(rows, played)
    with_ratings = {str(each.player_id) for each in rows}
    ranking.report["unrated_races"] = {
        p: races[p] for p in races if p not in with_ratings and p not in unsettled
    }
    return Analysis(ranking, rows, fit)


def _unsettled(ranking: Ranking, played: list[StoredResult]) -> set[str]:
    """Return the keys of the clubs' players who count as none of the federation's.

    They are in the fit, so that the others at their table are rated, and are shown nowhere.
    """
    if not clubs.ids(ranking.league):
        return set()
    seen = {p for each in played for side in each.result.sides for p in side.players}
    return seen - set(map(str, ranking.league.players.values_list("pk", flat=True)))


def _leave_out(careers: dict[str, Career], unsettled: set[str]) -> None:
    for career in careers.values():
        for records in (career.partners, career.opponents):
            for player in records.keys() & unsettled:
                del records[player]


def _rated(ranking: Ranking, played: list[StoredResult]) -> list[tuple[int, MatchResult]]:
    contested = [(each.match, each.result) for each in played if len(each.result.sides) > 1]
    if ranking.is_for_bots:
        return [(match, as_wins(result)) for match, result in contested]
    if ranking.league.is_online:
        return [(match, as_places(result)) for match, result in contested]
    return contested


def _with_ranks(
    ranking: Ranking, fit: Fit, results: list[MatchResult], unsettled: set[str]
) -> list[dict[str, Any]]:
    """List the figures of those who played in these results, ranked among themselves.

    On the site's ladder, only the versions still there are ranked.
    """
    contested = (stayed for result in results if len(stayed := result.stayed) > 1)
    played = Counter(p for stayed in contested for side in stayed for p in set(side.players))
    for player in unsettled:
        del played[player]
    to_rank = played.keys() & _on_the_ladder(ranking) if ranking.league.is_arena else played.keys()
    among = fit.ratings if len(to_rank) == len(fit.ratings) else fit.among(to_rank)
    ranked = {each.player: asdict(each) for each in among}
    unranked = dict.fromkeys(("rank", "best_rank", "worst_rank"))
    return [
        (ranked.get(each.player) or asdict(each) | unranked) | {"played": played[each.player]}
        for each in fit.ratings
        if each.player in played
    ]


def _changes(ranking: Ranking, period: Period, fit: Fit, listed: set[str]) -> Changes:
    """Measure who changed. A bot's version never does, and a season may have no dates to go by."""
    if ranking.is_for_bots or not any(each.result.day for each in period.counted):
        return Changes({}, [])
    found = ratings.changes_of([each.result for each in period.known], fit, period.since)
    return found._replace(risers=[player for player in found.risers if player in listed])


def _on_the_ladder(ranking: Ranking) -> set[str]:
    playing = Entrant.objects.filter(
        tournament__league=ranking.league, tournament__game=ranking.game, has_withdrawn=False
    )
    return set(map(str, playing.values_list("player", flat=True)))


def _forecasts(rated: list[MatchResult], is_for_bots: bool) -> list[tuple[float, float]]:
    """Forecast each match from earlier ones. For bots, the order of play stands in for the date."""
    if is_for_bots:
        days = (timedelta(_RUNS_OF_BOTS * index // len(rated)) for index in range(len(rated)))
        rated = [replace(r, day=date(2000, 1, 1) + day) for r, day in zip(rated, days, strict=True)]
    return ratings.forecasts(rated)


def _rounds(played: list[StoredResult]) -> list[list[MatchResult]]:
    """Group the results by tournament and round, in the order in which the rounds began."""
    rounds = defaultdict(list)
    for each in order_of_play.in_order(played):
        rounds[each.tournament, each.result.round or 0].append(each.result)

    def began(key: tuple[int, int]) -> date:
        days = [result.day for result in rounds[key] if result.day]
        is_all_byes = all(len(result.sides) == 1 for result in rounds[key])
        return min(days, default=date.max if is_all_byes else date.min)

    return [rounds[key] for key in sorted(rounds, key=began)]


def _sheets(ranking: Ranking, rated: dict[int, MatchResult]) -> list[MatchHands]:
    found = models.Result.objects.filter(~Q(hands=[]), match__in=matches_of(ranking), state="final")
    return [
        MatchHands([side.players for side in rated[match].sides], hands, endings, rated[match].wins)
        for match, hands, endings in found.values_list("match", "hands", "endings")
        if match in rated and len(hands[0]) == len(rated[match].sides)
    ]


def _partnerships(careers: dict[str, Career]) -> list[tuple[str, str, WinRecord]]:
    """List the pairs who have played together twice, those most above expectation first."""
    pairs = [
        (player, partner, WinRecord._make(record))
        for player, career in careers.items()
        for partner, record in career.partners.items()
        if player < partner and record[0] > 1
    ]
    return sorted(pairs, key=lambda pair: (-pair[2].surplus / (pair[2].luck or 1), pair[:2]))


def _histories(
    known: list[tuple[int, MatchResult]], fit: Fit, since: date | None
) -> tuple[HistoryKind, dict[str, list[Any]]]:
    if all(len(points) < 2 for points in fit.history.values()):
        spread, careers = fit.settings.spread, careers_of(known, fit)
        return "matches", {
            r.player: history_by_match(r, careers[r.player], spread) for r in fit.ratings
        }
    if is_small := len(known) <= _MOST_REFITTED:
        history = history_as_it_stood([result for _match, result in known], fit, since)
    else:
        history = history_in_hindsight(fit, since)
    return "as-it-stood" if is_small else "hindsight", {
        player: [(day.isoformat(), *figures) for day, *figures in points]
        for player, points in history.items()
    }


def _profile(
    career: Career, history: list[Any], points: list[float], hands: Counter[str]
) -> Profile:
    return Profile(
        history=[(when, *map(round, figures)) for when, *figures in history],
        race=points,
        won=career.won,
        recent=list(career.recent),
        partners={player: _brief(record) for player, record in career.partners.items()},
        opponents={player: _brief(record) for player, record in career.opponents.items()},
        hands=hands,
    )


def _brief(record: list[float]) -> list[float]:
    return [round(figure, 2) for figure in record]
