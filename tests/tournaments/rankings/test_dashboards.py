import csv
import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.club import RECORDS, Api, names, refit
from tests.tournaments.worker import work
from tournaments.bots import ladders
from tournaments.models import League, Match, Player, Ranking, Season
from tournaments.rankings.web.views import TITLES
from tournaments.standings import tables

BOARDS = "/leagues/club/dashboards/"


def log(api, ladder, winners, losers, day="2024-03-01", **result):
    body = {"sides": [winners, losers], "played_at": f"{day}T20:00"} | (
        result or {"scores": [9, 4]}
    )
    return api.send("POST", f"/tournaments/{ladder}/matches", body)


def ladder(api, **plan):
    return api.create([], format="ladder", **{"game": "other"} | plan)["id"]


def rows(response):
    return list(csv.reader(io.StringIO(response.content.decode("utf-8-sig"))))


def everything(tournament):
    one, other = Player.objects.order_by("pk").values_list("pk", flat=True)[:2]
    return [
        *(f"{BOARDS}{name}/" for name in TITLES),
        *(f"/players/{one}/", f"/players/{one}/?with={other}"),
        *(f"/tournaments/{tournament}/chances/", Match.objects.first().get_absolute_url()),
    ]


@pytest.mark.parametrize(("role", "status"), [("nobody", 404), ("outsider", 404), ("player", 200)])
def test_a_private_league_s_dashboards_are_for_its_members(api, visit, role, status):
    pk = api.start(names(3))
    api.put(api.matches(pk)[0], hands=[[60, 0], [0, 20], [45, 0]])
    refit()
    League.objects.update(is_public=False)
    client = visit(role)
    for path in (*everything(pk), f"{BOARDS}?csv=ranking", "/api/v1/leagues/club/ratings"):
        assert client.get(path).status_code == status, path


def test_a_page_never_fits_but_says_what_is_coming_and_updates_itself(api, client):
    refit()
    assert "Enter or import some" in client.get(BOARDS).text
    api.play_out(api.start())
    page = client.get(BOARDS).text
    assert "being worked out" in page
    assert not Ranking.objects.exists()
    seen = {"Seen-Revision": re.search(r'Seen-Revision": "(\d+)', page)[1]}
    assert client.get(BOARDS, headers=seen).status_code == 204
    refit()
    assert "Ana has the highest rating" in client.get(BOARDS, headers=seen).text


@pytest.mark.parametrize("result", [{"scores": [5, 5]}, {"forfeit": [0]}, {"hands": [[0, 0]]}])
def test_every_dashboard_stands_the_thinnest_results(api, client, result):
    pk = api.start(names(3))
    api.put(api.matches(pk)[0], **result)
    refit()
    *boards, match = everything(pk)
    for path in boards:
        page = client.get(path).text
        assert "data-figure" in page or 'class="empty"' in page, path
    page = client.get(match)
    assert (page.status_code, "data-figure" in page.text) == (200, "hands" in result)


def test_a_filter_is_fitted_by_a_worker(api, client):
    log(api, ladder(api, season="Spring"), "Ana", "Ben")
    later = ladder(api, name="Later")
    for _ in range(3):
        log(api, later, "Ben", "Ana", "2024-09-01")
    refit()
    assert "Ben has the highest rating" in client.get(BOARDS).text
    for query in ("until=2024-03-01", f"season={Season.objects.get().pk}"):
        assert "being worked out" in client.get(f"{BOARDS}?{query}").text
        refit()
        page = client.get(f"{BOARDS}?{query}").text
        assert "Ana has the highest rating" in page
        assert f"race/?game=other&amp;{query}" in page
    client.get(f"{BOARDS}?since=2030-01-01")
    refit()
    assert "No match fits this filter" in client.get(f"{BOARDS}?since=2030-01-01").text


