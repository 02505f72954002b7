"""A site that a release left in mid-tournament goes on after `serve` has upgraded it."""

import json
import re
import sqlite3
import zipfile
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import pytest

from tests.programs import Site, wait_for
from tests.release.visitor import Visitor

pytestmark = pytest.mark.thorough

LEFT = sorted(Path(__file__).parent.glob("*/site.zip"))
LEAGUE = "/leagues/sample"


def unpack(archive, folder):
    """Put the database in the folder, as if it had been left a minute ago. Return its notes."""
    with zipfile.ZipFile(archive) as files:
        notes = json.loads(files.read("notes.json"))
        path = files.extract("doublesix.sqlite3", folder)
    # Otherwise its invitation, uploads and sessions would expire as this file grows old.
    age = datetime.now(UTC) - datetime.fromisoformat(notes["left_at"])
    shift = f"{age.total_seconds() - 60:+.0f} seconds"
    with closing(sqlite3.connect(path)) as database, database:
        times = database.execute(
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE c.type = 'datetime'"
        )
        for table, column in times.fetchall():
            database.execute(f'UPDATE "{table}" SET "{column}" = datetime("{column}", ?)', [shift])
    return notes


# The tests of one release are a group, so that one process upgrades its site.
GROUPS = [pytest.param(path, marks=pytest.mark.xdist_group(path.parent.name)) for path in LEFT]


@pytest.fixture(scope="module", params=GROUPS, ids=lambda path: path.parent.name)
def site(request, tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("upgraded"), DOUBLESIX_SECRET_KEY="sample")
    site.notes = unpack(request.param, site.folder / "data")
    site.tokens["organiser"] = site.notes["token"]
    try:
        yield site.serve()
    finally:
        site.stop()
    assert "Traceback" not in site.log


@pytest.fixture
def organiser(site):
    return Visitor(site, site.notes["organiser"])


def test_the_night_is_as_it_was_left_and_is_played_to_its_end(site, organiser):
    for path, expected in site.notes["answers"].items():
        items = site.api("GET", path)["items"]
        assert [{key: item[key] for key in expected[0]} for item in items] == expected
    pk = site.notes["night"]
    night = f"/tournaments/{pk}"
    _confirmed, _sent, in_play = site.matches(pk)

    # A phone whose page was opened before the upgrade sends its sheet.
    sheet = {"match": in_play["id"], "revision": in_play["revision"], "sender": "another-phone"}
    sheet["lines"] = [[0, 70], [20, 0], [0, 40]]
    Visitor(site).open(f"{site.notes['cards'][2]}sheet/", json.dumps(sheet).encode())
    for result in re.findall(r'name="results" value="(\d+)"', organiser.open(f"{night}/desk/")):
        organiser.submit(f"{night}/desk/", f"{night}/desk/confirm/", results=result)
    assert [match["scores"] for match in site.matches(pk)] == [[104, 61], [105, 35], [20, 110]]
    assert site.matches(pk)[1]["hands"] == [[60, 0], [0, 35], [45, 0]]

    site.api("POST", f"{night}/rounds")
    for match in site.matches(pk)[3:]:
        site.api("PUT", f"/matches/{match['id']}/result", {"scores": [100, 50]})
    assert len(site.finished(pk)) == 6
    assert [row["played"] for row in site.api("GET", f"{night}/standings")["items"]] == [2] * 6


def test_namesakes_stay_two_players(site):
    players = site.api("GET", f"{LEAGUE}/players")["items"]
    assert [each["club"] for each in players if each["name"] == "Eva"] == ["North", "South"]


def test_an_open_invitation_still_works(site):
    Visitor(site, site.notes["guest"]).submit(site.notes["invitation"])
    members = site.api("GET", f"{LEAGUE}/members")["items"]
    assert {each["username"]: each["role"] for each in members}["guest"] == "scorer"


def test_a_waiting_record_is_refereed(site):
    match = f"/matches/{site.notes['refereed']}"
    assert wait_for(lambda: site.api("GET", match)["scores"]) == [5, 0]


def test_uploads_go_on_from_the_step_that_they_had_reached(site, organiser):
    def settled(path):
        wait_for(lambda: site.api("GET", path)["preview"])
        return site.api("GET", path)

    for name, pk in site.notes["uploads"].items():
        path = f"{LEAGUE}/imports/{pk}"
        if name != "confirmed":
            assert settled(path)["status"] == "ready"
            assert "Ana" in organiser.open(f"{LEAGUE}/import/{pk}/")
            site.api("POST", f"{path}/confirmation", {})
        done = settled(path)
        assert (done["status"], done["preview"]["counts"]["added"]) == ("done", 2)


def test_ratings_are_fitted_again(site):
    def rated():
        return {row["name"] for row in site.api("GET", f"{LEAGUE}/ratings?game=block")["items"]}

    wait_for(lambda: "Cleo" in rated())


def test_a_filtered_ranking_is_fitted(site, organiser):
    wait_for(lambda: "Ana" in organiser.open(f"{LEAGUE}/dashboards/?game=block&since=2000-01-01"))


def test_a_requested_review_is_made(site, organiser):
    hand = f"/matches/{site.notes['reviewed']}/replay/"
    wait_for(lambda: 'id="losses"' in organiser.open(hand))


def test_an_uploaded_bot_is_checked(site):
    wait_for(lambda: site.api("GET", "/bots/sample-unchecked")["status"] == "active")


@pytest.mark.parametrize("name", ["bots", "deadline"])
def test_a_tournament_of_bots_is_played(site, name):
    assert site.finished(site.notes[name])
    for match in site.matches(site.notes[name]):
        assert (max(match["scores"]) >= 100, match["forfeit"]) == (True, None)


def test_a_comparison_and_the_ladder_are_played(site, organiser):
    wait_for(lambda: re.search("both seats: [1-9]", organiser.open("/bots/sample-compared/")))
    wait_for(lambda: site.api("GET", "/bots/sample-compared")["played"])


def test_addresses_that_hold_a_name_still_open(site, organiser):
    """The list of pages cannot show these, since one pattern serves several."""
    boards = ["ranking", "over-time", "race", "head-to-head", "partnerships", "games", "forecasts"]
    night = f"/tournaments/{site.notes['night']}"
    sheets = [f"{owner}/{sheet}" for owner in (LEAGUE, night) for sheet in ("standings", "results")]
    for address in (
        *(f"{LEAGUE}/dashboards/{board}/" for board in boards),
        *(
            f"{sheet}.{kind}"
            for sheet in [*sheets, f"{night}/pairings"]
            for kind in ("csv", "xlsx")
        ),
        *(f"/ladders/{game}/" for game in ("block", "draw", "partners", "bergen", "trains")),
        *site.notes["cards"],
    ):
        assert organiser.open(address)
