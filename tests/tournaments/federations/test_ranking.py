import pytest

from tests.tournaments.club import Api, refit
from tests.tournaments.federations.events import (
    licensed,
    play,
    ranking,
    rated,
    reverse_result,
    start,
    weigh,
)
from tests.tournaments.pages import form_with
from tournaments.models import StoredTable
from tournaments.web.sharing import table_reader


@pytest.fixture
def circuit(api):
    api.send("PATCH", "/leagues/club", {"place_points": [100, 80, 65]})


@pytest.fixture(params=["counted by the page", "stored by a worker"])
def either_size(request, monkeypatch):
    if is_stored := request.param == "stored by a worker":
        monkeypatch.setattr("tournaments.standings.circuit_tables._MOST_COUNTED", 0)
    yield
    assert StoredTable.objects.filter(scope__startswith="circuit:").exists() == is_stored


@pytest.mark.slow
@pytest.mark.postgresql
def test_two_clubs_feed_a_ranking_that_follows_a_correction(
    api, circuit, north, south, either_size, visit
):
    first, second = play(api, "north", ["Ana", "Ben"]), play(api, "south", ["Ben", "Cleo"])
    assert ranking(api) == []
    weigh(api, first, 1)
    weigh(api, second, 0.5)
    assert ranking(api) == [(1, "Ben", 130), (2, "Ana", 100), (3, "Cleo", 40)]
    assert rated(api) == [("Ana", 1), ("Ben", 2), ("Cleo", 1)]
    assert "League points: 130" in visit("nobody").get("/leagues/club/").text

    reverse_result(api, first)  # From here on, nobody writes to the federation.
    assert ranking(api) == [(1, "Ben", 150), (2, "Ana", 80), (3, "Cleo", 40)]
    assert rated(api)[0] == ("Ben", 2)
    assert "League points: 150" in visit("nobody").get("/leagues/club/").text
    sheet = visit("nobody").get("/leagues/club/standings.csv").text.splitlines()
    assert sheet[1] == "1,Ben,2,2,0,0,200,100,100,150,2"

    browser = visit("outsider")
    browser.force_login(north.memberships.get().user)
    form_with(browser.get(f"/tournaments/{first}/remove/"), "Yes").send("Yes")
    assert ranking(api) == [(1, "Ben", 50), (2, "Cleo", 40)]
    assert rated(api) == [("Ben", 1), ("Cleo", 1)]


def test_ratings_follow_a_club_though_the_federation_is_never_written_to(api, north):
    assert rated(api) == []
    pk = play(api, "north", ["Ana", "Ben"])
    assert rated(api) == [("Ana", 1), ("Ben", 1)]
    reverse_result(api, pk)
    assert rated(api) == [("Ben", 1), ("Ana", 1)]
    assert api.get("/leagues/club/standings")["items"] == []


def test_the_best_results_count_and_each_row_says_which(api, circuit, north, either_size, visit):
    own = play(api, "club", ["Ben", "Cleo"], name="Open <b>")
    weigh(api, play(api, "north", ["Ana", "Ben"]), 2)
    weigh(api, play(api, "north", ["Ben", "Dev"]), 0.25)
    weigh(api, start(api, "north", ["Ben", "Eva"]), 9)
    api.send("PATCH", "/leagues/club", {"best_results": 2})
    assert ranking(api) == [(1, "Ben", 260), (2, "Ana", 200), (3, "Cleo", 80), (4, "Dev", 20)]
    results = api.get("/leagues/club/standings")["items"][0]["results"]
    assert [(e["league"], e["place"], e["weight"], e["points"], e["counts"]) for e in results] == [
        ("North", 2, 2, 160, True), ("Club", 1, 1, 100, True), ("North", 1, 0.25, 25, False),
    ]  # fmt: skip
    page = visit("nobody").get("/leagues/club/").text
    assert "<s>25</s> (not counted)" in page
    assert "Open <b>" not in page
    pictured = [(cell.text, cell.note) for cell in table_reader.read(page).rows[0].cells]
    assert pictured == [("1", ""), ("Ben", "3 tournaments"), ("260", "")]
    weigh(api, own, 0)
    api.send("PATCH", "/leagues/club", {"best_results": 0})
    assert ranking(api) == [(1, "Ana", 200), (2, "Ben", 185), (3, "Dev", 20)]


def test_an_unsettled_player_keeps_their_place_and_earns_nothing(api, circuit, north):
    pairs = [["Aaron", "Ben"], ["Cleo", "Dev"]]
    weigh(api, play(api, "north", pairs, game="partners", rules={"target": 100}), 1)
    assert ranking(api) == [(1, "Ben", 100), (2, "Cleo", 80), (2, "Dev", 80)]
    assert ranking(api, "by=side") == [(1, "Cleo + Dev", 80)]


