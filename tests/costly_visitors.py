"""What a costly visitor does to a real site on SQLite, for tests and benchmarks."""

import html
import json
import re
import sqlite3
import urllib.error
from contextlib import closing

from engine.rules import make_rules
from tests.release.visitor import Visitor
from tests.rooms import Guest
from tournaments.rooms import positions

COSTLY_RULES = {"set": 12, "spinner": "all", "hand-size": 22, "target": 1000}
AGAINST_SEARCH = ["person", "search", "search", "search"]


def query(site, statement, *values):
    with closing(sqlite3.connect(site.database, timeout=30)) as database, database:
        return database.execute(statement, values).fetchall()


def launcher_with(patch):
    """Return a `Site.launcher` that runs this code first. In it, `die` kills the process."""
    start = "import os, sys; from doublesix import site; site.set_up()"
    die = "die = lambda *args, **options: os.kill(os.getpid(), 9)"
    return (
        "-c",
        f"{start}\n{die}\n{patch}\nimport runpy; runpy.run_module('doublesix', None, '__main__')",
    )


def launcher_with_a_slow_league(gate):
    """With this launcher, making a league called Slow waits until the file `gate` exists."""
    return launcher_with(
        "import time; from tournaments.leagues import manage; real = manage.create_league\n"
        "def create(name, *args, **options):\n"
        f"    while name == 'Slow' and not os.path.exists({str(gate)!r}): time.sleep(0.05)\n"
        "    return real(name, *args, **options)\n"
        "manage.create_league = create"
    )


def signed_in(site, account="organiser"):
    site.token(account)
    link = re.search(r"/sign-in/\S+", site.run("user", account, "--link").stdout)[0]
    visitor = Visitor(site)
    visitor.submit(link)
    return visitor


def hidden_fields(page):
    """Return those of the last form above the page's footer."""
    form = page.partition("</main>")[0].rpartition("<form")[2]
    found = re.findall(r'type="hidden" name="(.*?)" value="(.*?)"', form, re.DOTALL)
    return {name: html.unescape(value) for name, value in found}


def post_while_signed_out(site, text):
    """Send a form that needs an account. Return the page that answers it."""
    visitor = Visitor(site)
    tokens = hidden_fields(visitor.open("/sign-in/"))
    try:
        return visitor.post("/leagues/new/", tokens | {"name": text})
    except urllib.error.HTTPError as refusal:
        return refusal.read().decode()


def ask_for_a_reply(guest):
    """Make moves until `search` must think. Return the room's step at that point."""
    state = json.loads(guest.send("GET", guest.room))
    while state["turn"] == 0:
        state = guest.move(state)
    return state["step"]


def finished_room(site, game, rules):
    """Open a room of two, and store a whole match for it, of each turn's first legal move."""
    guest, seed = Guest(site.url, game, ["person", "person"], rules), "66"
    match, moves = positions.after(make_rules(game, 2, rules), seed, ""), []
    while not positions.is_finished(match):
        moves.append(positions.make(match, match.hand.legal[0]))
    change = (
        "UPDATE tournaments_room SET seed = ?, moves = ?, step = ?, is_finished = 1 WHERE id = ?"
    )
    query(site, change, seed, "".join(moves), len(moves), guest.room[1:])
    return guest


def review_status(guest, method="GET"):
    return json.loads(guest.send(method, f"{guest.room}/review"))["status"]


class Other:
    """An organiser who goes about their evening meanwhile."""

    def __init__(self, site):
        self.site = site
        self.pk = site.start_tournament(entrants=["Ana", "Ben", "Cleo", "Dev", "Eva", "Fay"])
        self.matches = [match["id"] for match in site.matches(self.pk)]

    def stores_a_result_and_reads_a_page(self):
        match = f"/matches/{self.matches.pop()}"
        assert self.site.api("PUT", f"{match}/result", {"scores": [100, 66]})["scores"] == [100, 66]
        assert "66" in Visitor(self.site).open(f"{match}/")
