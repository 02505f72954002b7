"""Leaves a sample site in mid-tournament, with jobs queued: see README.md."""

import json
import os
import re
import sqlite3
import sys
import tempfile
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

from django.conf import settings

from tests.programs import Site, wait_for
from tests.release.visitor import Visitor

RECORD = (Path(__file__).parent / "sample.dom").read_text()
BOT = 'def play(view):\n    return view["legal"][0]\n'
RESULTS = "Date,Home,Away,Score\n2026-03-14,Ana,Ben,100-61\n2026-03-21,Ben,Cleo,100-80\n"
LEAGUE = "/leagues/sample"


def signed_in(site, name):
    link = site.run("user", name, "--link").stdout.strip()
    visitor = Visitor(site)
    visitor.submit(link[link.index("/sign-in/") :])
    return visitor


def create(site, name, **plan):
    plan = {"name": name, "format": "round-robin", "game": "block", "seed": 1} | plan
    pk = site.api("POST", f"{LEAGUE}/tournaments", plan)["id"]
    if "entries_close_at" not in plan:
        site.api("POST", f"/tournaments/{pk}/rounds")
    return pk


def with_a_worker(site):
    """Do what later steps need a worker to have finished."""
    site.api("POST", "/leagues", {"name": "Sample"})
    script = Visitor(site, token=site.token())
    duel = {"entrants": ["Ana", "Ben"], "rules": {"target": 1, "count": "net"}}
    (recorded,) = site.matches(create(site, "Recorded", **duel))
    site.api("PUT", f"/matches/{recorded['id']}/result", {"record": RECORD})
    wait_for(lambda: site.api("GET", f"/matches/{recorded['id']}")["scores"])
    uploads = {
        name: script.upload(f"{LEAGUE}/imports", f"{name}.csv", text, game="block")["id"]
        for name, text in (("confirmed", RESULTS), ("previewed", RESULTS.replace("-03-", "-04-")))
    }
    wait_for(lambda: site.api("GET", f"{LEAGUE}/imports/{uploads['previewed']}")["preview"])
    wait_for(lambda: site.api("GET", f"{LEAGUE}/ratings")["items"])
    for source in ('def play(view):\n    return view["legal"][-1]\n', BOT):
        script.upload("/bots", "bot.py", source, name="sample-compared", game="block")
    wait_for(lambda: site.api("GET", "/bots/sample-compared")["status"] == "active")
    (refereed,) = site.matches(create(site, "With the referee", **duel))
    return {"uploads": uploads, "reviewed": recorded["id"], "refereed": refereed["id"]}


def queue_jobs(site, notes, organiser):
    script = Visitor(site, token=site.token())
    site.api("PUT", f"/matches/{notes['refereed']}/result", {"record": RECORD})
    match = f"/matches/{notes['reviewed']}"
    organiser.submit(f"{match}/replay/", f"{match}/review/")
    organiser.submit("/bots/sample-compared/", "/bots/sample-compared/2/compare/")
    organiser.open(f"{LEAGUE}/dashboards/?since=2000-01-01")
    site.api("POST", f"{LEAGUE}/imports/{notes['uploads']['confirmed']}/confirmation", {})
    unread = script.upload(f"{LEAGUE}/imports", "unread.csv", RESULTS.replace("-03-", "-05-"))
    notes["uploads"]["unread"] = unread["id"]
    script.upload("/bots", "bot.py", BOT, name="sample-unchecked", game="block")
    notes["bots"] = create(site, "Bots", bots=["heavy", "sample-compared"], matches_per_pair=2)
    soon = (datetime.now(UTC) + timedelta(seconds=5)).isoformat()
    notes["deadline"] = create(site, "Deadline", bots=["heavy", "tidy"], entries_close_at=soon)


def start_the_night(site, notes, organiser):
    """Leave round 1 with one table confirmed, one sent in from a phone and one in play."""
    namesakes = [{"name": "Eva", "club": club} for club in ("North", "South")]
    entrants = ["Ana", "Ben", "Cleo", "Dev", *namesakes]
    night = notes["night"] = create(site, "Night", format="swiss", rounds=2, entrants=entrants)
    first, second, _third = site.matches(night)
    site.api("PUT", f"/matches/{first['id']}/result", {"scores": [104, 61]})
    penalty = {"name": "Dev", "points": 1, "reason": "Sample"}
    site.api("POST", f"/tournaments/{night}/penalties", penalty)
    cards = organiser.open(f"/tournaments/{night}/print/cards/")
    notes["cards"] = re.findall(r'href="[^"]*(/t/[^"]+)"', cards)
    sheet = {"match": second["id"], "revision": second["revision"], "sender": "sample-phone"}
    sheet["lines"] = [[60, 0], [0, 35], [45, 0]]
    Visitor(site).open(f"{notes['cards'][1]}sheet/", json.dumps(sheet).encode())
    link = site.api("POST", f"{LEAGUE}/invitations", {"role": "scorer"})["url"]
    notes["invitation"] = link[link.index("/invitations/") :]
    paths = [f"/tournaments/{night}/{part}" for part in ("matches", "standings", "entrants")]
    notes["answers"] = {path: site.api("GET", path)["items"] for path in paths}


def pack(site, notes, output):
    notes |= {"token": site.token(), "left_at": datetime.now(UTC).isoformat()}
    with closing(sqlite3.connect(site.database)) as database:
        database.execute("VACUUM INTO ?", [str(site.folder / "copy")])
    with zipfile.ZipFile(output, "w", zipfile.ZIP_LZMA) as archive:
        archive.write(site.folder / "copy", "doublesix.sqlite3")
        archive.writestr("notes.json", json.dumps(notes, indent=1))


def main(checkout, output):
    settings.configure()
    os.chdir(checkout)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, PYTHONPATH=str(checkout), DOUBLESIX_SECRET_KEY="sample")
        try:
            notes = with_a_worker(site.serve())
            site.stop()
            site.serve("--workers", "0")
            organiser, guest = signed_in(site, "organiser"), signed_in(site, "guest")
            queue_jobs(site, notes, organiser)
            start_the_night(site, notes, organiser)
        finally:
            site.stop()
        pack(site, notes | {"organiser": organiser.cookies, "guest": guest.cookies}, output)


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
