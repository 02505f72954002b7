"""A team league that a release stored opens whole, although its copies of the teams disagreed."""

import json
import urllib.error
from pathlib import Path

import pytest

from tests.programs import Site
from tests.release.test_upgrade import LEAGUE, unpack
from tests.release.visitor import Visitor

pytestmark = [pytest.mark.thorough, pytest.mark.xdist_group("old team league")]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("teams"), DOUBLESIX_SECRET_KEY="sample")
    site.notes = unpack(Path(__file__).parent / "team_leagues" / "0.2.0.zip", site.folder / "data")
    site.tokens["organiser"] = site.notes["token"]
    try:
        site.serve("--workers", "0")
        site.as_upgraded = {path: site.api("GET", path)["items"] for path in site.notes["answers"]}
        yield site
    finally:
        site.stop()
    assert "Traceback" not in site.log


def teams(site, name):
    items = site.api("GET", f"/tournaments/{site.notes[name]}/entrants")["items"]
    return {each["names"][0]: (each["venue"], sorted(each["players"])) for each in items}


def opens(site, code):
    """The names of the tournaments whose fixtures a captain's link opens."""
    try:
        page = Visitor(site).open(f"/api/v1/captains/{code}/fixtures")
    except urllib.error.HTTPError as error:
        error.close()
        return error.code
    return {each["tournament"] for each in json.loads(page)["items"]}


def test_results_tables_and_averages_are_as_they_were(site):
    for path, expected in site.notes["answers"].items():
        items = site.as_upgraded[path]
        if path.endswith("by=player"):  # Equal averages now share a rank, and squads are united.
            items, expected = (
                [row | {"rank": None} for row in rows if row["played"]]
                for rows in (items, expected)
            )
        for item, old in zip(items, expected, strict=True):
            assert {key: item[key] for key in old} == old


def test_the_division_and_the_cup_have_the_same_teams_and_a_friendly_keeps_its_own(site):
    united = {
        "Lion": ("Red Lion", ["Ana", "Ben", "Cleo"]),
        "Swan": ("Swan Inn", ["Dev", "Eva"]),
        "Bull": ("The Bull", ["Fay", "Gil", "Jo"]),
        "Crown": ("Crown", ["Hal", "Ivy"]),
    }
    assert teams(site, "division") == teams(site, "cup") == united
    assert teams(site, "friendly") == {
        "Lion": ("Village Hall", ["Ana", "Dev"]),
        "Swan": (None, ["Ben", "Eva"]),
    }


def test_the_differences_are_listed(site):
    items = site.api("GET", f"{LEAGUE}/team-differences")["items"]
    assert {(e["team"], e["kind"], e["tournament"], e["kept"], e["other"]) for e in items} == {
        ("Lion", "venue", "Cup", "Red Lion", "Old Lion"),
        ("Lion", "squad", "Cup", "Ana, Ben, Cleo", "Ana, Ben"),
        ("Swan", "squad", "Cup", "Dev, Eva", "Cleo, Dev, Eva"),
        ("Bull", "squad", "Division 1", "Fay, Gil, Jo", "Fay, Gil"),
        *((team, "link", "Cup", "", "") for team in ("Lion", "Swan", "Bull")),
    }


def test_only_the_fixture_that_lost_its_date_is_postponed(site):
    names = ("division", "cup", "friendly")
    matches = [match for name in names for match in site.matches(site.notes[name])]
    assert [each["id"] for each in matches if each["postponed"]] == [site.notes["postponed"]]


def test_every_link_that_worked_still_does_until_the_team_has_a_new_one(site):
    codes, season = site.notes["codes"], {"Division 1", "Cup"}
    for name in ("division", "cup"):
        assert opens(site, codes[name]["Swan"]) == opens(site, codes[name]["Bull"]) == season
        assert opens(site, codes[name]["Crown"]) == 404  # It was revoked before the upgrade.
    assert opens(site, site.notes["renewed"]) == season
    assert opens(site, codes["friendly"]["Swan"]) == {"Friendly"}

    path = f"/tournaments/{site.notes['cup']}/team-links"
    swan = next(each for each in site.api("GET", path)["items"] if each["team"] == "Swan")
    assert swan["code"] == codes["division"]["Swan"]
    assert opens(site, site.api("DELETE", f"{path}/{swan['player_id']}")["code"]) == season
    assert opens(site, codes["division"]["Swan"]) == opens(site, codes["cup"]["Swan"]) == 404
    assert opens(site, codes["cup"]["Bull"]) == season


def test_a_waiting_report_can_be_agreed(site):
    waiting = site.api("GET", f"/tournaments/{site.notes['cup']}/cards")["items"][0]
    assert (waiting["id"], waiting["cards"][0]["team"]) == (site.notes["waiting"], "Lion")
    (other,) = set(waiting["teams"]) - {"Lion"}
    code = (site.notes["codes"]["cup"] | {"Crown": site.notes["renewed"]})[other]
    path = f"/captains/{code}/fixtures/{waiting['id']}/agreement"
    assert site.api("POST", path, {"card": waiting["cards"][0]["id"]})["final"]["scores"] == [2, 1]


def test_a_card_with_a_player_who_is_now_in_another_squad_can_be_corrected(site):
    match = next(each for each in site.matches(site.notes["cup"]) if ["Swan"] in each["sides"])
    legs = [{"sides": leg["sides"], "scores": leg["scores"]} for leg in match["legs"]]
    assert ["Cleo"] in legs[0]["sides"]
    legs[0]["scores"] = [100, 45]
    correction = {"legs": legs, "revision": match["revision"], "reason": "Misread"}
    corrected = site.api("PUT", f"/matches/{match['id']}/result", correction)
    assert corrected["legs"][0]["player_ids"] == match["legs"][0]["player_ids"]
