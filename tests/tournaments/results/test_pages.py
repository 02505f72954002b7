import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.club import RECORDS
from tests.tournaments.pages import asked, form_with, press
from tests.tournaments.worker import work

RECORD = (RECORDS / "block-match.dom").read_text()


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


@pytest.fixture
def page(visit, match):
    return lambda: visit("scorer").get(f"/matches/{match['id']}/")


def test_a_correction_starts_from_the_stored_hands(api, match, page):
    api.put(match, hands=[[35, 0], [70, 12]])
    assert form_with(page(), "Save the result").fields["hands"] == "35 0\n70 12"
    press(page(), "Save the result", hands="35 0\n70 21", reason="A slip")
    assert api.again(match)["scores"] == [105, 21]
    press(page(), "Save the result", score_0=100, score_1=3, reason="The real totals")
    assert (api.again(match)["scores"], api.again(match)["hands"]) == ([100, 3], None)


def test_a_void_tick_is_in_sight_after_an_error(page):
    refused = press(page(), "Save the result", score_0=100, score_1=3, void="on")
    assert "<details open><summary>Or a forfeit, or void" in refused.text


def test_a_stray_digit_is_queried(page):
    assert "stray digit" in asked(press(page(), "Save the result", score_0=1050, score_1=20))[0]


def test_a_refused_record_stays_in_its_box(page):
    record = (RECORDS / "refused-revoke.dom").read_text()
    refused = press(page(), "Save the result", record=record)
    assert "Line 9: Ben (B) passed" in refused.text
    assert form_with(refused, "Save the result").fields["record"] == record


def test_a_record_that_stops_early_is_stored_once_it_is_confirmed(api, match, page):
    record = RECORD.replace("Target: 40", "Target: 100")
    file = SimpleUploadedFile("match.dom", record.encode())
    question = press(page(), "Save the result", record_file=file)
    assert "before anybody has reached the target" in question.text
    assert api.again(match)["status"] == "ready"
    press(question, "Store it anyway")
    assert api.again(match)["status"] == "finished"
    (other,) = api.matches(api.start())
    api.confirming.put(other, record=record)
    work()
    assert api.again(other)["scores"] == api.again(match)["scores"]


@pytest.mark.parametrize("date", ["2024-03-31", "31/03/2024", "31 de marzo de 2024"])
def test_a_records_date_is_the_day_it_was_played(api, date):
    (match,) = api.matches(api.start(rules={"target": 40}))
    api.put(match, record=f"Date: {date}\n{RECORD}")
    work()
    assert api.again(match)["played_on"] == "2024-03-31"


def test_a_records_date_that_could_be_two_days_is_queried(api, visit):
    (match,) = api.matches(api.start(rules={"target": 40}))
    page = visit("scorer").get(f"/matches/{match['id']}/")
    assert "is not clear" in press(page, "Save the result", record=f"Date: 1/2/2024\n{RECORD}").text


def test_the_address_of_an_error_page_leads_back_to_its_form(send, visit, match):
    refused = send("scorer", revision=0, hands="oops")
    assert press(refused, "Español").wsgi_request.path == f"/matches/{match['id']}/"
    assert visit("scorer").get("/account/tokens/3/revoke/", follow=True).status_code == 200