@pytest.mark.slow
@pytest.mark.postgresql
def test_a_season_counts_the_tournaments_that_were_weighted_in_it(
    api, league, circuit, north, either_size, visit
):
    play(api, "club", ["Ana", "Ben"], season="2026")
    play(api, "club", ["Ana", "Ben"], season="2027")
    old, new = (play(api, "north", ["Ben", "Cleo"], season=name) for name in ("2026", "Spring"))
    play(api, "north", ["Dev", "Eva"], season="2026")
    assert [weigh(api, pk, 1)["season"] for pk in (old, new)] == ["2026", "2027"]
    assert weigh(api, new, 2, season="2028")["season"] == "2028"
    assert weigh(api, new, 3)["season"] == "2028"
    first, last = (league.seasons.get(name=name).pk for name in ("2026", "2028"))
    assert ranking(api, f"season={first}") == [(1, "Ben", 180), (2, "Ana", 100), (3, "Cleo", 80)]
    assert [each.player.name for each in league.honours.filter(season=first)] == ["Ben", "Ana"]
    assert "League points: 300" in visit("nobody").get(f"/leagues/club/?season={last}").text
    visit("nobody").get(f"/leagues/club/dashboards/?season={first}")
    refit()
    played = league.rankings.get(season=first).ratings.values_list("player__name", "played")
    assert dict(played) == {"Ana": 1, "Ben": 2, "Cleo": 1}


def test_a_plain_league_may_weigh_its_own_season(api, league, circuit):
    weigh(api, play(api, "club", ["Ana", "Ben"], season="2026"), 1.5)
    assert ranking(api, f"season={league.seasons.get().pk}") == [(1, "Ana", 150), (2, "Ben", 120)]


def test_a_large_table_says_that_it_waits_for_a_worker(api, circuit, north, monkeypatch, visit):
    monkeypatch.setattr("tournaments.standings.circuit_tables._MOST_COUNTED", 0)
    pk = play(api, "north", ["Ana", "Ben"])
    weigh(api, pk, 1)
    assert "being counted" in api.get("/leagues/club/standings", 409)["detail"]
    assert "The table is being counted" in visit("nobody").get("/leagues/club/").text
    refit()
    assert "being counted" not in visit("nobody").get("/leagues/club/").text
    reverse_result(api, pk)
    assert "latest changes are being counted" in visit("nobody").get("/leagues/club/").text


def test_a_clubs_legs_are_rated_and_its_teams_are_not(api, league, north):
    teams = [
        {"name": "Lion", "number": "T-1", "players": [licensed("Ana")]},
        {"name": "Swan", "players": [licensed("Ben")]},
    ]
    pk = start(api, "north", teams, card=[1])
    leg = {"sides": [["Ana"], ["Ben"]], "scores": [100, 40]}
    (fixture,) = api.matches(pk)
    if fixture["sides"][0] == ["Swan"]:
        leg = {key: value[::-1] for key, value in leg.items()}
    api.put(fixture, legs=[leg])
    assert rated(api) == [("Ana", 1), ("Ben", 1)]
    assert league.players.count() == 2
    assert api.get("/leagues/club/licences")["count"] == 0
    weigh(api, pk, 1, 404)


def test_wrong_weights_are_refused(api, north, stranger):
    pk = start(api, "north", ["Ana", "Ben"])
    for weight in (-1, 101, 0.0001, "NaN"):
        weigh(api, pk, weight, 422)
    weigh(api, start(stranger, "east", ["Ana", "Ben"]), 1, 404)
    weigh(api, start(api, "club", ["Ana", "Ben"]), 1, 422, season="Other")
    api.send("PATCH", "/leagues/club", {"best_results": -1}, 422)


def test_a_stale_page_of_weights_changes_only_what_was_typed(api, north, visit):
    one, other = (start(api, "north", ["Ana", "Ben"]) for _twice in range(2))
    form = form_with(visit("organiser").get("/leagues/club/weights/"), "Save")
    weigh(api, other, 3)
    start(api, "club", ["Ana", "Ben"])
    form.send("Save", **{f"weight-{one}": "0.5"})
    assert [each["weight"] for each in api.get("/leagues/club/weights")["items"]] == [1, 3, 0.5]


@pytest.mark.slow
def test_a_private_club_shows_its_results_and_leads_nowhere(api, league, circuit, north, visit):
    pk = play(api, "north", ["Ana", "Ben"])
    weigh(api, pk, 1)
    refit()
    ana, visitor = league.players.get(name="Ana").pk, visit("nobody")
    paths = ["/leagues/club/", f"/players/{ana}/", f"/players/{ana}/matches/"]
    paths += ["/leagues/club/dashboards/", "/api/v1/leagues/club/standings"]
    paths += ["/api/v1/leagues/club/players", "/leagues/club/standings.csv"]
    links = [f"/tournaments/{pk}/", f"/matches/{api.matches(pk)[0]['id']}/", "/leagues/north/"]

    def shown(client):
        text = "".join(client.get(path).text for path in paths)
        return [each for each in (*links, "L-1", "Cup of north") if each in text]

    assert shown(visitor) == [*links, "Cup of north"]
    api.send("PATCH", "/leagues/north", {"public": False})
    assert shown(visitor) == ["Cup of north"]
    assert shown(visit("organiser")) == ["L-1", "Cup of north"]
    assert Api().get("/leagues/club/standings")["items"][0]["results"][0]["tournament_id"] is None
    visitor.force_login(north.memberships.get().user)
    assert shown(visitor) == [*links, "L-1", "Cup of north"]
