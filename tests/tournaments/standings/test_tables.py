from analytics.files import read_results
from tests.tournaments.club import refit
from tournaments.models import Ranking, Season


def table(api, query=""):
    rows = api.get(f"/leagues/club/standings?{query}")["items"]
    return {row["name"]: row["points"] for row in rows}


def test_bots_have_a_leagues_table_only_until_people_play_in_it(api, client):
    for season in ("Mixed", "Bots"):
        api.start(bots=["tidy", "heavy"], season=season)
    pk = api.start(season="Mixed")
    refit()
    bots = table(api).keys()
    assert len(bots) == 2
    api.play_out(pk)
    mixed, of_bots = Season.objects.order_by("pk")
    assert table(api) == table(api, f"season={mixed.pk}") == {"Ana": 2, "Ben": 0}
    assert table(api, f"season={of_bots.pk}").keys() == bots
    assert [row.name for row in client.get("/leagues/club/").context["table"]] == ["Ana", "Ben"]
    assert "tidy" not in client.get("/leagues/club/standings.csv").text
    refit()
    assert dict(Ranking.objects.values_list("is_for_bots", "matches")) == {True: 2, False: 1}


def test_a_penalty_counts_against_the_pair_of_its_own_tournament(api):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")
    api.play_out(pk)
    api.play_out(api.start([["Ana", "Cleo"], ["Ben", "Dev"]], game="partners"))
    for name in ("Ana", "Ben"):
        penalty = {"name": name, "points": 0.25, "reason": "x"}
        api.send("POST", f"/tournaments/{pk}/penalties", penalty)
    pairs = {"Ana + Cleo": 2, "Ana + Ben": 1.5, "Ben + Dev": 0, "Cleo + Dev": 0}
    assert table(api, "by=side") == pairs
    assert table(api) == {"Ana": 3.75, "Ben": 1.75, "Cleo": 2, "Dev": 0}


def test_a_seasons_table_lists_its_penalties(api, visit):
    for season in ("Spring", "Autumn"):
        pk = api.start(season=season, name=f"{season} cup")
        api.play_out(pk)
        penalty = {"name": "Ana", "points": 1, "reason": f"Late in {season}"}
        api.send("POST", f"/tournaments/{pk}/penalties", penalty)
    page = visit("player").get(Season.objects.get(name="Autumn").get_absolute_url()).text
    assert f'Ana: -1 (Late in Autumn) · <a href="/tournaments/{pk}/">Autumn cup</a>' in page
    assert "Late in Spring" not in page


def test_a_season_counts_points_as_all_its_tournaments_do(api, visit):
    def winners_points(query):
        return api.get(f"/leagues/club/standings{query}")["items"][0]["points"]

    for _ in range(2):
        api.play_out(api.start(season="2026", points=[3, 1, 0]))
    api.create(season="2026")
    season = f"?season={api.get('/leagues/club/seasons')['items'][0]['id']}"
    assert winners_points(season) == winners_points("") == 6
    assert visit("nobody").get(f"/leagues/club/{season}").context["table"][0].points == 6
    export = api.client.get(f"/api/v1/leagues/club/exports/results.csv{season}").content
    assert read_results(export, "export.csv").export.scoring == {"points": [3, 1, 0]}
    api.play_out(api.start(season="2027", points=[1, 0, 0]))
    assert (winners_points(season), winners_points("")) == (6, 6)
    api.send("PATCH", "/leagues/club", {"points": [5, 1, 0]})
    assert (winners_points(season), winners_points("")) == (10, 15)
