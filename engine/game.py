"""What every game must define, and the rules of one match of a game."""

from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.kernel_rules import KernelRules
from engine.moves import Move, Play
from engine.tiles import TileSet, full_set

if TYPE_CHECKING:
    from engine.hand import Hand
    from engine.layouts import TileLayout
    from engine.view import View

SEATS = "ABCDEFGHIJ"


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
    is_extra: bool = False
    """Whether it was added to a released game. Records and views leave it out at its default."""
    words: Callable[[], OptionWords] | None = None
    """One game gives them, and they serve every game with an option of that name."""


class Hints(NamedTuple):
    """What the house bots and the review need to know about a game."""

    tidy_play: Callable[["View", Sequence[Play]], Play]
    """Chooses the play of the `tidy` bot."""
    rate_play: Callable[["Hand", Play], float]
    """Rates a play quickly, on the search's guess at all the tiles. A stop rates 0."""
    usual_score: Callable[["Rules"], float]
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
    layout: Callable[["Rules"], "TileLayout"]
    double_each: bool
    """Whether every seat is dealt at least one double."""
    drawing: bool
    """Whether the tiles that are not dealt form a boneyard."""
    leader: Callable[["Rules", "Hand | None", int | None], int | None]
    """Gets the last hand and the seat that leads in a record. Returns None if the tiles decide."""
    score_move: Callable[["Hand", Move], Mapping[int, int]] | None
    """Returns the points, by side, for the play or pass that the seat in turn has just made."""
    score_hand: Callable[["Hand"], tuple[int | None, Mapping[int, int]]]
    """Returns the winning side of a hand that is out or blocked, and the points by side."""
    most_points: Callable[[int], int]
    """Returns a bound on the points scored at one time, for the set with that highest number."""
    ends_match: Callable[["Hand"], bool]
    """Is asked after each hand, and after each move that scores."""
    best_score: Callable[[Iterable[int]], int]
    """`max` if the highest score wins, or `min`."""
    hints: Hints
    kernel_options: Mapping[str, Container[int | str]]
    """The values of each option for which the search may use the plain kernel, which plays one
    line scored by pips. If any option is missing here, that kernel is never used."""
    kernel_rules: Callable[["Hand"], KernelRules] | None = None
    """Describes a hand to the general kernel, which is tried next. It must not read the tiles."""

    scores_moves: Callable[["Rules"], bool] = lambda rules: True
    """Whether `score_move` can give points under these options. If not, it is never called."""
    both_go_out: bool = False
    """Whether a team is out only when both partners are."""
    keeping: Callable[[Mapping[str, Any]], ScoreKeeping] = lambda settings: ScoreKeeping()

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
        return replace(self, name=name, title=title, **changes)

    def __repr__(self) -> str:
        return self.name

    def __reduce__(self) -> tuple[object, ...]:
        return resolve_name, (f"engine.games.{self.name.replace('-', '_')}:GAME",)


@dataclass(unsafe_hash=True, repr=False)
class Rules:
    """A game with its number of players and every option's value. Get one from `make_rules`."""

    variant: Game
    players: int
    settings: Mapping[str, Any] = field(hash=False)

    def __post_init__(self) -> None:
        # The engine itself applies these options, in any game that has them.
        settings, seats = self.settings, range(self.players)
        self.game = self.variant.name
        self.set: int = settings["set"]
        self.hand_size: int = settings["hand-size"]
        self.target: int = settings.get("target", 0)
        self.lead: str = settings.get("lead", "highest-double")
        self.reserve: int = settings.get("reserve", 0)
        self.stop_at_reserve: bool = settings.get("at-reserve") == "stop"
        self.voluntary_draw: bool = settings.get("voluntary-draw") == "yes"
        self.teams: bool = self.variant.always_teams or settings.get("teams") == "yes"
        self.sides = ((0, 2), (1, 3)) if self.teams else tuple((seat,) for seat in seats)
        self.seat_sides = tuple(map(self.side_of, seats))
        self.next_seat = (*seats[1:], 0)
        undealt = self.tiles_to_deal(1).bit_count() - self.players * self.hand_size
        self.draws = max(undealt - self.reserve, 0) if self.variant.drawing else 0
        self.scores_moves = bool(self.variant.score_move) and self.variant.scores_moves(self)

    def table(self, hand_number: int) -> "TileLayout":
        """Return the table as it is before the first move of a hand, counted from 1."""
        layout = self.variant.layout(self)
        layout.set_out(hand_number)
        return layout

    def tiles_to_deal(self, hand_number: int) -> TileSet:
        return full_set(self.set) ^ self.table(hand_number).centre

    def side_of(self, seat: int) -> int:
        return seat % len(self.sides)

    def options(self) -> dict[str, int | str]:
        """Return the options, but for extras at their defaults, as JSON for `make_rules`."""
        extras = {
            name: each.default for name, each in self.variant.options.items() if each.is_extra
        }
        return {name: value for name, value in self.settings.items() if value != extras.get(name)}

    def __repr__(self) -> str:
        options = ", ".join(f"{name}={value}" for name, value in self.options().items())
        return f"{self.game} for {self.players} ({options})"
