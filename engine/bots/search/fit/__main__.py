"""Fit the networks of the `search` bot by self-play, and store them in its `weights` folder."""

import argparse
import sys
from time import process_time
from typing import NamedTuple

import numpy as np

from engine.bots.search import networks
from engine.bots.search.fit import choices, playouts
from engine.match_rules import Rules
from engine.rules import make_rules

SEED = 1_000_000
"""No benchmark deals from this seed, or from those just after it."""


class Course(NamedTuple):
    tables: list[Rules]
    steps: int
    """Of teaching the network."""
    hands: int
    """Of the search against itself."""


COURSES = {
    "partners": Course(
        [make_rules("partners", 4)] * 3 + [make_rules("block", 4, {"teams": "yes"})], 9000, 150
    ),
    "cuban": Course([make_rules("cuban", 4)], 1000, 30),
    "block": Course(
        [make_rules("block", players) for players in (2, 2, 2, 3, 4)]
        + [make_rules("block", 3, {"set": 9, "hand-size": 10})],
        2000,
        200,
    ),
    "draw": Course(
        [make_rules("draw", players) for players in (2, 2, 2, 3, 4)]
        + [make_rules("draw", 4, {"teams": "yes"})],
        1000,
        100,
    ),
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m engine.bots.search.fit", description=__doc__)
    parser.add_argument("kinds", nargs="*", metavar="KIND", help=f"default: {' '.join(COURSES)}")
    parser.add_argument(
        "--check", action="store_true", help="store nothing, and fail if a stored network differs"
    )
    args = parser.parse_args()
    if unknown := set(args.kinds) - set(COURSES):
        parser.error(f"no such kind: {', '.join(unknown)}. Choose from {', '.join(COURSES)}")
    for kind in args.kinds or COURSES:
        course, started = COURSES[kind], process_time()
        with networks.replaced(kind, playouts.train(course.tables, course.steps, SEED)) as fitted:
            choices.measure(fitted, course.tables, course.hands, SEED)
        print(
            f"{kind}: sharpness {fitted['sharpness'][0]}%, lapse {fitted['lapse'][0]}%, "
            f"in {process_time() - started:.0f} s",
            flush=True,
        )
        if not args.check:
            np.save(networks.path_of(kind), fitted)
        elif fitted.tobytes() != networks.network_for(course.tables[0]).tobytes():
            print(f"{networks.path_of(kind)} is not what the fit gives.", file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
