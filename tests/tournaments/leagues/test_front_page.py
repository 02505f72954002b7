"""What happened last, who leads and what is next: with a worker, and before one has run."""

from datetime import date, timedelta

import pytest
from django.test import Client

from tests.tournaments.club import refit
from tests.tournaments.leagues.front import card, import_file, log, words
from tests.tournaments.pages import press
from tests.tournaments.teams import pubs
from tournaments.events import planning
from tournaments.leagues import manage
from tournaments.models import Highlights, League, Match, Tournament
from tournaments.rankings import highlights


@pytest.fixture(params=["before the worker", "after it"])
def settle(request):
    return refit if request.param == "after it" else lambda: None


@pytest.fixture
def ladder(api):
    return api.start([], format="ladder", name="Ladder")


def test_the_last_result_is_the_last_played_and_a_correction_is_not_news(api, ladder, settle):
    early = log(api, ladder, "Ana", "Ben", day=9)
    log(api, ladder, "Ana", "Caro", day=9)
    log(api, ladder, "Ben", "Caro", day=2)
    api.put(early, scores=[100, 7], revision=early["revision"], reason="Misread")
    settle()
    assert card("last").startswith("Last Ana 100 – Caro 50 Sun 9 Mar 2025 · Ladder Ana 100 – Ben 7")
    assert card("leads").startswith("Leads Ana League points: 4")


def test_a_correction_shows_at_once_in_all_that_was_stored(api, ladder):
    match = log(api, ladder, "Ana", "Ben")
    refit()
    assert "Ana" in card("leads")
    api.put(match, scores=[3, 100], revision=match["revision"], reason="Swapped")
    assert "Ana 3 – Ben 100" in card("last")
    assert card("leads").startswith("Leads Ben ")
    now = highlights.up_to_date(Highlights.objects.get())
    assert [side["score"] for side in now.latest[0]["sides"]] == [3, 100]
    assert now.leaders[0]["names"] == ["Ben"]


@pytest.mark.parametrize("most_sorted", [1, 1_000])
def test_what_was_removed_is_nowhere_to_be_seen(api, ladder, settle, monkeypatch, most_sorted):
    monkeypatch.setattr(highlights, "_MOST_SORTED", most_sorted)
    log(api, ladder, "Ana", "Ben")
    log(api, ladder, "Ana", "Ben", day=2)
    pk = api.start(["Xeno", "Yago"], name="Mistake", matches_per_pair=3)
    api.play_out(pk)
    refit()
    assert "Xeno" in card("last")
    planning.delete_tournament(Tournament.objects.get(pk=pk))
    log(api, ladder, "Ben", "Ana", day=3, scores=[100, 99])
    settle()
    assert card("last").startswith("Last Ben 100 – Ana 99")
    for path in ("/", "/leagues/club/", "/leagues/club/honours/"):
        page = Client().get(path).text
        assert "Mistake" not in page
        assert "Xeno" not in page


def test_a_shared_lead_and_the_key_that_orders_the_table(api, ladder, settle):
    api.send("PATCH", "/leagues/club", {"order": ["wins"]})
    for number in range(5):
        log(api, ladder, f"W{number}", f"L{number}")
    settle()
    assert card("leads") == "Leads W0; W1; W2 and 2 more Wins: 1 · All time"


def test_next_is_the_soonest_that_has_not_passed(api, league, settle, monkeypatch):
    today = league.today
    for name, days in (("Later", 9), ("Missed", -1), ("Sooner", 2)):
        api.create(name=name, held_on=str(today + timedelta(days)))
    api.start(name="Tonight")
    settle()
    named = [
        word for word in card("next").split() if word in ("Later", "Missed", "Sooner", "Tonight")
    ]
    assert named == ["Sooner", "Later", "Tonight"]
    monkeypatch.setattr(League, "today", today + timedelta(3))
    assert [line["event"] for line in highlights.coming(League.objects.get())] == [
        "Later",
        "Tonight",
    ]