@pytest.mark.parametrize(
    ("query", "said"),
    [
        ("since=soon", "From: “soon” is not a date"),
        ("since=2024-02-02&until=2024-01-01", "The last day is before the first"),
        ("season=99", "Season: Select a valid choice"),
        ("game=chess&page=-4&find=%00&with=x", "Ana"),
    ],
)
def test_a_wrong_filter_is_explained(api, client, query, said):
    api.play_out(api.start())
    refit()
    for path in (BOARDS, Player.objects.first().get_absolute_url()):
        assert said in client.get(f"{path}?{query}").text
    assert Ranking.objects.count() == 1


@pytest.mark.parametrize(
    ("old", "new", "sheet"),
    [
        ("over-time", "improving", "over-time"),
        ("games", "more", "blocks"),
        ("forecasts", "more", "forecasts"),
    ],
)
def test_an_old_address_leads_to_what_replaces_it(api, client, old, new, sheet):
    pk = ladder(api, game="block", rules={"target": 40})
    log(api, pk, "Ana", "Ben", record=(RECORDS / "block-match.dom").read_text())
    for day in range(2, 6):
        log(api, pk, "Ana", "Ben", f"2024-03-0{day}", scores=[45, 4])
    work()
    refit()
    assert client.get(f"{BOARDS}{old}/?game=block&page=2").url == (
        f"{BOARDS}{new}/?game=block&page=2"
    )
    assert len(rows(client.get(f"{BOARDS}{old}/?csv={sheet}", follow=True))) > 1
    League.objects.update(is_public=False)
    assert client.get(f"{BOARDS}{old}/").status_code == 404


@pytest.mark.parametrize(
    ("wins_later", "said"), [(True, "Ana has improved"), (False, "Nobody has clearly improved.")]
)
def test_only_a_real_rise_is_named(api, client, wins_later, said):
    pk = ladder(api)
    for day in range(1, 29):
        sides = ("Ana", "Ben") if wins_later and day > 14 else ("Ben", "Ana")
        log(api, pk, *sides, f"2024-03-{day:02}")
    refit()
    assert said in client.get(f"{BOARDS}improving/").text


def test_a_folded_filter_says_what_is_chosen_and_opens_on_an_error(api, client):
    api.play_out(api.start())
    refit()
    page = client.get(f"{BOARDS}?since=2024-03-01").text
    assert "Filter: Block · From Fri 1 Mar 2024" in page
    assert "data-open-when-wide>" in page
    assert "data-open-when-wide open>" in client.get(f"{BOARDS}?since=soon").text


def test_groups_that_never_met_are_named_as_such(api, client):
    pk = ladder(api)
    log(api, pk, "Ana", "Ben")
    log(api, pk, "Cleo", "Dov")
    refit()
    assert "2 groups that never met" in client.get(BOARDS).text


def test_the_csv_and_the_api_have_the_columns_of_the_command(api, client):
    api.play_out(api.start(["=1+1", "Zoë"]))
    assert api.get("/leagues/club/ratings") == {"items": [], "count": 0, "behind": True}
    refit()
    heading, first, second = rows(client.get(f"{BOARDS}?csv=ranking"))
    assert heading == ["rank", "name", "rating", "low", "high", "played"]
    assert (first[1], second[1]) == ("'=1+1", "Zoë")
    listed = Api().get("/leagues/club/ratings?game=block")["items"][1]
    assert {key: str(value) for key, value in listed.items()} == dict(
        zip(heading, second, strict=True)
    )
    assert api.get("/leagues/club/ratings?game=draw")["count"] == 0
    api.get("/leagues/club/ratings?game=chess", 422)
    assert client.get(f"{BOARDS}?csv=nothing").status_code == 404


def test_a_match_s_numbers_are_its_running_totals(api, client):
    match = log(api, ladder(api), "Ana", "Ben", hands=[[0, 20], [60, 0], [45, 0]])
    assert "Changes of lead: 1." in client.get(f"/matches/{match['id']}/").text
    totals = rows(client.get(f"/matches/{match['id']}/?csv=score"))
    assert totals[1:] == [["1", "0", "20"], ["2", "60", "20"], ["3", "105", "20"]]


