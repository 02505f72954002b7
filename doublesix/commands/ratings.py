"""`doublesix ratings` prints ratings and their intervals for a results file."""

import argparse
import sys
from collections import Counter

from analytics.ratings import PlayerRating, fit
from analytics.ratings.summary import chance_of
from doublesix.commands.printing import FORMATS, print_rows
from doublesix.commands.results_file import add_column_arguments, load_results

_COLUMNS = ("rank", "name", "rating", "low", "high", "played")
_RANKS = "could rank"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, xls or ods; a match per row")
    parser.add_argument("--format", choices=FORMATS, default="table")
    add_column_arguments(parser)


def run(args: argparse.Namespace) -> int:
    fitted = fit(load_results(args.file, args).results)
    ratings = fitted.ratings
    _warn_of_groups(ratings)
    if args.format == "table":
        rows = [
            _row(each, None) | {_RANKS: f"{each.best_rank}–{each.worst_rank}"} for each in ratings
        ]
        print_rows(args.format, (*_COLUMNS, _RANKS), rows)
        if home := fitted.home:
            print(
                f"\nPlaying at home (being named first) is worth {home.points:.0f} points"
                f" ({home.low:.0f} to {home.high:.0f})."
                f" Between equals, that side wins {chance_of(home.points):.0%}."
            )
    else:
        print_rows(args.format, _COLUMNS, [_row(each, 1) for each in ratings])
    return 0


def _warn_of_groups(ratings: list[PlayerRating]) -> None:
    sizes = Counter(rating.group for rating in ratings)
    if len(sizes) < 2:
        return
    leaders = {rating.group: rating.player for rating in reversed(ratings)}
    groups = [f"{sizes[group]} led by {leaders[group]}" for group in sorted(sizes)[:5]]
    print(
        f"Warning: the players form {len(sizes)} groups that never met"
        f" ({'; '.join(groups)}{'; ...' if len(sizes) > 5 else ''})."
        " Compare ratings only within a group.",
        file=sys.stderr,
    )


def _row(rating: PlayerRating, digits: int | None) -> dict[str, str | float]:
    figures = (round(each, digits) for each in (rating.rating, rating.low, rating.high))
    return dict(zip(_COLUMNS, (rating.rank, rating.player, *figures, rating.played), strict=True))
