"""How long a result and a page wait while one visitor floods the site, beside an idle site.

Everything comes from one address, as in a hall.
"""

import json
import time
from collections.abc import Callable
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from doublesix import open_files
from engine.rules import make_rules
from tests.phones import Phones
from tests.programs import Site
from tests.tapping import NAMES, random_match, watch

SCRIPT = b"GET /static/doublesix/vendor/plotly-cartesian.min.js HTTP/1.1\r\nHost: localhost\r\n\r\n"
FORM = {
    "Content_Type": "application/x-www-form-urlencoded",
    "Cookie": f"csrftoken={'x' * 32}",
    "X_CSRFToken": "x" * 32,
}
TAPS = watch(random_match(make_rules("draw", 2, {"target": 2000}), 1))[1]
TAPPED = {"game": "draw", "players": NAMES[:2], "rules": {"target": 2000}, "taps": TAPS}
LONG_MATCH = urlencode({"match": json.dumps(TAPPED)})

FLOODS: dict[str, Callable[[Phones], object]] = {
    "An idle site": lambda phones: None,
    "3 connections ask for a large script 30 times": lambda phones: [
        phones.raw(SCRIPT * 30) for _ in range(3)
    ],
    "5,200 send half a request": lambda phones: [phones.raw(SCRIPT[:40]) for _ in range(5200)],
    "40 long posts of taps": lambda phones: [
        phones.send("POST", "/record/taps/", LONG_MATCH, **FORM) for _ in range(40)
    ],
    "40 failed sign-ins": lambda phones: [
        phones.send("POST", "/sign-in/", f"username=name{n}&password=x", **FORM) for n in range(40)
    ],
}


def longest_wait(site: Site, phones: Phones, pk: int, matches: list[int]) -> float:
    waits = []
    for match in matches:
        started = time.perf_counter()
        site.api("PUT", f"/matches/{match}/result", {"scores": [100, 40]})
        assert phones.get(f"/tournaments/{pk}/").status == 200
        waits.append(time.perf_counter() - started)
    return max(waits)


def main() -> None:
    open_files.raise_limit()
    for title, flood in FLOODS.items():
        with TemporaryDirectory() as folder:
            site = Site(folder).serve("--workers", "0")
            try:
                pk = site.start_tournament(entrants=list("ABCDEFGHIJKL"), format="swiss")
                first, *matches = (match["id"] for match in site.matches(pk))
                with Phones(site.url) as phones:
                    longest_wait(site, phones, pk, [first])
                    flood(phones)
                    wait = longest_wait(site, phones, pk, matches)
                print(f"{title}: a result and then its page took at most {wait:.2f} s", flush=True)
            finally:
                site.server.kill()
                site.stop()


if __name__ == "__main__":
    main()