def test_the_site_s_bots_have_dashboards_too(db, client, short_ladder):
    ladders.open_ladder("block")
    work()
    link = re.search(r'href="(/players/[^"]+)"', client.get("/bots/tidy/?game=block").text)[1]
    assert client.get(link).text.count("data-figure") == 2
    assert "improving/" not in client.get("/leagues/_bots/dashboards/").text
    assert "never changes" in client.get("/leagues/_bots/dashboards/improving/").text
    assert "were blocked" in client.get("/leagues/_bots/dashboards/more/").text


def test_a_house_bots_charts_lead_back_to_its_page_for_the_same_game(db, client, short_ladder):
    ladders.open_ladder("block")
    work()
    page = client.get(Player.objects.get(name="tidy").get_absolute_url()).text
    assert 'href="/bots/tidy/1/?game=block"' in page


def test_the_games_dashboard_keeps_people_and_bots_apart(api, client):
    match = api.matches(api.start(rules={"target": 40}))[0]
    api.put(match, record=(RECORDS / "block-match.dom").read_text())
    api.start(bots=["tidy", "heavy"])
    work()
    refit()
    for game, label in (("block", "Block"), ("block-bots", "Block (bots)")):
        for panel in client.get(f"{BOARDS}more/?game={game}").context["panels"][:2]:
            assert [row[0] for row in panel.rows] == [label]


def test_the_chances_of_a_bots_ladder_lead_to_the_bots_ranking(api, client):
    pk = api.create(bots=["tidy", "heavy"], format="ladder")["id"]
    assert "dashboards/?game=block-bots" in client.get(f"/tournaments/{pk}/chances/").text


def test_dashboards_show_a_player_as_pages_do_and_their_csv_has_the_plain_name(
    api, client, monkeypatch
):
    pk, swiss = ladder(api), api.start(names(4), format="swiss")
    for day in ("2024-03-01", "2024-03-02"):
        log(api, pk, ["P1", "P2"], ["P3", "P4"], day, hands=[[9, 0], [0, 4]])
    refit()
    monkeypatch.setattr(Player, "label", staticmethod(lambda name, _tag: f"{name}*"))
    for path in everything(swiss)[:-1]:
        page = client.get(path)
        assert not re.search(r"\bP\d\b(?!\*)", re.sub(r'(value|headers)="[^"]*"', "", page.text)), (
            path
        )
        for panel in page.context["panels"]:
            assert "*" not in panel.csv(), path


@pytest.mark.slow
@pytest.mark.parametrize("small", [1_000, 2], ids=["counted", "stored"])
def test_no_page_makes_more_queries_as_the_league_grows(api, visit, monkeypatch, small):
    monkeypatch.setattr(tables, "SMALL", small)
    pk, swiss, owner = ladder(api), api.start(names(4), format="swiss"), visit("owner")

    def counts_with(players):
        ladder(api, name=f"Of {players}", season=f"Season {players}")
        for index in range(2 * players):
            a, b, c, d = (f"P{(index + seat) % players + 1}" for seat in range(4))
            log(api, pk, [a, b], [c, d], f"2024-03-0{index % 3 + 1}", hands=[[9, 0], [0, 4]])
        refit()
        log(api, pk, ["P1", "P2"], ["P3", "P4"])
        paths = ["/", "/leagues/club/", "/leagues/club/players/", f"/tournaments/{pk}/"]
        paths += [
            f"/api/v1/leagues/club/{name}" for name in ("standings", "ratings", "tournaments")
        ]
        paths += [f"/api/v1/tournaments/{pk}/{name}" for name in ("standings", "matches")]
        counts = {}
        for path in (*paths, *everything(swiss)):
            with CaptureQueriesContext(connection) as queries:
                assert owner.get(path).status_code == 200
            counts[path] = len(queries)
        return counts

    assert counts_with(5) == counts_with(14)
