import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.rules import rules_for_sides
from tests.tournaments.club import names
from tournaments.models import Match, Result
from tournaments.results.scoring_rules import score_warning

LINE_GAMES = ["fives", "fives-and-threes", "dominican", "puerto-rican", "cuban", "jamaican"]


def warning(match, scores):
    stored = Match.objects.get(pk=match["id"])
    return score_warning(stored, Result(match=stored, scores=scores), time_is_up=False)


@pytest.mark.parametrize(
    ("game", "rules", "scores", "expected"),
    [
        ("fives-and-threes", {}, [62, 40], "hit exactly"),
        ("fives-and-threes", {}, [61, 61], "More than one"),
        ("jamaican", {}, [6, 2], "one side always has 0"),
        ("jamaican", {}, [7, 0], ""),
        ("jamaican", {"six-love": "no"}, [6, 2], ""),
        ("dominican", {}, [230, 215], ""),
        ("dominican", {}, [215, 215], "another hand"),
        ("partners", {}, [230, 215], "More than one"),
        ("partners", {}, [400, 90], "stray digit"),
        ("partners", {"capicua": 300}, [560, 90], ""),
        ("partners", {"capicua": 300}, [5600, 90], "stray digit"),
        ("partners", {"round-pass": 100}, [560, 90], ""),
        ("partners", {"opening-pass": 150}, [560, 90], ""),
        ("partners", {"premios": "yes"}, [400, 90], ""),
        ("cuban", {"chuchazo": 500}, [700, 90], ""),
        ("dominican", {"capicua": 500}, [720, 90], ""),
        ("puerto-rican", {}, [800, 90], ""),
        ("puerto-rican", {"capicua": 0, "chuchazo": 0}, [800, 90], "stray digit"),
    ],
)
def test_the_desk_knows_what_each_game_can_end_at(api, game, rules, scores, expected):
    [match] = api.matches(api.start(game=game, rules=rules))
    found = warning(match, scores)
    assert expected in found if expected else not found


@pytest.mark.parametrize("game", LINE_GAMES)
@pytest.mark.parametrize(
    "format", ["round-robin", "single-elimination", "double-elimination", "swiss", "rotating"]
)
def test_a_real_sheet_is_taken_without_a_warning_in_every_format(api, visit, game, format):
    rules = {"teams": "yes"} if format == "rotating" and game.startswith("fives") else {}
    pk = api.start(names(4), game=game, format=format, rules=rules)
    for seed, match in enumerate(api.matches(pk, "ready")):
        played = rules_for_sides(game, 2, rules)
        played = play_match(played, [HOUSE_BOTS["heavy"]] * 2, seed).match
        assert not warning(match, played.scores)
        stored = api.put(match, hands=[hand.points for hand in played.hands])
        assert (stored["scores"], stored["winner"]) == (played.scores, played.winner)
    assert visit("nobody").get(f"/tournaments/{pk}/").status_code == 200


def test_only_a_wipe_is_negative(api):
    [jamaican], [block] = (api.matches(api.start(game=game)) for game in ("jamaican", "block"))
    assert "Hand 2: negative" in api.put(jamaican, 422, hands=[[2, 0], [-1, 0]])["detail"]
    assert "from 0" in api.put(block, 422, hands=[[2, 0], [-2, 0]])["detail"]


def test_a_wipe_is_typed_shown_and_offered_for_correction(api, visit):
    [match] = api.matches(api.start(game="jamaican", rules={"target": 2}))
    scorer, path = visit("scorer"), f"/matches/{match['id']}/"
    scorer.post(f"{path}result/", {"hands": "0-1\n0 -1\n1 - 0\n1 0", "revision": 0})
    assert api.again(match)["hands"] == [[0, 1], [0, -1], [1, 0], [1, 0]]
    page = scorer.get(path).text
    assert "<b>-1</b>" in page
    assert "0 1\n0 -1\n" in page
