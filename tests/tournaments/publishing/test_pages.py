"""What the published files hold."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import translation
from icalendar import Calendar

from tests.tournaments.club import RECORDS, names, refit
from tests.tournaments.pages import press
from tests.tournaments.publishing.reading import Page, faults, in_folder, targets
from tests.tournaments.teams.pubs import legs, team
from tests.tournaments.worker import work
from tournaments.errors import Conflict
from tournaments.leagues import manage
from tournaments.models import League, Match
from tournaments.publishing import extent
from tournaments.publishing.web import publisher
from tournaments.rankings import refits, stored
from tournaments.samples.looks import dress


def published(league, language=None):
    return publisher.edition_of(league, language).files


def text(files, name):
    return Page(files[name]).text


def pubs(api, **plan):
    teams = [team("Lion"), team("Swan")]
    return api.start(teams, name="Pubs", card=[1], matches_per_pair=2, starts="2026-01-05", **plan)


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_rich_league_has_every_part_and_nothing_dead(api, league, organiser):
    dress(league, "A club.", "club@example.org", tile=(6, 6))
    League.objects.update(is_sample=False)  # A sample can have no clubs.
    categories = [{"name": "Señoras: <A/B>", "sex": "f"}, {"name": "CON", "from_age": 60}]
    api.send("PATCH", "/leagues/club", {"categories": categories})
    night = api.start(["Ana", "Ben"], rules={"target": 40}, season="2025")
    api.put(api.matches(night)[0], record=(RECORDS / "block-match.dom").read_text())
    work()
    script = '<a href="/x">'
    cup = api.start(["Ana", "Ben", "Cleo", script], format="single-elimination", season="2025")
    api.put(api.matches(cup, "ready")[0], scores=[100, 20])
    pairs = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners", season="2025")
    api.play_out(pairs)
    swiss = api.start(["Ana", "Ben", "Cleo", "Dev"], format="swiss", season="2025")
    api.send("POST", f"/matches/{api.matches(swiss)[0]['id']}/room")
    division = pubs(api, season="2026")
    fixture = api.matches(division)[0]
    api.put(fixture, legs=legs(fixture, [1], {"Lion": [61], "Swan": [40]}))
    league.players.filter(name="Ana").update(sex="f")
    manage.create_league("North", organiser)
    api.send("PATCH", "/leagues/north", {"federation": "club"})
    ana, lion = (league.players.get(name=name).pk for name in ("Ana", "Lion"))
    past = league.seasons.get(name="2025").pk

    files = published(league)

    assert faults(files) == []
    assert files.keys() >= {
        *("index.html", f"season-{past}.html", "honours/index.html"),
        *(f"tournaments/{pk}/index.html" for pk in (night, cup, pairs, swiss, division)),
        *(f"tournaments/{division}/{each}/index.html" for each in ("fixtures", "averages")),
        *(
            f"tournaments/{division}/calendar.ics",
            f"tournaments/{division}/teams/{lion}/index.html",
        ),
        *(f"tournaments/{division}/teams/{lion}/calendar.ics", f"players/{ana}/matches/index.html"),
        *(f"tournaments/{division}/fixtures/team-{lion}.html", f"players/{ana}/game-partners.html"),
        *(f"matches/{pk}/index.html" for pk in Match.objects.values_list("pk", flat=True)),
    }
    for name in (
        *("dashboards/index.html", f"dashboards/season-{past}.html", f"players/{ana}/index.html"),
        *(f"tournaments/{division}/charts/index.html", f"tournaments/{swiss}/chances/index.html"),
    ):
        assert Page(files[name]).has_chart, name
    assert any(re.fullmatch(r"logo/\w+\.webp", name) for name in targets(files, "index.html"))
    assert "Bracket" in text(files, f"tournaments/{cup}/index.html")
    assert script in text(files, f"tournaments/{cup}/index.html")
    assert "North" in text(files, "season-all.html")
    (women,) = (name for name in files if re.fullmatch(rf"category-se.*season-{past}.html", name))
    assert f"players/{ana}/index.html" in targets(files, women)
    assert "Strongest, by rating: " in text(files, f"season-{past}.html")


@pytest.mark.slow
def test_a_large_league_lists_every_result_and_player_but_not_every_combination(
    api, league, monkeypatch
):
    monkeypatch.setattr(extent, "LARGE", 5)
    monkeypatch.setattr(extent, "LIMITS_IF_LARGE", extent.Limits(2, 1, 100))
    monkeypatch.setattr("tournaments.web.pages.TABLE_PAGE", 2)
    for name in ("MATCHES_PAGE", "_MATCHES_IN_A_FILE"):
        monkeypatch.setattr(f"tournaments.events.web.tournament_page.{name}", 4)
    pk = api.start(names(5))
    played = api.matches(pk, "ready")
    for number, match in enumerate(played):
        api.put(match, scores=[700 + number, 0])

    files = published(league)

    assert faults(files) == []
    own = {name.rpartition("/")[2] for name in files if name.startswith("tournaments/")}
    assert own >= {"page-2.html", "page-3.html", "rows-2.html", "rows-3.html"}
    assert not [name for name in own if "page" in name and "rows" in name]
    listed = " ".join(text(files, f"tournaments/{pk}/{n}") for n in own if n.startswith("page"))
    assert all(f" {700 + number} " in listed for number in range(len(played)))
    latest = sorted(match["id"] for match in played)[-2:]
    assert {n for n in files if n.startswith("matches/")} == {
        f"matches/{each}/index.html" for each in latest
    }
    players = [Page(files[f"players/{each.pk}/index.html"]) for each in league.players.all()]
    assert [page.has_chart for page in players].count(True) == 1
    assert all("Rank by strength" in page.text for page in players)


@pytest.mark.slow
def test_every_season_has_its_charts_though_the_site_keeps_fewer(api, league, monkeypatch):
    monkeypatch.setattr(stored, "MOST_KEPT", 1)
    monkeypatch.setattr(stored, "MOST_WANTED", 1)
    for season in "ABC":
        api.play_out(api.start(season=season))
    refit()
    api.play_out(api.start(["Ana", "Newcomer"], season="A"))

    files = published(league)

    assert faults(files) == []
    shown = {e.name: Page(files[f"dashboards/season-{e.pk}.html"]) for e in league.seasons.all()}
    assert all(page.has_chart for page in shown.values())
    assert [name for name, page in shown.items() if "Newcomer" in page.text] == ["A"]


def test_a_league_that_never_stands_still_is_refused_and_not_published_half_rated(
    api, league, monkeypatch
):
    pk, fit = api.create()["id"], refits.refit

    def overtaken(league_id):
        store = fit(league_id)
        api.send("PATCH", f"/tournaments/{pk}", {"name": "Cup"})
        return store

    monkeypatch.setattr(refits, "refit", overtaken)
    with pytest.raises(Conflict, match="changing faster"):
        published(league)


def test_the_files_say_when_they_were_made_in_the_leagues_zone(api, league, monkeypatch):
    api.send("PATCH", "/leagues/club", {"time_zone": "America/Havana"})
    now = datetime(2026, 7, 1, 2, 30, tzinfo=UTC)
    monkeypatch.setattr("django.utils.timezone.now", lambda: now)
    files = published(league)
    stamp = re.search(r"Published (.*?) \(America/Havana\)", text(files, "index.html"))
    assert "30 Jun" in stamp[1]
    assert "22:30" in stamp[1]
    assert [name for name, data in files.items() if stamp[0].encode() in data] == [
        *("index.html", "made.js")
    ]


def test_the_language_is_that_of_whoever_made_the_league_unless_another_is_asked_for(organiser):
    with translation.override("es"):
        league = manage.create_league("Peña", organiser)
    assert b'<html lang="es">' in published(league)["honours/index.html"]
    assert b'<html lang="en">' in published(league, "en")["honours/index.html"]


def test_a_private_league_is_refused_even_if_it_turns_private_meanwhile(
    league, folder, monkeypatch
):
    def turn_private(*_arguments):
        League.objects.update(is_public=False)
        return {"index.html": b"Club"}

    monkeypatch.setattr(publisher.crawl, "files_of", turn_private)
    for _when in ("meanwhile", "before"):
        with pytest.raises(Conflict, match="is private"):
            publisher.to_folder(league, folder)
    assert not folder.exists()


@pytest.mark.slow
def test_publishing_again_touches_only_what_has_changed(api, league, folder, visit):
    division = pubs(api)
    singles = api.create(["Ana", "Misspelt"])["id"]
    publisher.to_folder(league, folder)
    before, calendar = in_folder(folder), f"tournaments/{division}/calendar.ics"
    press(visit("organiser").get(f"/tournaments/{singles}/remove/"), "Yes")
    publisher.to_folder(league, folder)
    after = in_folder(folder)
    assert not [name for name, data in after.items() if b"Misspelt" in data]
    assert not (folder / f"tournaments/{singles}").exists()
    same = {name for name in after if after[name] == before.get(name)}
    assert same >= {calendar, f"tournaments/{division}/index.html"}

    api.send("PATCH", f"/matches/{api.matches(division)[0]['id']}", {"date": "2026-03-02"})
    publisher.to_folder(league, folder)
    old, new = (
        {event["uid"]: event for event in Calendar.from_ical(data).events}
        for data in (before[calendar], (folder / calendar).read_bytes())
    )
    assert old.keys() == new.keys()
    (moved,) = (uid for uid in new if new[uid].start != old[uid].start)
    assert new[moved]["sequence"] > old[moved]["sequence"]


def test_an_overdue_report_is_only_a_fixture_without_a_result(api, league, client):
    division = pubs(api)
    path = f"tournaments/{division}/teams/{league.players.get(name='Lion').pk}/"
    assert "Report overdue" in client.get(f"/{path}").text
    files = published(league)
    assert "No result yet" in text(files, f"{path}index.html")
    assert faults(files) == []
