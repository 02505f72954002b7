"""What each route costs that answers without an account, in the league of `pages`.

python -m benchmarks.visitors [--tournaments N] [--matches N] [--keep FOLDER]

Every route is asked for straight after a new result, and then again. Times are the processor's.
"""

import re
import time
from collections.abc import Iterator
from itertools import product
from typing import Any

from benchmarks import pages

SHOWN = 40


def routes(patterns: list[Any], start: str = "/") -> Iterator[str]:
    for each in patterns:
        if hasattr(each, "url_patterns"):
            yield from routes(each.url_patterns, f"{start}{each.pattern}")
        else:
            yield f"{start}{each.pattern}"


def paths() -> Iterator[str]:
    from django.urls import get_resolver

    from tournaments.models import Tournament
    from tournaments.rankings.web.views import TITLES

    ids = [Tournament.objects.earliest("pk").pk, Tournament.objects.latest("pk").pk]
    values: dict[str, list[Any]] = {
        "slug": ["large"],
        "pk": ids,
        "id": ids,
        "name": list(TITLES),
        "sheet": ["standings", "results", "pairings"],
        "format": ["csv", "xlsx"],
        "game": ["partners"],
    }
    for route in dict.fromkeys(routes(get_resolver().url_patterns)):
        names = re.findall(r"<(?:\w+:)?(\w+)>", route)
        for chosen in product(*(values.get(name, [1]) for name in names)):
            yield (path := re.sub(r"<.*?>", "{}", route).format(*chosen))
            if "standings" in path:
                yield f"{path}?by=side"


def measure() -> None:
    from django.db.models.functions import Now
    from django.test import Client

    from tests.tournaments import worker
    from tournaments.leagues.roster import PlayerRef
    from tournaments.models import Job, Tournament
    from tournaments.results.entries import Entry
    from tournaments.results.logged_matches import log_match

    ladder, client, rows = Tournament.objects.earliest("pk"), Client(), []
    Job.objects.update(due_at=Now())
    worker.work()

    def ask(path: str) -> tuple[float, int]:
        started = time.process_time()
        status = client.get(path, headers={"Accept-Encoding": "gzip"}).status_code
        return 1000 * (time.process_time() - started), status

    a, b, c, d = (PlayerRef(f"Player {number}") for number in range(4))
    for path in paths():
        log_match(ladder, [[a, b], [c, d]], Entry(scores=[200, 100]), None)
        first, status = ask(path)
        if status == 200:
            rows.append((first, ask(path)[0], path))
    print(f"{len(rows)} addresses answered. The slowest, in ms:\n{'':<64}{'first':>7}{'again':>7}")
    for first, again, path in sorted(rows, reverse=True)[:SHOWN]:
        print(f"{path:<64}{first:>7.0f}{again:>7.0f}")


if __name__ == "__main__":
    pages.main(measure)
