import re

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from tests.tournaments.club import refit
from tournaments.leagues import manage
from tournaments.models import Highlights, League
from tournaments.web import topics


@pytest.fixture
def match(api):
    (played,) = api.matches(api.start(["Zunzún", "Ben"]))
    api.put(played, scores=[100 if side == ["Zunzún"] else 37 for side in played["sides"]])
    return played


def add_league(organiser, name, day, **fields):
    """A league whose refit has stored six results of that day."""
    league = manage.create_league(name, organiser)
    League.objects.filter(pk=league.pk).update(refitted=league.revision + 9, **fields)
    line = {"url": "/", "day": day, "event": "Cup", "sides": []}
    Highlights.objects.create(league=league, latest=[line] * 6)


def test_it_shows_the_latest_result_and_who_leads(match, client):
    refit()
    page = client.get("/")
    assert "<span>Zunzún</span><b>100</b>" in page.text
    assert f'href="/matches/{match["id"]}/"' in page.text
    assert [leader["names"] for leader in page.context["leaders"]] == [["Zunzún"]]


def test_a_correction_shows_before_the_next_refit(api, match, client):
    refit()
    client.get("/")
    scores = [100 if side == ["Ben"] else 12 for side in match["sides"]]
    api.put(match, scores=scores, reason="Swapped", revision=api.again(match)["revision"])
    page = client.get("/")
    assert "<span>Zunzún</span><b>12</b>" in page.text
    assert [leader["names"] for leader in page.context["leaders"]] == [["Ben"]]


def test_a_refit_renews_the_kept_page(match):
    before = topics.of_site().version
    refit()
    assert topics.of_site().version != before


@pytest.mark.parametrize(("path", "word"), [("/", "Zunzún"), ("/leagues/", ">Club<")])
def test_a_league_that_turns_private_leaves_at_once(api, match, visit, path, word):
    refit()
    assert word in Client().get(path).text
    api.send("PATCH", "/leagues/club", {"public": False})
    assert word not in Client().get(path).text + visit("outsider").get(path).text
    assert word in visit("player").get(path).text


def test_own_leagues_come_first_then_the_liveliest_and_samples_last(organiser, visit):
    add_league(organiser, "Undated", None)
    add_league(organiser, "Old", "2020-01-01")
    add_league(organiser, "New", "2021-01-01")
    add_league(organiser, "A sample", "2022-01-01", is_sample=True)

    def order(role):
        return [league.name for league in visit(role).get("/").context["leagues"]]

    assert order("nobody") == ["New", "Old", "Club", "Undated", "A sample"]
    assert order("player") == ["Club", "New", "Old", "Undated", "A sample"]


def test_no_league_fills_the_results_and_more_leagues_cost_no_queries(organiser):
    def load():
        with CaptureQueriesContext(connection) as queries:
            page = Client().get("/")
        return [line["league"].name for line in page.context["latest"]], len(queries)

    add_league(organiser, "Old", "2020-01-01")
    _names, queries = load()
    add_league(organiser, "New", "2021-01-01")
    assert load() == (["New"] * 3 + ["Old"] * 3, queries)


def test_the_header_leads_to_each_section_and_marks_the_present_one(match, client, settings):
    def sections(path):
        links = re.search(r'"site-sections">(.*?)</div>', client.get(path).text, re.DOTALL)[1]
        found = re.findall(r'( aria-current="true")?>(\w+)</a>', links)
        return [name.upper() if is_current else name for is_current, name in found]

    assert sections(f"/matches/{match['id']}/") == ["Play", "LEAGUES", "Bots", "Help"]
    settings.ROOMS_ARE_ON = False
    assert sections("/help/") == ["Leagues", "Bots", "HELP"]
