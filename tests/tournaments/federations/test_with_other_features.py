import pytest

from tests.tournaments.federations.events import licensed, play, ranking, rated, start, weigh

PAIRS = [["Ana", "Ben"], ["Cleo", "Dev"]]
PARTNERS = {"game": "partners", "rules": {"target": 100}}


@pytest.fixture(autouse=True, params=[30, 0], ids=["counted by the page", "stored by a worker"])
def circuit(api, north, request, monkeypatch):
    monkeypatch.setattr("tournaments.standings.circuit_tables._MOST_COUNTED", request.param)
    api.send("PATCH", "/leagues/club", {"place_points": [100, 80, 65]})


def test_a_sanction_in_a_club_reaches_the_federation(api):
    pk = play(api, "north", PAIRS, **PARTNERS)
    weigh(api, pk, 1)
    before, path = (ranking(api), rated(api)), f"/matches/{api.matches(pk)[0]['id']}/sanctions"
    assert (before[0][0], len(before[1])) == ((1, "Ana", 100), 4)
    given = api.send("POST", path, {"name": "Ana", "reason": "Signals", "card": "red"})
    assert [name for _rank, name, _points in ranking(api)] == ["Cleo", "Dev", "Ana", "Ben"]
    assert rated(api) == []
    assert api.client.delete(f"/api/v1{path}/{given['id']}").status_code == 204
    assert (ranking(api), rated(api)) == before


def test_all_who_played_for_a_pair_get_its_place(api):
    pk = start(api, "north", PAIRS, **PARTNERS, matches_per_pair=2)
    first = api.matches(pk)[0]
    api.put(first, scores=[100 if "Ana" in side else 50 for side in first["sides"]])
    api.send("POST", f"/tournaments/{pk}/substitutions", {"out": "Ben", "in": licensed("Eva")})
    api.play_out(pk)
    weigh(api, pk, 1)
    assert ranking(api)[:4] == [(1, "Ana", 100), (1, "Ben", 100), (1, "Eva", 100), (4, "Cleo", 80)]
    assert ranking(api, "by=side") == [(1, "Ana + Eva", 100), (2, "Cleo + Dev", 80)]
    assert dict(rated(api)) == {"Ana": 2, "Ben": 1, "Eva": 1, "Cleo": 2, "Dev": 2}


def test_the_federations_categories_go_by_what_the_clubs_know(api, visit):
    api.send("PATCH", "/leagues/club", {"categories": [{"name": "Women", "sex": "f"}]})
    women = [licensed(name) | {"sex": "f"} for name in ("Cleo", "Eva")]
    weigh(api, play(api, "north", ["Ben", *women]), 1)
    assert ranking(api, "category=Women") == [(1, "Cleo", 80), (2, "Eva", 65)]
    assert rated(api, "category=Women") == [("Cleo", 2), ("Eva", 2)]
    page = visit("nobody").get("/leagues/club/?category=Women")
    assert [name for _line, name, *_rest in page.context["lines"]] == ["Cleo", "Eva"]
    sheet = visit("nobody").get("/leagues/club/standings.csv?category=Women").text
    assert sheet.splitlines()[1].startswith("1,Cleo,")
