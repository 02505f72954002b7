import pytest
from django.utils import timezone

from tests.tournaments.club import names
from tests.tournaments.pages import asked, press
from tournaments.hall import submissions
from tournaments.models import Clock, Match, Result
from tournaments.results.entries import Entry


@pytest.fixture
def pk(api):
    return api.start(names(12), format="rotating", game="partners")


@pytest.fixture
def enter(pk, visit):
    def post(table, one, other, **more):
        form = {"round": 1, "table": table, "score_0": one, "score_1": other} | more
        return visit("scorer").post(f"/tournaments/{pk}/desk/scores/", form)

    return post


@pytest.mark.parametrize(
    ("scores", "question"),
    [((204, 201), "More than one"), ((2044, 130), "stray digit"), ((24, 130), "digit missing")],
)
def test_an_unlikely_score_is_queried_and_then_stored(api, pk, enter, scores, question):
    page = enter(2, *scores)
    assert question in page.text
    assert not api.matches(pk, "finished")
    assert "Stored at table 2 of round 1" in press(page, "Store it anyway").text
    assert api.matches(pk)[1]["scores"] == list(scores)


def test_below_the_target_is_likely_once_the_clock_has_run_out(pk, enter, visit):
    visit("scorer").post(f"/tournaments/{pk}/desk/clock/", {"minutes": 40})
    assert "digit missing" in enter(1, 150, 90).text
    Clock.objects.update(ends_at=timezone.now())
    assert "Stored at table 1" in enter(1, 150, 90).text


def test_a_paused_clock_loses_no_time(pk, visit):
    scorer, path = visit("scorer"), f"/tournaments/{pk}/desk/clock/"
    scorer.post(path, {"minutes": 40})
    scorer.post(path, {"pause": "yes"})
    clock, hour = Clock.objects.get(), timezone.timedelta(hours=1)
    Clock.objects.update(ends_at=clock.ends_at - hour, paused_at=clock.paused_at - hour)
    scorer.post(path, {"pause": "no"})
    assert Clock.objects.get().seconds_left == pytest.approx(clock.seconds_left, abs=60)


def test_a_wrong_table_is_refused(enter):
    assert "Round 1 has no table 9" in enter(9, 200, 0).text


def correct(page, reason):
    (question,) = page.context["questions"]
    return press(page, "Continue", **{question.field_name: reason})


def test_a_second_score_needs_a_reason_and_the_same_score_is_not_called_stored(api, pk, enter):
    enter(1, 200, 0)
    assert "already had that result" in enter(1, 200, 0).text
    page = enter(1, 0, 200)
    assert "it stands at 200–0" in page.text
    correct(page, "Sides swapped")
    assert Result.objects.get(state="final", scores=[0, 200]).reason == "Sides swapped"


def test_an_entry_for_seats_that_have_changed_is_refused(api, pk, enter):
    seating = Match.objects.get(table=1).seating
    one, other = (match["sides"][0][0] for match in api.matches(pk)[:2])
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": [one, other]})
    assert "have changed" in enter(1, 200, 0, seating=seating).text
    assert not Result.objects.exists()


@pytest.mark.parametrize("format", ["round-robin", "single-elimination"])
def test_mending_a_rounds_last_score_does_not_land_on_the_next_round(api, visit, format):
    pk = api.start(names(4), format=format)

    def enter(number, table, *scores):
        form = {"round": number, "table": table, "score_0": scores[0], "score_1": scores[1]}
        return visit("scorer").post(f"/tournaments/{pk}/desk/scores/", form)

    enter(1, 2, 100, 20)
    enter(1, 1, 100, 30)
    page = enter(2, 1, 100, 80)
    assert "Round 2 has just begun" in page.text
    correct(press(page, "Correct: Round 1"), "A slip")
    assert [match["scores"] for match in api.matches(pk)][:3] == [[100, 80], [100, 20], None]
    assert "Stored at table 1 of round 2" in press(enter(2, 1, 100, 5), "Round 2").text


def test_a_correction_stays_in_its_round_when_the_next_round_has_a_result_meanwhile(api, visit):
    pk = api.start(names(4))

    def enter(number, table, *scores):
        form = {"round": number, "table": table, "score_0": scores[0], "score_1": scores[1]}
        return visit("scorer").post(f"/tournaments/{pk}/desk/scores/", form)

    enter(1, 2, 100, 20)
    enter(1, 1, 100, 30)
    question = enter(2, 1, 100, 80)
    press(enter(2, 2, 100, 5), "Round 2")
    correct(press(question, "Correct: Round 1"), "A slip")
    enter(2, 1, 100, 80)  # A copy of the first request, which the network held up.
    scores = [match["scores"] for match in api.matches(pk)]
    assert scores[:4] == [[100, 80], [100, 20], None, [100, 5]]


def test_a_stray_digit_is_queried_after_a_phone_has_sent_a_sheet(enter):
    submissions.submit(Match.objects.get(table=1), Entry(hands=[[205, 20]], revision=0), "phone")
    (question,) = asked(enter(1, 2050, 20))
    assert "stray digit" in question
    assert "The table sent in 205–20" in question


def test_the_best_of_three_shows_the_games_won_and_each_game_is_checked(api, visit):
    pk = api.start(best_of=3)
    games = [[100, 90], [10, 1000], [100, 29]]
    submissions.submit(Match.objects.get(), Entry(games=games, revision=0), "phone")
    page = visit("scorer").get(f"/tournaments/{pk}/desk/").text
    assert "Confirm 2–1 (100–90, 10–1000, 100–29)" in page
    assert "stray digit" in page


def test_an_undone_pairing_takes_its_clock_with_it(api, pk, visit):
    visit("scorer").post(f"/tournaments/{pk}/desk/clock/", {"minutes": 40})
    api.send("DELETE", f"/tournaments/{pk}/rounds/last")
    api.next_round(pk)
    assert visit("scorer").get(f"/tournaments/{pk}/desk/").context["clock"] is None


def test_confirming_all_leaves_the_doubtful_and_what_changed_meanwhile(api, pk, visit):
    matches = list(Match.objects.order_by("table"))
    for match, scores in zip(matches, ([200, 10], [200, 20], [2000, 30]), strict=True):
        submissions.submit(match, Entry(hands=[scores], revision=0), "phone")
    likely = visit("scorer").get(f"/tournaments/{pk}/desk/").context["likely"]
    submissions.submit(matches[1], Entry(hands=[[20, 200]], revision=0), "phone")
    submissions.submit(matches[0], Entry(hands=[[200, 10]], revision=0), "phone")  # No change.
    chosen = {"results": " ".join(str(result.pk) for result in likely)}
    page = visit("scorer").post(f"/tournaments/{pk}/desk/confirm/", chosen, follow=True)
    assert "changed meanwhile" in page.text
    assert [match["status"] for match in api.matches(pk)] == ["finished", "submitted", "submitted"]
