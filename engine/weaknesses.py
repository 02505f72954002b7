"""Where a player loses points: many reviews, added up by kind of mistake and stage of the hand."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from math import fsum, sqrt

from scipy.special import stdtrit

from engine.advice import costliest
from engine.findings import YARDSTICKS, Finding, Slip, Stage
from engine.mistakes import Kind

PER_DECISIONS = 100
"""Every figure is the points lost in this many decisions."""

Points = dict[Kind, dict[Stage, float]]


@dataclass(frozen=True)
class Example:
    """A costly move. All its numbers count from 1."""

    match: int
    game: int
    hand: int
    move: int
    frame: int
    """The number that a replay gives the move, which leaves out the ends of turns."""
    stage: Stage
    kinds: tuple[Kind, ...]
    played: str
    best: str
    cost: float
    replay: str | None = None
    """The address of the move, on a site."""


@dataclass
class Tally:
    """A player's findings in matches that share their luck: one match, or one deal of a duel."""

    decisions: int = 0
    own: Points = field(default_factory=dict)
    house: dict[str, Points] = field(default_factory=dict)
    examples: list[Example] = field(default_factory=list)

    def add(self, findings: Iterable[Finding], match: int, game: int = 1) -> None:
        examples = self.examples
        for each in findings:
            self.decisions += 1
            _charge(self.own, each.stage, each.own)
            for name, slip in each.house.items():
                _charge(self.house.setdefault(name, {}), each.stage, slip)
            examples.append(_example(each, match, game))
        worst = [each for kind in Kind for each in _worst_of_kind(examples, kind)]
        worst += [each for stage in Stage for each in _worst_of_stage(examples, stage)]
        self.examples = list(dict.fromkeys(worst))


@dataclass(frozen=True)
class Estimate:
    """Points lost in 100 decisions, and the 95% interval. One match gives no interval."""

    points: float
    low: float | None
    high: float | None


@dataclass(frozen=True)
class Figures:
    """What the player lost, and what each house bot would have lost in the same positions."""

    loss: Estimate
    house: dict[str, Estimate]


@dataclass(frozen=True)
class KindGroup(Figures):
    kind: Kind
    stages: dict[Stage, Figures]
    examples: list[Example]


@dataclass(frozen=True)
class StageGroup(Figures):
    stage: Stage
    examples: list[Example]


@dataclass(frozen=True)
class Weaknesses:
    """The kinds add up to the total, and so do the stages. The kinds go by their `excess`."""

    decisions: int
    total: Figures
    kinds: list[KindGroup]
    stages: list[StageGroup]


def summarise(tallies: Sequence[Tally]) -> Weaknesses | None:
    """Add up independent tallies, or return None if they hold no decision."""
    tallies = [each for each in tallies if each.decisions]
    if not tallies:
        return None
    examples = [example for tally in tallies for example in tally.examples]
    counts = [tally.decisions for tally in tallies]

    def figures(kinds: Collection[Kind], stages: Collection[Stage]) -> Figures:
        def of(each_tally: Iterable[Points]) -> Estimate:
            return estimate([_add_up(points, kinds, stages) for points in each_tally], counts)

        house = {name: of(each.house.get(name, {}) for each in tallies) for name in YARDSTICKS}
        return Figures(of(each.own for each in tallies), house)

    def of_kind(kind: Kind) -> KindGroup:
        whole, stages = figures([kind], list(Stage)), {at: figures([kind], [at]) for at in Stage}
        return KindGroup(whole.loss, whole.house, kind, stages, _worst_of_kind(examples, kind))

    def of_stage(stage: Stage) -> StageGroup:
        whole = figures(list(Kind), [stage])
        return StageGroup(whole.loss, whole.house, stage, _worst_of_stage(examples, stage))

    met = {
        kind for tally in tallies for each in (tally.own, *tally.house.values()) for kind in each
    }
    kinds = [of_kind(kind) for kind in Kind if kind in met]
    kinds.sort(key=lambda group: (group.kind is Kind.OTHER, -excess(group)))
    total = figures(list(Kind), list(Stage))
    return Weaknesses(sum(counts), total, kinds, list(map(of_stage, Stage)))


def excess(figures: Figures) -> float:
    """Say how much of a weakness a loss is: what `tidy` would have lost too is none.

    A careless player loses more than `tidy` in every kind. What no house bot would have lost
    counts twice, since it takes a habit to do worse even than `random`.
    """
    own, worst = figures.loss.points, max(each.points for each in figures.house.values())
    return own - figures.house["tidy"].points + max(own - worst, 0)


def estimate(losses: Sequence[float], decisions: Sequence[int]) -> Estimate:
    """Estimate a ratio from each tally's totals, since its decisions are not independent.

    The figure is negative where the moves played did better than those that the search chose.
    """
    count, total = len(losses), sum(decisions)
    mean = fsum(losses) / total  # So that the order of the tallies cannot change the rounding.
    if count < 2:
        return Estimate(_scaled(mean), None, None)
    squares = fsum((loss - mean * n) ** 2 for loss, n in zip(losses, decisions, strict=True))
    reach = float(stdtrit(count - 1, 0.975)) * sqrt(squares * count / (count - 1)) / total
    return Estimate(_scaled(mean), _scaled(mean - reach), _scaled(mean + reach))


def _scaled(per_decision: float) -> float:
    return round(PER_DECISIONS * per_decision, 1) + 0.0  # The sum turns -0.0 into 0.0.


def _charge(points: Points, stage: Stage, slip: Slip) -> None:
    """Share a loss equally among its kinds, so that no kind gains by being looked for first."""
    for kind in slip.kinds:
        stages = points.setdefault(kind, {})
        stages[stage] = stages.get(stage, 0.0) + slip.loss / len(slip.kinds)


def _add_up(points: Points, kinds: Collection[Kind], stages: Collection[Stage]) -> float:
    return sum(points[kind].get(stage, 0.0) for kind in kinds if kind in points for stage in stages)


def _example(found: Finding, match: int, game: int) -> Example:
    return Example(
        match=match,
        game=game,
        hand=found.hand,
        move=found.move,
        frame=found.frame,
        stage=found.stage,
        kinds=found.own.kinds,
        played=found.played,
        best=found.best,
        cost=round(found.own.loss, 2),
    )


def _worst_of_kind(examples: Sequence[Example], kind: Kind) -> list[Example]:
    """Choose by the share of the cost that this kind bears, which favours clear examples."""
    of_kind = (each for each in examples if kind in each.kinds)
    chosen = costliest(of_kind, lambda each: each.cost / len(each.kinds))
    return sorted(chosen, key=lambda each: -each.cost)


def _worst_of_stage(examples: Sequence[Example], stage: Stage) -> list[Example]:
    return costliest((each for each in examples if each.stage is stage), lambda each: each.cost)