def test_teams_lead_by_division_and_a_postponed_fixture_is_not_next(api, league, settle):
    starts = str(league.today + timedelta(1))
    ids = [
        api.start(
            [pubs.team(name) for name in names],
            name=f"Division {tier}",
            card=[1],
            season="2025",
            division=tier,
            starts=starts,
        )
        for tier, names in enumerate((["Lion", "Swan", "Bell"], ["Oak", "Elm"]), 1)
    ]
    pubs.play(api, ids[0], [1], "Swan", 1, "Lion")
    pubs.play(api, ids[1], [1], "Elm", 1, "Oak")
    postponed = pubs.fixture(api, ids[0], "Lion", "Bell")
    Match.objects.filter(pk=postponed["id"]).update(date=None, is_postponed=True)
    settle()
    assert card("leads").startswith("Leads Swan Division 1 · League points: 2")
    assert "Elm Division 2" in card("leads")
    assert "Swan" in card("next")
    assert "Lion" not in card("next")


def test_points_and_strength_are_told_apart_without_a_chart(api, ladder):
    log(api, ladder, "Ana", "Ben")
    refit()
    page = Client().get("/leagues/club/").text
    assert "Strongest, by rating: Ana" in words(page)
    assert "data-figure" not in page


def test_a_description_and_a_contact_stay_text(api, visit):
    settings = visit("owner").get("/leagues/club/settings/")
    page = press(settings, "Save", description="<b>Tuesdays</b>", contact="ana@example.org")
    assert "&lt;b&gt;Tuesdays" in page.text
    assert card("about").endswith("Contact: ana@example.org")
    changed = api.send("PATCH", "/leagues/club", {"contact": ""})
    assert (changed["description"], changed["contact"]) == ("<b>Tuesdays</b>", "")
    api.send("PATCH", "/leagues/club", {"description": "x" * 501}, 422)


def test_a_tournament_shows_its_announced_day_and_then_the_days_played(api, visit, settle):
    pk = api.start([], format="ladder", held_on="2025-02-01")
    assert "Sat 1 Feb 2025" in Client().get(f"/tournaments/{pk}/").text
    log(api, pk, "Ana", "Ben", day=3)
    log(api, pk, "Ana", "Ben", day=10)
    settle()
    for path in (f"/tournaments/{pk}/", "/leagues/club/"):
        assert "Mon 3 Mar 2025 – Mon 10 Mar 2025" in Client().get(path).text
    press(visit("organiser").get(f"/tournaments/{pk}/settings/"), "Save", held_on="")
    assert api.get(f"/tournaments/{pk}")["held_on"] is None
    api.send("PATCH", f"/tournaments/{pk}", {"held_on": "1066-10-14"}, 422)


def test_a_tournament_has_no_last_day_until_it_is_over(api):
    pk = api.start(["Ana", "Ben", "Caro"])
    *earlier, last = api.matches(pk, "ready")
    for day, match in enumerate(earlier, 3):
        api.put(match, scores=[100, 0], played_at=f"2025-03-0{day}T12:00:00Z")
    assert "Since Mon 3 Mar 2025" in Client().get(f"/tournaments/{pk}/").text
    api.put(last, scores=[100, 0], played_at="2025-03-10T12:00:00Z")
    assert "Mon 3 Mar 2025 – Mon 10 Mar 2025" in Client().get(f"/tournaments/{pk}/").text


def test_an_export_carries_the_announced_day(api, organiser):
    api.play_out(api.start(held_on="2025-02-01"))
    other = manage.create_league("Other", organiser)
    import_file(api, Client().get("/leagues/club/results.csv").content, other.slug)
    assert other.tournaments.get().held_on == date(2025, 2, 1)


def test_a_shared_highest_rating_is_a_tie_here_as_on_the_dashboard(api, ladder):
    log(api, ladder, "Ana", "Ben")
    log(api, ladder, "Caro", "Ben")
    refit()
    assert "by rating: a tie between Ana and Caro (" in words(Client().get("/leagues/club/").text)
    assert "The highest rating is shared" in Client().get("/leagues/club/dashboards/").text
