"""A tournament's matches, arranged as a cross-table or as a bracket."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count
from django.utils.translation import gettext as _

from analytics.line_ups import as_now
from analytics.results import MatchResult, Outcome
from analytics.sanctions import outcomes_by_side
from analytics.standings import Row
from tournaments import labels
from tournaments.cache import cached
from tournaments.leagues import past_names
from tournaments.models import Match, Tournament
from tournaments.standings import line_ups, stored_results

WIDEST_CROSS_TABLE = 24
FULLEST_CROSS_TABLE = 3_000  # Matches, which a page counts while its reader waits.
TALLEST_BRACKET = 32


@dataclass(frozen=True)
class Cell:
    """The scores of one or two meetings, or the wins and losses of more."""

    text: str = ""
    outcome: str = ""
    has_sanction: bool = False


@dataclass(frozen=True)
class Column:
    title: str
    matches: list[Match]
    merges: bool  # Whether its matches lead, two by two, to the next column's.


def cross_table(tournament: Tournament, rows: Sequence[Row]) -> list[tuple[Row, list[Cell]]]:
    if len(rows) > WIDEST_CROSS_TABLE or tournament.matches.all()[FULLEST_CROSS_TABLE:].exists():
        return []

    def make() -> list[tuple[Row, list[Cell]]]:
        meetings, present = defaultdict(list), line_ups.present(tournament)
        for as_played in stored_results.counted(tournament.matches.filter(key="")):
            result = as_now(as_played, present)
            if len(result.sides) == 2:
                for index, side in enumerate(result.sides):
                    other = result.sides[1 - index]
                    meetings[min(side.players), min(other.players)].append((result, index))
        return [
            (row, [_cell(meetings[min(row.players), min(other.players)]) for other in rows])
            for row in rows
        ]

    return cached(tournament.league, f"cross-table:{tournament.pk}", make)


def brackets(tournament: Tournament) -> list[tuple[str, list[Column]]]:
    """Arrange each stage in columns. Rounds with too many matches for a page are left out."""
    if not tournament.ends_in_bracket:
        return []
    keyed = Match.objects.filter(tournament=tournament, key__gt="")
    sizes = keyed.order_by().values_list("stage", "round").annotate(Count("pk"))
    for stage, number, size in sizes:
        if size > TALLEST_BRACKET:
            keyed = keyed.exclude(stage=stage, round=number)
    stages = defaultdict(list)
    for match in past_names.in_matches(keyed.order_by("pk").detailed()):
        stages[match.stage].append(match)
    return [
        (labels.stage(stage) if stage != "knockout" else "", _columns(stage, matches))
        for stage, matches in stages.items()
    ]


def _columns(stage: str, matches: list[Match]) -> list[Column]:
    rounds = [list(group) for _number, group in groupby(matches, lambda match: match.round)]
    return [
        Column(_title(stage, these), these, merges=len(following) < len(these))
        for these, following in zip(rounds, [*rounds[1:], rounds[-1]], strict=True)
    ]


def _title(stage: str, matches: list[Match]) -> str:
    named = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
    if stage == "knockout" and len(matches) in named:
        return named[len(matches)]
    return _("Round %d") % matches[0].round


def _cell(meetings: list[tuple[MatchResult, int]]) -> Cell:
    if not meetings:
        return Cell()
    tally = Counter(outcomes_by_side(result)[index] for result, index in meetings)
    won, lost = tally[Outcome.WON], tally[Outcome.LOST]
    outcome = Outcome.WON if won > lost else Outcome.LOST if lost > won else Outcome.DRAWN
    has_sanction = any(_is_sanctioned(result) for result, _index in meetings)
    if len(meetings) > 2:
        return Cell(f"{won}–{lost}", outcome, has_sanction)
    in_order = sorted(meetings, key=lambda meeting: meeting[0].round or 0)
    return Cell(
        ", ".join(_score(result, index) for result, index in in_order), outcome, has_sanction
    )


def _is_sanctioned(result: MatchResult) -> bool:
    """Say whether a sanction decided or changed it. A forfeit has no score to take points from."""
    takes_points = any(ruling.points for side in result.sides for ruling in side.rulings)
    return result.is_unrated or (takes_points and not result.is_unplayed)


def _score(result: MatchResult, index: int) -> str:
    ours, theirs = result.sides[index], result.sides[1 - index]
    is_forfeit = ours.forfeited or theirs.forfeited
    if is_forfeit and ours.awarded is None:  # Only a card gives it a score.
        return f"{int(not ours.forfeited)}–{int(not theirs.forfeited)}"
    if ours.games is not None:
        return f"{ours.games}–{theirs.games}"
    return f"{ours.score}–{theirs.score}"
