import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.records import Record, write_record
from engine.rules import make_rules
from tournaments.models import Result


def record(target):
    played = play_match(make_rules("block", 2, {"target": target}), [HOUSE_BOTS["heavy"]] * 2, 1)
    return write_record(Record(["Ana", "Ben"], played.match))


@pytest.fixture
def match(api):
    match = api.matches(api.start())[0]
    api.put(match, scores=[100, 50])
    return f"/matches/{match['id']}/"


@pytest.fixture
def url(match):
    Result.objects.update(record=record(100) + record(30))
    return f"{match}replay/"


def test_a_match_without_a_record_has_no_replay(visit, match):
    assert "replay/" not in visit("nobody").get(match).text
    assert visit("nobody").get(f"{match}replay/").status_code == 404


def test_a_replaced_record_is_not_replayed(visit, url):
    Result.objects.update(state=Result.State.REPLACED)
    assert visit("nobody").get(url).status_code == 404


@pytest.mark.slow
@pytest.mark.parametrize("query", ["", "?hand=1"])
@pytest.mark.parametrize(("role", "status"), [("player", 200), ("outsider", 404), ("nobody", 404)])
def test_a_private_leagues_replay_is_for_its_members(visit, league, url, query, role, status):
    league.is_public = False
    league.save()
    assert visit(role).get(url + query).status_code == status


def test_each_hand_of_each_game_is_served(visit, url):
    reader = visit("nobody")
    counts = reader.get(url).context["hand_counts"]
    for game, target in enumerate([100, 30], start=1):
        last = reader.get(url, {"game": game, "hand": counts[game - 1]}).json()["frames"][-1]
        assert max(last["scores"]) >= target
        assert "The game goes to" in last["note"]


@pytest.mark.parametrize("query", ["hand=0", "hand=-1", "hand=999", "hand=", "game=3&hand=1"])
def test_a_hand_that_was_not_played_is_not_found(visit, url, query):
    assert visit("nobody").get(f"{url}?{query}").status_code == 404


def test_the_page_does_not_grow_with_the_match(visit, url):
    short = visit("nobody").get(url)
    Result.objects.update(record=record(2000))
    long = visit("nobody").get(url)
    assert long.context["hand_counts"][0] > 100
    assert len(long.content) < len(short.content) + 20
