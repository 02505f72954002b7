"""Compare the log-loss and time of Doublesix's ratings, Elo at its best and OpenSkill.

python -m benchmarks.ratings             simulated leagues, the intervals' coverage, and speed
python -m benchmarks.ratings --risers    how often a riser is named, wrongly and rightly
python -m benchmarks.ratings FILE ...    results files, each followed by its own flags, which are
                                         those of `doublesix ratings`

Each method sees only the matches before those that it forecasts. Elo's K and its bonus for playing
at home are picked with hindsight: for each file, and then one choice for all the files together.
"""

import argparse
import math
import random
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from openskill.models import PlackettLuce, PlackettLuceRating

from analytics.ratings import changes_of, fit
from analytics.results import MatchResult, Outcome, Side
from doublesix.commands import Refused
from doublesix.commands.results_file import add_column_arguments, load_results

Players = tuple[str, ...]
Forecaster = Callable[[Players, Players], float]  # The side at home comes first.
Method = Callable[[Sequence[MatchResult]], Forecaster]

ELO_BONUSES = range(0, 151, 10)
ELO_KS = (4, 8, 12, 16, 20, 24, 28, 32, 40, 48, 56, 64, 80, 96, 128)
RISER = "P0"
WORTH = {Outcome.WON: 1.0, Outcome.DRAWN: 0.5, Outcome.LOST: 0.0}


@dataclass(frozen=True)
class League:
    """Simulates a league, with new sides for every match. Strengths are in rating points.

    The first side gains `home`. Halfway through, the player `RISER` gains `rise` for good.
    """

    players: int
    matches: int
    side_size: int = 2
    spread: float = 150
    drift: float = 0
    weeks: int = 0
    margins: bool = False
    home: float = 0
    rise: float = 0

    def play(self, seed: int) -> tuple[list[MatchResult], dict[str, float]]:
        """Return the results, and the true ratings at the end."""
        dice = random.Random(seed)
        names = [f"P{number}" for number in range(self.players)]
        truth = {name: dice.gauss(0, self.spread) for name in names}
        results, week = [], 0
        for number in range(self.matches):
            while week < number * self.weeks // self.matches:
                week += 1
                truth = {n: dice.gauss(truth[n], self.drift / math.sqrt(52)) for n in names}
            if number == self.matches // 2:
                truth[RISER] += self.rise
            seated = dice.sample(names, 2 * self.side_size)
            ours, theirs = tuple(seated[::2]), tuple(seated[1::2])
            gap = fmean([truth[p] for p in ours]) - fmean([truth[p] for p in theirs])
            scores = self._scores(gap + self.home, dice)
            day = date(2020, 1, 6) + timedelta(weeks=week) if self.weeks else None
            results.append(MatchResult((Side(ours, scores[0]), Side(theirs, scores[1])), day))
        average = fmean(truth.values())
        return results, {name: 1500 + truth[name] - average for name in names}

    def _scores(self, gap: float, dice: random.Random) -> list[int]:
        if not self.margins:
            return [1, 0] if dice.random() < win_chance(gap) else [0, 1]
        # Hands up to 200 points. An edge in a hand is about 2.55 times as large over a match.
        scores = [0, 0]
        while max(scores) < 200:
            winner = 1 if dice.random() > win_chance(gap / 2.55) else 0
            scores[winner] += 1 + int(dice.gammavariate(2, 14))
        return scores


LEAGUES = {
    "club, wins only, no dates": League(16, 400),
    "club, scores, a year": League(24, 1_000, spread=100, drift=40, weeks=52, margins=True),
    "singles, wins only, 4 years": League(60, 4_000, side_size=1, drift=60, weeks=208),
    "federation, scores, 3 years": League(300, 10_000, drift=50, weeks=156, margins=True),
}
LARGE = League(1_000, 50_000, drift=50, weeks=260, margins=True)
STEADY_LEAGUES = {
    "12 in singles, 300 matches, wins only": League(12, 300, side_size=1, weeks=30),
    "12 in singles, 600 matches, scores": League(12, 600, side_size=1, weeks=30, margins=True),
    "20 in singles, 2,000 matches, scores": League(20, 2_000, side_size=1, weeks=50, margins=True),
    "16 in pairs, 400 matches, scores": League(16, 400, weeks=30, margins=True),
    "24 in pairs, 2,000 matches, scores": League(24, 2_000, weeks=50, margins=True),
}


def win_chance(gap: float) -> float:
    return 1 / (1 + 10 ** (-gap / 400))


def doublesix(results: Sequence[MatchResult]) -> Forecaster:
    return partial(fit(results).chance, home=True)


def elo(results: Sequence[MatchResult], k: float, bonus: float = 0) -> Forecaster:
    ratings: defaultdict[str, float] = defaultdict(float)

    def chance(ours: Players, theirs: Players) -> float:
        gap = fmean([ratings[p] for p in ours]) - fmean([ratings[p] for p in theirs])
        return win_chance(gap + bonus)

    for result in results:
        ours, theirs = (side.players for side in result.sides)
        change = k * (WORTH[result.outcomes()[0]] - chance(ours, theirs))
        for players, sign in ((ours, 1), (theirs, -1)):
            for player in players:
                ratings[player] += sign * change
    return chance


def openskill(results: Sequence[MatchResult]) -> Forecaster:
    model = PlackettLuce()
    ratings: defaultdict[str, PlackettLuceRating] = defaultdict(model.rating)
    for result in results:
        teams = [[ratings[player] for player in side.players] for side in result.sides]
        rated = model.rate(teams, ranks=[1 - WORTH[outcome] for outcome in result.outcomes()])
        for side, team in zip(result.sides, rated, strict=True):
            ratings.update(zip(side.players, team, strict=True))
    return lambda *sides: model.predict_win([[ratings[p] for p in side] for side in sides])[0]


