"""`doublesix ratings`: ratings and their intervals from a results file."""

import argparse
import json
import sys
from collections import Counter

from analytics.files import write_csv
from analytics.ratings import Rating, fit
from doublesix.commands.printing import print_table
from doublesix.commands.results_file import add_column_arguments, load_results

_COLUMNS = ("rank", "name", "rating", "low", "high", "played")
_TABLE_COLUMNS = (*_COLUMNS, "could rank")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="CSV, TSV, xlsx, xls or ods; a match per row")
    parser.add_argument("--format", choices=("table", "csv", "json"), default="table")
    add_column_arguments(parser)


def run(args: argparse.Namespace) -> int:
    ratings = fit(load_results(args.file, args).results).ratings
    _warn_of_groups(ratings)
    rows = [
        (r.rank, r.player, round(r.rating, 1), round(r.low, 1), round(r.high, 1), r.played)
        for r in ratings
    ]
    if args.format == "json":
        named = [dict(zip(_COLUMNS, row, strict=True)) for row in rows]
        print(json.dumps(named, ensure_ascii=False, indent=2))
    elif args.format == "csv":
        # The stream puts in the platform's line ends.
        print(write_csv(_COLUMNS, rows).replace("\r\n", "\n"), end="")
    else:
        print_table(_TABLE_COLUMNS, [_in_whole_points(rating) for rating in ratings])
    return 0


def _warn_of_groups(ratings: list[Rating]) -> None:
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


def _in_whole_points(rating: Rating) -> dict[str, str | float]:
    return {
        "rank": rating.rank,
        "name": rating.player,
        "rating": round(rating.rating),
        "low": round(rating.low),
        "high": round(rating.high),
        "played": rating.played,
        "could rank": f"{rating.best_rank}–{rating.worst_rank}",
    }
