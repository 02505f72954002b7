import pytest

from tests.tournaments.club import Api, names
from tournaments.models import League, Player, Token, Tournament


def test_leagues_of_one_name_get_different_addresses(api):
    slugs = [api.send("POST", "/leagues", {"name": n})["slug"] for n in ("Club", "New", "骨牌")]
    assert slugs == ["club-2", "new-2", "league"]


def test_writing_needs_a_token_and_the_role(api, person, visit):
    (match,) = api.matches(api.start())
    Api().put(match, 401, scores=[1, 0])
    by_session = Api()
    by_session.client = visit("owner")
    by_session.put(match, 401, scores=[1, 0])
    Api(person("player")).put(match, 403, scores=[1, 0])
    Api(person("outsider")).send("POST", "/leagues", {"name": "Mine"}, 403)
    Api(person("scorer")).create(status=403)
    Api(person("scorer")).put(match, scores=[1, 0])


def test_a_token_is_stored_hashed_and_stops_when_revoked(api):
    secret = api.client.defaults["HTTP_AUTHORIZATION"].split()[1]
    assert secret not in str(list(Token.objects.values()))
    Token.objects.all().delete()
    api.get("/leagues", 401)


def test_a_private_league_is_not_found_by_outsiders(api, person):
    pk = api.start()
    paths = ["/leagues/club", f"/tournaments/{pk}", f"/matches/{api.matches(pk)[0]['id']}"]
    League.objects.update(is_public=False)
    for path in paths:
        Api().get(path, 404)
        Api(person("outsider")).get(path, 404)
        Api(person("player")).get(path, 200)
    assert Api().get("/leagues") == {"items": [], "count": 0}


def test_a_name_is_one_player_whatever_its_case_or_form(api):
    api.create(["Peña", "Ben"])
    api.create(["  PEN\u0303A ", "ben"])
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ben", "Peña"]


def test_namesakes_are_told_apart_or_refused_with_the_choices(api):
    pk = api.start([{"name": "Ana", "club": "North"}, {"name": "Ana", "club": "South"}])
    (north,), (south,) = api.matches(pk)[0]["player_ids"]
    detail = api.create(["Ana", "Ben"], 422)["detail"]
    assert f"Ana, North, id {north}; Ana, South, id {south}" in detail
    assert api.matches(api.start([{"id": south}, "Ben"]))[0]["player_ids"][0] == [south]


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"name": " "}, "empty"),
        ({"name": "x" * 101}, "longer than 100"),
        ({"format": "cup"}, "not a format"),
        ({"game": "chess"}, "not a game"),
        ({"rules": {"reserve": 2}}, "no option 'reserve'"),
        ({"rules": {"hand-size": 20}}, "cannot be dealt"),
        ({"entrants": ["Ana"]}, "at least two"),
        ({"entrants": ["Ana", "ANA"]}, "entered twice"),
        ({"entrants": [["Ana", "Ben"], "Cleo"]}, "not played in teams"),
        ({"entrants": [{"id": 99}, "Ben"]}, "no player with id 99"),
        ({"entrants": names(500)}, "at most 100000"),
        ({"bots": ["tidy", "nobody"]}, "no bot called"),
        ({"bots": ["tidy", "heavy"], "game": "other"}, "Bots cannot"),
        ({"third_place": True}, "does not apply"),
        ({"order": ["luck"]}, "not a key"),
    ],
)
def test_a_bad_plan_is_refused_by_its_cause_and_leaves_nothing(api, plan, cause):
    assert cause in api.create(status=422, **plan)["detail"]
    assert not Tournament.objects.exists()
    assert not Player.objects.exists()


def test_who_plays_must_be_said_even_if_it_is_nobody_yet(api):
    plan = {"name": "Cup", "format": "swiss", "game": "block"}
    api.send("POST", "/leagues/club/tournaments", plan, 422)
    assert "at least two" in api.next_round(api.create([])["id"], 409)["detail"]


def test_a_round_robin_is_paired_once(api):
    pk = api.create(names(5))["id"]
    assert api.status(pk) == "open"
    api.next_round(pk)
    assert "without a result: 10" in api.next_round(pk, 409)["detail"]
    page = api.get(f"/tournaments/{pk}/matches?limit=3&offset=8")
    assert (page["count"], page["items"]) == (10, api.matches(pk)[8:])
    api.get(f"/tournaments/{pk}/matches?limit=1001", 422)


def test_what_cannot_be_read_gets_json_too(api):
    assert api.send("POST", "/leagues", "{", 422)["detail"]
    assert api.send("POST", "/leagues", {"name": "x" * 3_000_000}, 413)["detail"]
    assert api.get(f"/tournaments/{10**30}", 404)["detail"]
    assert "GET" in api.send("DELETE", "/leagues", status=405)["detail"]
    assert api.get("/nothing", 404)["detail"]


def test_two_clubs_may_give_namesakes_the_same_number(api):
    api.create([{"name": "Ana", "club": club, "number": 1} for club in ("North", "South")])
    assert Player.objects.count() == 2