def splits(results: Sequence[MatchResult]) -> Iterator[tuple[list[MatchResult], list[MatchResult]]]:
    """Yield past and future results five times: by the last five years, or else by tenths."""
    duels = [r for r in results if len(r.sides) == 2 and not any(s.forfeited for s in r.sides)]
    duels.sort(key=lambda result: result.day or date.min)
    periods = [result.day.year if result.day else 0 for result in duels]
    if len(set(periods)) < 10:
        periods = [10 * number // len(duels) for number in range(len(duels))]
    for period in sorted(set(periods))[1:][-5:]:
        start = periods.index(period)
        yield duels[:start], duels[start : start + periods.count(period)]


class Score(NamedTuple):
    """Holds the mean log-loss, with a draw as half a win, and the mean seconds for a fit."""

    loss: float
    seconds: float
    forecasts: int


def measure(method: Method, leagues: Sequence[Sequence[MatchResult]]) -> Score:
    losses, seconds = [], []
    for results in leagues:
        for past, future in splits(results):
            start = time.perf_counter()
            chance = method(past)
            seconds.append(time.perf_counter() - start)
            for result in future:
                p = min(max(chance(*(side.players for side in result.sides)), 1e-9), 1 - 1e-9)
                won = WORTH[result.outcomes()[0]]
                losses.append(-won * math.log(p) - (1 - won) * math.log(1 - p))
    return Score(fmean(losses), fmean(seconds), len(losses))


def coverage(league: League, seeds: int) -> float:
    """Return the share of true ratings that lie within their 95% intervals."""
    played = [league.play(seed) for seed in range(seeds)]
    return fmean(
        rating.low <= truth[rating.player] <= rating.high
        for results, truth in played
        for rating in fit(results).ratings
    )


def risers(league: League, seeds: int) -> list[list[str]]:
    """Play the league this many times, and list the risers who are named each time."""
    seasons = (league.play(seed)[0] for seed in range(seeds))
    return [changes_of(results, fit(results)).risers for results in seasons]


def scores(leagues: Sequence[Sequence[MatchResult]], bonuses: Sequence[int]) -> dict[str, Score]:
    """Measure each method, and Elo with every K and every one of these bonuses."""
    methods: dict[str, Method] = {"Doublesix": doublesix, "OpenSkill": openskill}
    for k, bonus in product(ELO_KS, bonuses):
        methods[f"Elo, K={k}, home {bonus}"] = partial(elo, k=k, bonus=bonus)
    return {name: measure(method, leagues) for name, method in methods.items()}


def together(parts: Sequence[Score]) -> Score:
    losses, seconds, forecasts = zip(*parts, strict=True)
    return Score(fmean(losses, forecasts), fmean(seconds), sum(forecasts))


def compare(measured: dict[str, Score]) -> None:
    elos = sorted((name for name in measured if name.startswith("Elo")), key=measured.__getitem__)
    best, plain = elos[0], next(name for name in elos if name.endswith("home 0"))
    for name in dict.fromkeys(["Doublesix", best, plain, "OpenSkill"]):
        loss, seconds, _ = measured[name]
        change = loss / measured[best].loss - 1
        print(f"  {name:<21} log-loss {loss:.4f} ({change:+.1%} on Elo)  {seconds:.3f} s a fit")


def compare_files(files: Sequence[argparse.Namespace]) -> None:
    measured = []
    for args in files:
        try:
            results = load_results(args.file, args).results
        except Refused as refusal:
            sys.exit(str(refusal))
        if not any(splits(results)):
            sys.exit(f"{args.file}: a forecast needs at least two matches of two sides.")
        home = fit(results).home
        print(f"{args.file}: playing at home is worth {home.points if home else 0:.0f}")
        measured.append(scores([results], ELO_BONUSES))
        compare(measured[-1])
    if len(files) > 1:
        print("All the files together")
        compare({name: together([each[name] for each in measured]) for name in measured[0]})


def report_risers(seeds: int) -> None:
    for name, league in STEADY_LEAGUES.items():
        wrongly = fmean(map(bool, risers(league, seeds)))
        rightly = fmean(RISER in named for named in risers(replace(league, rise=200), seeds))
        print(f"{name}: a false riser in {wrongly:.1%}, a rise of 200 found in {rightly:.1%}")


def race(league: League, methods: dict[str, Method]) -> None:
    print(f"{league.matches:,} results of {league.players:,} players")
    results, _ = league.play(0)
    for name, method in methods.items():
        start = time.process_time()
        method(results)
        print(f"  {name:<11} {time.process_time() - start:.2f} s of processor time")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("file", metavar="FILE", nargs="?")
    parser.add_argument("--risers", action="store_true", help="measure who is said to improve")
    parser.add_argument("--seeds", type=int, default=200, help="leagues of each kind, for --risers")
    add_column_arguments(parser)
    words = sys.argv[1:]
    starts = [at for at, word in enumerate(words) if Path(word).is_file()]
    cuts = pairwise([0, *starts[1:], len(words)])
    files = [parser.parse_args(words[start:end]) for start, end in cuts]
    if files[0].file:
        compare_files(files)
    elif files[0].risers:
        report_risers(files[0].seeds)
    else:
        report_simulations()


def report_simulations() -> None:
    for name, league in LEAGUES.items():
        covered = coverage(league, seeds=1_500 // league.players)
        print(f"{name}: the intervals cover {covered:.1%}")
        seasons = [league.play(seed)[0] for seed in range(max(1, 10_000 // league.matches))]
        compare(scores(seasons, bonuses=[0]))
    race(LARGE, {"Doublesix": doublesix, "Elo": partial(elo, k=32), "OpenSkill": openskill})


if __name__ == "__main__":
    main()
