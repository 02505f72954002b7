"""What every game must define."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pkgutil import resolve_name
from typing import Any, NamedTuple

from engine.hand import Hand
from engine.kernel_rules import KernelRules
from engine.layouts import TileLayout
from engine.match_rules import Rules
from engine.moves import Move, Play
from engine.view import View


class OptionWords(NamedTuple):
    """What players call an option, and each of its values but numbers, `yes` and `no`."""

    label: str
    values: Mapping[int | str, str] = {}


class ScoreKeeping(NamedTuple):
    """What someone who writes down only the scores must know of the rules."""

    exact_target: bool = False
    """No score may pass the target."""
    wipes: bool = False
    """A win that would leave no side on zero takes every score back to zero."""
    shared_target: bool = False
    """Several sides may reach the target, and then the one in front wins."""


class RuleOption(NamedTuple):
    values: Sequence[int | str]
    default: int | str | Callable[[int, int], int]
    """A function gets the number of players and the number of tiles in the set."""
    words: Callable[[], OptionWords] | None = None
    """Only one game gives the words, and every game with an option of that name uses them."""
    is_rare: bool = False
    """If so, a match's settings, and so its record and its views, leave out the default."""


class Hints(NamedTuple):
    """What the house bots and the review need to know about a game."""

    tidy_play: Callable[[View, Sequence[Play]], Play]
    """Chooses the play of the `tidy` bot."""
    rate_play: Callable[[Hand, Play], float]
    """Rates a play quickly, on the search's guess at all the tiles. A stop rates 0."""
    usual_score: Callable[[Rules], float]
    """Estimates the points that the winner of a hand gets."""
    least_mistake: float
    """The fewest points that a move must lose to be called a mistake."""
    own_kernel: str = ""
    """The `Trials` class, as `module:name`, of a game that has a compiled kernel to itself."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Game:
    """A game. Only rare rules have a default, so that a new game cannot leave a field out."""

    name: str
    """Also the name of its file in `engine/games`, with `_` for `-`."""
    title: Callable[[], str]
    menu_order: int
    players: range
    always_teams: bool
    options: Mapping[str, RuleOption]
    """In the order that a record lists them. Every game has `set` and `hand-size`."""
    layout: Callable[[Rules], TileLayout]
    double_each: bool
    """Whether every seat is dealt at least one double."""
    drawing: bool
    """Whether the tiles that are not dealt form a boneyard."""
    leader: Callable[[Rules, Hand | None, int | None], int | None]
    """Gets the last hand and the seat that leads in a record. Returns None if the tiles decide."""
    score_move: Callable[[Hand, Move], Mapping[int, int]] | None
    """Returns the points, by side, for the play or pass that the seat in turn has just made."""
    score_hand: Callable[[Hand], tuple[int | None, Mapping[int, int]]]
    """Returns the winning side of a hand that is out or blocked, and the points by side."""
    most_points: Callable[[Mapping[str, Any]], int]
    """Gets a match's settings, and returns the most that a side scores at one time."""
    ends_match: Callable[[Hand], bool]
    """Is asked after each hand, and after each move that scores."""
    best_score: Callable[[Iterable[int]], int]
    """`max` if the highest score wins, or `min`."""
    hints: Hints
    kernel_options: Mapping[str, Container[int | str]]
    """The values of each option for which the search may use the plain kernel, which plays one
    line scored by pips. If any option is missing here, that kernel is never used."""
    kernel_rules: Callable[[Hand], KernelRules] | None = None
    """Describes a hand to the general kernel, which is tried next. It must not read the tiles."""

    scores_moves: Callable[[Rules], bool] = lambda rules: True
    """Whether `score_move` can give points under these options. If not, it is never called."""
    both_go_out: bool = False
    """Whether a team is out only when both partners are."""
    keeping: Callable[[Mapping[str, Any]], ScoreKeeping] = lambda settings: ScoreKeeping()
    explain_move: Callable[[Hand, Hand], list[str]] = lambda before, after: []
    """Gets the hand before and after a move, and tells a player what `score_move` made of it."""
    explain_hand: Callable[[Hand], list[str]] = lambda hand: []
    """Tells a player how `score_hand` came to its winner and its points."""

    @property
    def lowest_wins(self) -> bool:
        return self.best_score is min

    def margin(self, scores: Sequence[float], side: int) -> float:
        """Return how much better a side's score is than the mean of the others'.

        More is better, whether the highest score wins or the lowest.
        """
        own = scores[side]
        others = (sum(scores) - own) / (len(scores) - 1)
        return others - own if self.lowest_wins else own - others

    def vary(self, *, name: str, title: Callable[[], str], **changes: Any) -> "Game":
        """Make another game from this one. It uses a kernel only if it says so itself."""
        changes.setdefault("kernel_rules", None)
        changes.setdefault("kernel_options", {})
        if "score_move" in changes:  # The other game's explanation would be wrong.
            changes.setdefault("explain_move", Game.explain_move)
        if "score_hand" in changes:
            changes.setdefault("explain_hand", Game.explain_hand)
        return replace(self, name=name, title=title, **changes)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return resolve_name, (f"engine.games.{self.name.replace('-', '_')}:GAME",)
