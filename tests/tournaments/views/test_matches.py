import pytest


@pytest.fixture
def match(api):
    return api.matches(api.start())[0]


@pytest.fixture
def send(visit, match):
    return lambda role, **form: visit(role).post(f"/matches/{match['id']}/result/", form)


def test_a_sheet_is_read_as_typed_and_shown_with_running_totals(send, visit, match):
    send("scorer", revision=0, hands="35 0\r\n\r\n0-12\n 70, 0 ")
    sheet = visit("nobody").get(f"/matches/{match['id']}/").context["sheet"]
    assert sheet == [[(35, 35), (0, 0)], [(0, 35), (12, 12)], [(70, 105), (0, 12)]]


def test_a_bad_line_is_named(send):
    assert "Line 2 should be" in send("scorer", revision=0, hands="35 0\n1O 0").text


def test_a_player_may_not_enter_a_result(send):
    assert send("player", revision=0, score_0=100, score_1=0).status_code == 403


def test_the_second_of_two_scorers_is_shown_the_conflict(send, api, match):
    send("scorer", revision=0, score_0=100, score_1=50)
    assert send("organiser", revision=0, score_0=100, score_1=50).status_code == 302
    assert "It stands at 100–50" in send("organiser", revision=0, score_0=50, score_1=100).text
    assert api.again(match)["scores"] == [100, 50]
    send("organiser", revision=1, score_0=50, score_1=100, reason="Swapped")
    assert api.again(match)["scores"] == [50, 100]
