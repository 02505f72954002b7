import pytest

from engine.records import read_records
from tests.tournaments.club import RECORDS
from tests.tournaments.worker import work
from tournaments.models import Result


@pytest.fixture
def match(api):
    return api.matches(api.start(rules={"target": 40}))[0]


def test_totals_finish_the_match_and_fill_the_table(api):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")
    api.put(api.matches(pk)[0], scores=[234, 73])
    assert api.status(pk) == "finished"
    assert [row["name"] for row in api.table(pk, "by=side")] == ["Ana + Ben", "Cleo + Dev"]
    assert api.table(pk)[1] == {
        **{"rank": 1, "name": "Ben", "played": 1, "won": 1, "drawn": 0, "lost": 0},
        **{"for": 234, "against": 73, "difference": 161, "points": 2},
    }


def test_a_sheet_may_hold_blank_hands_and_stop_level_below_the_target(api, match):
    stored = api.put(match, hands=[[12, 0], [0, 0], [0, 12]])
    assert (stored["scores"], stored["winner"]) == ([12, 12], None)


def test_a_forfeit_is_half_the_target_to_the_side_that_stayed(api):
    pk = api.start(rules={"target": 75})
    api.put(api.matches(pk)[0], forfeit=[0])
    rows = [(row["name"], row["won"], row["for"], row["against"]) for row in api.table(pk)]
    assert rows == [("Ben", 1, 38, 0), ("Ana", 0, 0, 75)]


def test_games_won_decide_against_more_points(api):
    (match,) = api.matches(api.start(best_of=3))
    api.put(match, 422, scores=[100, 0])
    api.put(match, 422, games=[[100, 0]])
    assert "game 2" in api.put(match, 422, games=[[100, 0], [100, 0], [0, 100]])["detail"]
    stored = api.put(match, games=[[100, 99], [0, 150], [100, 99]])
    assert (stored["scores"], stored["winner"]) == ([200, 348], 0)


def test_the_same_result_twice_is_one_and_another_is_a_conflict(api, match):
    first = api.put(match, scores=[40, 10])
    assert api.put(match, scores=[40, 10]) == first
    assert "40–10" in api.put(match, 409, scores=[10, 40])["detail"]
    api.put(match, 409, scores=[10, 40], revision=1)
    api.put(match, 409, scores=[10, 40], revision=0, reason="Stale")
    assert Result.objects.count() == 1


def test_a_sheet_that_bears_out_the_totals_is_added_without_a_correction(api, match):
    api.put(match, scores=[40, 10])
    api.put(match, hands=[[40, 0], [0, 10]])
    assert api.put(match, scores=[40, 10])["hands"] == [[40, 0], [0, 10]]


def test_a_correction_keeps_who_and_why(api, match, organiser):
    api.put(match, scores=[40, 10], played_at="2024-03-01T23:30:00-05:00")
    stored = api.put(match, scores=[10, 40], revision=1, reason="Swapped")
    assert (stored["revision"], stored["played_on"]) == (2, "2024-03-02")
    history = Result.objects.order_by("pk").values_list("state", "scores", "entered_by", "reason")
    assert list(history) == [
        ("replaced", [40, 10], organiser.pk, ""),
        ("final", [10, 40], organiser.pk, "Swapped"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize(
    "result",
    [
        {},
        {"scores": [1]},
        {"scores": [1, -1]},
        {"scores": [1, 10**30]},
        {"scores": [1, True]},
        {"scores": [1, 2.5]},
        {"score": [1, 2]},
        {"scores": [1, 2], "forfeit": [0]},
        {"scores": [1, 2], "played_at": "0001-01-01T00:00:00+10:00"},
        {"hands": []},
        {"hands": [[1, 2], [3]]},
        {"hands": [[0, 1]] * 501},
        {"forfeit": []},
        {"forfeit": [2]},
        {"record": " "},
        {"record": "Game: block\0"},
    ],
)
def test_a_bad_result_is_refused_and_changes_nothing(api, match, result):
    assert api.put(match, 422, **result)["detail"]
    assert api.again(match) == match


@pytest.mark.parametrize("entrants", [["Ana", "Ben"], ["BEN", "ana"]])
def test_a_record_is_refereed_and_its_sides_matched_by_name(api, entrants):
    text = (RECORDS / "block-match.dom").read_text()
    (record,) = read_records(text)
    (match,) = api.matches(api.start(entrants, rules={"target": 40}))
    assert api.put(match, 202, record=text)["status"] == "ready"
    api.put(match, 202, record=text)
    work()
    expected = dict(zip(["ana", "ben"], record.match.scores, strict=True))
    assert api.again(match)["scores"] == [expected[name.lower()] for name in entrants]
    assert api.client.get(f"/api/v1/matches/{match['id']}/record").text == text
    assert Result.objects.count() == 1


@pytest.mark.parametrize(
    ("name", "change", "error"),
    [
        ("refused-revoke", ("", ""), "Line 9: Ben (B) passed while holding 6-3"),
        ("block-match", ("Ben", "Bea"), "players are Ana, Bea, but this match is Ana – Ben"),
        ("block-match", ("Target: 40", "Target: 41"), "has target 41, but this match has 40"),
        ("block-match", ("Target:", "First-lead: any\nTarget:"), "has first-lead any, but this"),
        ("bergen-match", ("", ""), "has game Bergen, but this match has Block"),
    ],
)
def test_a_refused_record_leaves_only_its_reason(api, match, name, change, error):
    api.put(match, 202, record=(RECORDS / f"{name}.dom").read_text().replace(*change))
    work()
    after = api.again(match)
    assert error in after["error"]
    assert after | {"error": None} == match
    assert not Result.objects.exists()
    api.get(f"/matches/{match['id']}/record", 404)


def test_a_record_does_not_overwrite_a_result_entered_meanwhile(api, match):
    api.put(match, 202, record=(RECORDS / "block-match.dom").read_text())
    api.put(match, scores=[40, 1])
    work()
    after = api.again(match)
    assert after["scores"] == [40, 1]
    assert "changed while" in after["error"]


@pytest.mark.parametrize("game", ["block", "partners", "draw", "trains", "bergen"])
def test_a_bot_match_has_a_record_that_replays_to_its_score(api, game):
    pk = api.start(bots=["tidy", "random"], game=game)
    work()
    (match,) = api.matches(pk, "finished")
    (record,) = read_records(api.client.get(f"/api/v1/matches/{match['id']}/record").text)
    assert record.match.scores == match["scores"]
    assert record.match.winner == match["winner"]


def test_correcting_the_day_keeps_the_record(api, match):
    api.put(match, record=(RECORDS / "block-match.dom").read_text())
    work()
    before = api.again(match)
    after = api.put(match, scores=before["scores"], played_at="2024-03-01", revision=1, reason="x")
    assert (after["played_on"], after["hands"]) == ("2024-03-01", before["hands"])
    assert api.client.get(f"/api/v1/matches/{match['id']}/record").status_code == 200


def test_level_games_are_a_draw_whatever_the_points(api):
    (match,) = api.matches(api.start(best_of=3))
    assert api.put(match, games=[[100, 0], [90, 100], [0, 0]], reason=None)["winner"] is None


def test_a_forfeit_at_a_table_of_three_leaves_the_others_level_or_scored(api):
    pk = api.start(list("ABCDEF"), format="rotating", game="trains", table_size=3)
    one, other = api.matches(pk)
    assert api.put(one, forfeit=[0])["winner"] is None
    assert api.put(other, forfeit=[0], scores=[130, 10, 20])["winner"] == 2
