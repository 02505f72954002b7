"""Plays bots against each other, as `doublesix play` does. A bot may also be a function."""

import os
import pickle
import traceback
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from analytics.results import MatchResult, Side, Wins
from doublesix.commands import Refused
from doublesix.commands.bot_files import load_bots, named_apart
from doublesix.commands.duel_report import as_text
from doublesix.library.match import TIME_LEFT, seed_or_new
from doublesix.library.moves import equal_move
from doublesix.scratch import scratch_folder
from engine.arena import ArenaBot, BotFault, HouseBot
from engine.arena.duel import MAX_MATCHES, Duel, DuelMatch
from engine.arena.report import DuelReport, summarise
from engine.errors import DominoError
from engine.moves import Move
from engine.rules import rules_for_sides
from engine.view import View

Policy: TypeAlias = Callable[[dict[str, Any]], Mapping[str, Any]]
Bot: TypeAlias = Policy | str | os.PathLike[str]


@dataclass(frozen=True, repr=False)
class DuelResult(DuelReport):
    """What `doublesix play --json` reports, with each match's result and, if asked, its record."""

    seed: int
    results: list[MatchResult]
    records: list[str]

    def __repr__(self) -> str:
        return as_text(self, self.seed)


def play(
    *bots: Bot,
    game: str = "block",
    rules: Mapping[str, object] | None = None,
    matches: int | None = None,
    hands: int | None = None,
    seed: int | None = None,
    names: Sequence[str] | None = None,
    record: bool = False,
    jobs: int = 1,
) -> DuelResult:
    """Play 100 `matches`, or single `hands`, with each deal played from every seat.

    Give a bot for each side: a function from a view to a move, a house bot's name, or a path.
    """
    if len(bots) < 2:
        raise DominoError('give a bot for each side, as in play(mine, "tidy")')
    if matches is not None and hands is not None:
        raise DominoError("give matches or hands, not both")
    count = next(each for each in (hands, matches, 100) if each is not None)
    if not 1 <= count <= MAX_MATCHES:
        raise DominoError(f"matches and hands are from 1 to {MAX_MATCHES:,}, not {count}")
    if jobs < 1:
        raise DominoError(f"jobs is at least 1, not {jobs}")
    if names is not None and len(names) != len(bots):
        raise DominoError(f"give {len(bots)} names, one for each bot, not {len(names)}")
    chosen = rules_for_sides(game, len(bots), rules)
    with scratch_folder() as scratch:
        loaded = named_apart(_load(bots, scratch), names)
        if jobs > 1:
            _check_can_be_sent(loaded)
        duel = Duel(chosen, loaded, count, seed_or_new(seed), hands is not None, record)
        with closing(duel.run(jobs)) as played:
            outcomes = list(played)
    return DuelResult(
        **vars(summarise(duel, outcomes)),
        seed=duel.seed,
        results=[_result_of(duel, outcome) for outcome in outcomes],
        records=[outcome.record for outcome in outcomes if record],
    )


def _load(bots: Sequence[Bot], scratch: Path) -> list[ArenaBot]:
    try:
        others = iter(load_bots([os.fspath(bot) for bot in bots if not callable(bot)], scratch))
    except Refused as error:
        raise DominoError(str(error)) from None
    return [
        HouseBot(getattr(bot, "__name__", type(bot).__name__).strip("<>"), partial(_ask, bot))
        if callable(bot)
        else next(others)
        for bot in bots
    ]


def _ask(policy: Policy, view: View) -> Move:
    try:
        answer = policy(view.as_dict(TIME_LEFT))
    except Exception as error:
        raise BotFault(f"raised {type(error).__name__}\n{traceback.format_exc()}") from None
    if move := equal_move(answer, view.legal):
        return move
    raise BotFault(f"answered {answer!r:.200}, which is not one of the legal moves")


def _check_can_be_sent(bots: Sequence[ArenaBot]) -> None:
    for bot in bots:
        try:
            pickle.dumps(bot)
        except (AttributeError, TypeError, pickle.PicklingError):
            raise DominoError(
                f"{bot.name} cannot be sent to another process: "
                "define it at the top of a module, or leave jobs at 1"
            ) from None


def _result_of(duel: Duel, outcome: DuelMatch) -> MatchResult:
    sides = tuple(
        Side((bot.name,), score, forfeited=fault is not None)
        for bot, score, fault in zip(duel.bots, outcome.scores, outcome.faults, strict=True)
    )
    wins = Wins.LOWEST if duel.rules.variant.lowest_wins else Wins.HIGHEST
    target = None if duel.single_hands else duel.rules.target or None
    return MatchResult(sides, target=target, wins=wins)
