"""Leaves a sample team league whose division and cup disagree about their teams: see README.md."""

import os
import sys
import tempfile
from pathlib import Path

from django.conf import settings

from tests.programs import Site
from tests.release.make_site import LEAGUE, create, pack

DIVISION = {
    "Lion": ("Red Lion", ["Ana", "Ben", "Cleo"]),
    "Swan": ("Swan Inn", ["Dev", "Eva"]),
    "Bull": ("", ["Fay", "Gil"]),
    "Crown": ("Crown", ["Hal", "Ivy"]),
}
# The Lion has another pub, Cleo plays for the Swan, and the Bull has a pub and one more player.
CUP = DIVISION | {
    "Lion": ("Old Lion", ["Ana", "Ben"]),
    "Swan": ("Swan Inn", ["Cleo", "Dev", "Eva"]),
    "Bull": ("The Bull", ["Fay", "Gil", "Jo"]),
}
FRIENDLY = {"Lion": ("Village Hall", ["Ana", "Dev"]), "Swan": ("", ["Ben", "Eva"])}


def start(site, name, teams, **plan):
    known = {each["name"]: each["id"] for each in site.api("GET", f"{LEAGUE}/players")["items"]}
    entrants = [
        {
            "name": team,
            "venue": venue,
            "players": [{"id": known[each]} if each in known else each for each in players],
        }
        for team, (venue, players) in teams.items()
    ]
    return create(site, name, entrants=entrants, card=[1, 1, 2], **plan)


def card(match, teams):
    """The first two players of each squad play, and the home team wins 2–1."""
    home, away = (teams[name][1][:2] for (name,) in match["sides"])
    return [
        {"sides": [home[:1], away[:1]], "scores": [100, 40]},
        {"sides": [home[1:], away[1:]], "scores": [0, 1]},
        {"sides": [home, away], "scores": [100, 75]},
    ]


def links(site, pk):
    items = site.api("GET", f"/tournaments/{pk}/team-links")["items"]
    return {each["team"]: each for each in items}


def play(site):
    site.api("POST", "/leagues", {"name": "Sample"})
    division = start(site, "Division 1", DIVISION, season="2026", division=1, starts="2026-09-01")
    cup = start(site, "Cup", CUP, format="single-elimination", starts="2026-10-01")
    friendly = start(site, "Friendly", FRIENDLY)
    notes = {"division": division, "cup": cup, "friendly": friendly}

    # The cup's links are handed out before it joins the season, so each team has two.
    handed_out = {name: links(site, pk) for name, pk in notes.items()}
    site.api("PATCH", f"/tournaments/{cup}", {"season": "2026"})
    crown = handed_out["division"]["Crown"]["player_id"]
    notes["renewed"] = site.api("DELETE", f"/tournaments/{division}/team-links/{crown}")["code"]
    notes["codes"] = {
        name: {team: link["code"] for team, link in of_teams.items()}
        for name, of_teams in handed_out.items()
    }

    first, second, walkover, postponed, *_rest = site.matches(division)
    for match in (first, second):
        site.api("PUT", f"/matches/{match['id']}/result", {"legs": card(match, DIVISION)})
    site.api("PUT", f"/matches/{walkover['id']}/result", {"forfeit": [1]})
    site.api("PATCH", f"/matches/{postponed['id']}", {"date": None})
    played, waiting = sorted(site.matches(cup)[:2], key=lambda each: ["Swan"] not in each["sides"])
    site.api("PUT", f"/matches/{played['id']}/result", {"legs": card(played, CUP)})
    sender = notes["codes"]["cup"]["Lion"]
    path = f"/captains/{sender}/fixtures/{waiting['id']}/card"
    site.api("PUT", path, {"legs": card(waiting, CUP)})

    parts = ("matches", "standings", "standings?by=player")
    paths = [f"/tournaments/{pk}/{part}" for pk in (division, cup, friendly) for part in parts]
    notes["answers"] = {path: site.api("GET", path)["items"] for path in paths}
    return notes | {"postponed": postponed["id"], "waiting": waiting["id"]}


def main(checkout, output):
    settings.configure()
    os.chdir(checkout)
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder, PYTHONPATH=str(checkout), DOUBLESIX_SECRET_KEY="sample")
        try:
            notes = play(site.serve("--workers", "0"))
        finally:
            site.stop()
        pack(site, notes, output)


if __name__ == "__main__":
    main(*(Path(each).resolve() for each in sys.argv[1:]))
