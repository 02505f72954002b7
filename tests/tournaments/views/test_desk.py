import pytest
from django.utils import timezone

from tests.tournaments.club import names
from tournaments.models import Clock, Match
from tournaments.services import submissions
from tournaments.services.entries import Entry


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
    asked = enter(2, *scores)
    assert question in asked.text
    sure = asked.context["form"].data["sure"]
    assert question in enter(2, scores[0] + 1, scores[1], sure=sure).text
    assert not api.matches(pk, "finished")
    enter(2, *scores, sure=sure)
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


def test_a_wrong_table_or_a_second_score_is_refused(enter):
    assert "Round 1 has no table 9" in enter(9, 200, 0).text
    enter(1, 200, 0)
    assert "It stands at 200–0" in enter(1, 0, 200).text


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
