"""Standings and ratings of results, wherever those came from."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from analytics import standings as counting
from analytics.files import ResultsFile
from analytics.files.dates import clear_date
from analytics.knockouts import by_depth
from analytics.results import MatchResult, Side, Wins
from analytics.scoring import Scoring
from doublesix.library.duels import DuelResult
from doublesix.library.files import read_records, read_results
from doublesix.library.tables import Table
from engine.errors import RecordError
from engine.records import Record

if TYPE_CHECKING:
    from plotly.graph_objects import Figure

    from analytics.ratings import Fit

Played: TypeAlias = MatchResult | Record | DuelResult
Results: TypeAlias = str | PathLike[str] | ResultsFile | Played | Iterable[Played | str]


class Standings(Table):
    """The rows of `doublesix standings`, best first."""

    def __init__(self, rows: Sequence[counting.Row], scoring: Scoring) -> None:
        super().__init__(scoring.columns, (row.as_dict() for row in rows))
        self._rows = rows

    def figure(self) -> "Figure":
        """Draw the matches that the leaders won, drew and lost."""
        from analytics.figures.bars import ranking

        return ranking(self._rows, str)


class Ratings(Table):
    """Each player's rating with its 95% interval, best first."""

    def __init__(self, fit: "Fit") -> None:
        rows = (
            {
                "rank": each.rank,
                "name": each.player,
                "rating": round(each.rating, 1),
                "low": round(each.low, 1),
                "high": round(each.high, 1),
                "played": each.played,
                "group": each.group,
            }
            for each in fit.ratings
        )
        columns = ["rank", "name", "rating", "low", "high", "played"]
        if any(each.group for each in fit.ratings):
            columns.append("group")
        super().__init__(columns, rows)
        self._fit = fit

    @property
    def home(self) -> float:
        """What playing at home is worth in rating points: 0 unless the results show otherwise."""
        return round(self._fit.home.points, 1) if self._fit.home else 0.0

    def chance(
        self, side: str | Sequence[str], other: str | Sequence[str], *, home: bool = False
    ) -> float:
        """Return the probability that `side` beats `other`. Each is a name, or partners' names.

        With `home`, `side` plays at home. Otherwise neither does.
        """
        ours, theirs = ([each] if isinstance(each, str) else each for each in (side, other))
        if unknown := {*ours, *theirs} - {each.player for each in self._fit.ratings}:
            raise ValueError(f"{min(unknown)!r} has no rating")
        return self._fit.chance(ours, theirs, home=home)

    def figure(self) -> "Figure":
        """Draw the leaders' ratings, each with its interval."""
        from analytics.figures.ratings import Interval, intervals
        from analytics.figures.theme import Subject

        if not self:
            raise ValueError("nobody has a rating, so there is nothing to draw")
        rows = [
            Interval(Subject(row["name"]), row["rating"], row["low"], row["high"]) for row in self
        ]
        return intervals(rows, str)


def standings(
    results: Results,
    *,
    points: tuple[float, float, float] | None = None,
    order: Sequence[str] | None = None,
    target: int | None = None,
    by: Literal["player", "side"] = "player",
) -> Standings:
    """Count a file, records or duels into standings. The options are the command's flags."""
    if by not in ("player", "side"):
        raise ValueError(f'by is "player" or "side", not {by!r:.40}')
    if order is not None:
        order = tuple(order.split(",") if isinstance(order, str) else order)
    found, matches = _load(results)
    options: dict[str, Any] = {}
    extras: dict[str, Any] = {}
    if found:
        if len(found.tables) > 1:
            raise ValueError("this export has several tables: pass one from its `tables`")
        found = found.tables[0][1] if found.tables else found
        matches, options = found.results_by(by), dict(found.export.scoring if found.export else {})
        extras = {key: getattr(found, key) for key in ("names", "entrants", "adjustments")}
    given: dict[str, Any] = {"points": points, "order": order, "target": target}
    scoring = Scoring(**options | {key: each for key, each in given.items() if each is not None})
    if target:
        matches = [replace(match, target=None) for match in matches]
    rows = counting.standings(matches, scoring, by=by, **extras)
    return Standings(by_depth(rows, found.depths if found and not order else {}), scoring)


def ratings(results: Results, *, drift: bool = True) -> Ratings:
    """Rate the players of a file, records or duels. Use `drift=False` for bots."""
    from analytics.ratings import fit

    return Ratings(fit(_load(results)[1], drift=drift))


def _load(source: Results) -> tuple[ResultsFile | None, list[MatchResult]]:
    if isinstance(source, str | PathLike):
        is_record = "\n" in str(source) or str(source).lower().endswith(".dom")
        source = read_records(source) if is_record else read_results(source)
    if isinstance(source, ResultsFile):
        return source, source.results
    listed = [source] if isinstance(source, Played) else source
    return None, [match for each in listed for match in _results_in(each)]


def _results_in(played: Played | str) -> list[MatchResult]:
    if isinstance(played, DuelResult):
        return played.results
    if isinstance(played, MatchResult):
        return [played]
    if isinstance(played, Record):
        return [_result_of(played)] if played.match.over else []
    if isinstance(played, str) and "\n" in played:
        return [match for record in read_records(played) for match in _results_in(record)]
    raise TypeError(f"{played!r:.60} is not a result, a record or what `play` returns")


def _result_of(record: Record) -> MatchResult:
    match, rules = record.match, record.match.rules
    seated = [name for names in record.sides for name in names]
    if twice := [name for name in seated if seated.count(name) > 1]:
        message = f"{twice[0]!r} is on more than one side: give each player a name of their own"
        raise RecordError(record.line, message)
    forfeited = None if match.forfeiter is None else rules.side_of(match.forfeiter)
    sides = tuple(
        Side(tuple(names), score, forfeited=side == forfeited)
        for side, (names, score) in enumerate(zip(record.sides, match.scores, strict=True))
    )
    wins = Wins.LOWEST if rules.variant.lowest_wins else Wins.HIGHEST
    day = clear_date(record.headers.get("Date", ""))
    return MatchResult(sides, day, target=rules.target or None, wins=wins)
