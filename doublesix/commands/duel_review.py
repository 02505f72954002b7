"""`doublesix play --review`: where the first bot loses points."""

import argparse
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, NamedTuple

from doublesix.commands import WrongCall, whole_number
from doublesix.commands.columns import aligned
from engine.arena.duel import Duel, DuelMatch
from engine.records import Record, read_records

if TYPE_CHECKING:  # It loads SciPy, which a duel does without.
    from engine.weaknesses import Estimate, Example, Figures, Weaknesses

DEFAULT_HANDS = 200
MAX_HANDS = 100_000


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--review", action="store_true", help="say where the first bot loses points"
    )
    parser.add_argument(
        "--review-hands",
        type=whole_number(1, MAX_HANDS),
        metavar="N",
        help=f"as --review, which reads the matches of the first {DEFAULT_HANDS} hands, but N",
    )


class _Kept(NamedTuple):
    number: int
    deal: int
    seats: Sequence[int]
    record: str


class Sample:
    """The first matches of a duel, which are kept to be reviewed. It does nothing unless wanted."""

    def __init__(self, args: argparse.Namespace, *, is_duel: bool) -> None:
        self._wanted_hands = args.review_hands or (DEFAULT_HANDS if args.review else 0)
        self.is_wanted = bool(self._wanted_hands)
        if self.is_wanted and not is_duel:
            raise WrongCall("--review is for a duel: name one bot for each side, not a folder")
        self._kept: list[_Kept] = []
        self._name, self._hands = "", 0

    def of(self, duel: Duel, outcomes: Iterable[DuelMatch]) -> Iterator[DuelMatch]:
        """Pass the outcomes on, and keep whole deals until there are enough hands."""
        self._name = duel.bots[0].name
        for number, outcome in enumerate(outcomes):
            is_same_deal = self._kept and self._kept[-1].deal == outcome.deal
            if is_same_deal or self._hands < self._wanted_hands:
                seats = duel.rules.sides[-number % len(duel.bots)]  # Each match moves it round.
                self._kept.append(_Kept(number + 1, outcome.deal, seats, outcome.record))
                self._hands += outcome.hands
            yield outcome

    def as_json(self) -> dict[str, object]:
        if not self.is_wanted:
            return {}
        summary = self._summarise()
        about = {"bot": self._name, "matches": len(self._kept), "hands": self._hands}
        return {"review": about | {"summary": summary and asdict(summary)}}

    def print_review(self) -> None:
        if not self.is_wanted:
            return
        print(f"\nWhere {self._name} loses points", flush=True)
        if (summary := self._summarise()) is None:
            print("It had no decision to review.")
            return
        print(
            f"Matches reviewed: {len(self._kept):,}. Decisions: {summary.decisions:,}.\n"
            "Points lost in 100 decisions against the choice of search, with 95% intervals,\n"
            "beside what each house bot would have lost in the same positions.\n"
            "The kinds are in order of how much more is lost than tidy would lose.\n"
            "What is lost beyond every house bot counts twice.\n"
        )
        print(_table(self._name, summary))
        for group in summary.kinds:
            if group.examples:
                print(f"\n{group.kind.heading}")
                stages = (f"{at} {_figure(each.loss)}" for at, each in group.stages.items())
                print(f"  By stage: {', '.join(stages)}", *map(_line, group.examples), sep="\n")
        for stage in summary.stages:
            if stage.examples:
                print(f"\n{stage.stage.heading}", *map(_line, stage.examples), sep="\n")

    def _summarise(self) -> "Weaknesses | None":
        from engine.findings import findings
        from engine.weaknesses import Tally, summarise

        by_deal = defaultdict[int, Tally](Tally)  # The matches of one deal share its luck.
        for kept in self._kept:
            [record] = read_records(kept.record)
            assert isinstance(record, Record), "the referee wrote it"
            by_deal[kept.deal].add(findings(record.match, kept.seats), kept.number)
        return summarise(list(by_deal.values()))


def _table(name: str, summary: "Weaknesses") -> str:
    def row(heading: str, figures: "Figures") -> list[str]:
        return [heading, *map(_figure, [figures.loss, *figures.house.values()])]

    rows = [["", name, *summary.total.house]]
    gap = [""] * len(rows[0])
    rows += [row(group.kind.heading, group) for group in summary.kinds]
    rows += [gap, *(row(group.stage.heading, group) for group in summary.stages)]
    rows += [gap, row("In all", summary.total)]
    return aligned(rows, "<" + ">" * (len(gap) - 1))


def _figure(estimate: "Estimate") -> str:
    if estimate.high is None:
        return f"{estimate.points:.1f}"
    return f"{estimate.points:.1f} ±{estimate.high - estimate.points:.1f}"


def _line(example: "Example") -> str:
    return (
        f"  Match {example.match}, hand {example.hand}, move {example.frame}: {example.played}, "
        f"where {example.best} looked better by {example.cost:.1f} points."
    )
