import re
from datetime import UTC, datetime

import pytest
from django.utils import timezone

from engine.findings import Stage
from engine.mistakes import Kind
from engine.weaknesses import Tally
from tests.tournaments.club import Api
from tests.tournaments.pages import press
from tests.tournaments.rooms.reviewed import played, reviewed
from tests.tournaments.seat_page import finished_seat
from tests.tournaments.worker import work
from tournaments import access
from tournaments.models import Job, Room, RoomSeat
from tournaments.replay.reviews import TALLY
from tournaments.rooms import opening, progress, reviews, stored_rooms

pytestmark = pytest.mark.django_db


@pytest.fixture
def ana(person):
    return person("outsider")


def counted(user, month, lost, game="block", decisions=10):
    """Store a finished room whose review found these losses."""
    room = opening.open_room(game, ["person", "person"], address="", user=user)
    Room.objects.filter(pk=room.pk).update(
        is_finished=True,
        step=1,
        moved_at=datetime(2020, month, 15, tzinfo=UTC),
        expires_at=stored_rooms.FOREVER,
    )
    tally = Tally(decisions, {kind: {Stage.MIDDLE: points} for kind, points in lost.items()})
    room.seats.update(tally=TALLY.dump_python(tally, mode="json"))
    return room


@pytest.mark.slow
def test_the_page_adds_up_the_reviews_and_its_examples_lead_to_the_moves(ana, visit):
    browser, tokens = visit("outsider"), [played(user=ana, seed=seed).token for seed in "78"]
    assert "/me/mistakes/" in browser.get("/me/").text
    page = press(browser.get("/me/mistakes/"), "Review the latest matches")
    assert "waiting for their review: 2." in page.text
    assert {job.priority for job in Job.objects.all()} == {Job.Priority.LONG_REVIEW}
    work()
    seats = {seat.room_id: seat for seat in map(access.room_seat, tokens)}
    counts = [len(reviews.decisions_of(seat)) for seat in seats.values()]
    lost = sum(n * seat.room.losses[0] for n, seat in zip(counts, seats.values(), strict=True))
    page = browser.get("/me/mistakes/")
    summary = page.context["weaknesses"].summary
    assert f"Matches reviewed: 2. Decisions: {sum(counts)}." in page.text
    assert summary.total.loss.points == pytest.approx(100 * lost / sum(counts), abs=0.1)
    assert not RoomSeat.objects.exclude(bot="").filter(tally__isnull=False).exists()

    exercises = [e for group in summary.kinds for e in group.examples if "again" in e.replay]
    assert exercises
    for example in exercises:
        shown = browser.get(example.replay).context
        assert shown["seat"] == seats[example.match]
        assert shown["place"] == f"game=1&hand={example.hand}&move={example.frame}"


def test_months_and_games_are_counted_apart(ana, visit):
    counted(ana, 1, {Kind.PIPS: 4})
    counted(ana, 1, {Kind.PIPS: 2, Kind.DOUBLES: 6}, decisions=30)
    counted(ana, 3, {Kind.PIPS: 1})
    counted(ana, 4, {}, decisions=0)
    counted(ana, 2, {Kind.POINTS: 50}, game="fives")
    report = Api(ana).get("/me/mistakes")
    assert (report["game"], report["matches"]) == ("block", 3)
    march, january = report["months"]
    assert (march["first_day"], january["first_day"]) == ("2020-03-01", "2020-01-01")
    assert march["kinds"] == {"pips": {"points": 10, "low": None, "high": None}}
    assert {k: each["points"] for k, each in january["kinds"].items()} == {
        "pips": 15,
        "doubles": 15,
    }
    assert january["total"]["low"] < january["total"]["points"] == 30 < january["total"]["high"]
    assert Api(ana).get("/me/mistakes?game=fives")["summary"]["total"]["loss"]["points"] == 500

    page = visit("outsider").get("/me/mistakes/")
    assert page.context["month_names"] == ["March 2020", "January 2020"]
    rows = {kind: [c.estimate.points for c in row] for kind, row in page.context["kinds_by_month"]}
    assert rows == {Kind.PIPS: [10, 15], Kind.DOUBLES: [0, 15]}


def test_the_summary_and_the_months_stop_at_their_limits(ana):
    for month in range(1, 8):
        for _ in range(3):
            counted(ana, month, {Kind.PIPS: month})
    report = progress.of_account(ana, "block")
    assert report.matches == 20
    assert [month.total.points for month in report.months] == [70, 60, 50, 40, 30, 20]


def test_a_room_counts_once_and_only_while_it_is_kept(ana):
    counted(ana, 1, {Kind.PIPS: 4}).seats.update(user=ana)
    assert progress.of_account(ana, "block").summary.decisions == 10
    Room.objects.update(expires_at=timezone.now())
    assert progress.of_account(ana, "block").summary is None


@pytest.mark.slow
def test_a_room_reviewed_without_a_tally_is_reviewed_again_on_request(ana):
    reviewed(finished_seat(ana))
    RoomSeat.objects.update(tally=None)
    assert Api(ana).get("/me/mistakes")["unreviewed"] == 1
    for _ in range(2):
        assert Api(ana).send("POST", "/me/reviews", None, 202)["waiting"] == 1
    work()
    report = Api(ana).get("/me/mistakes")
    assert (report["matches"], report["waiting"], report["unreviewed"]) == (1, 0, 0)


@pytest.mark.slow
def test_a_rival_sees_only_their_own_moves(ana, person, visit, client):
    seat = played(seats=["person", "person"], user=ana)
    rival = seat.room.seated[1]
    opening.sit(rival, person("player"))
    reviewed(seat)
    page = visit("player").get("/me/mistakes/")
    own = reviews.decisions_of(access.room_seat(rival.token))
    assert page.context["weaknesses"].summary.decisions == len(own)
    assert rival.token in page.text
    assert seat.token not in page.text
    assert "no-store" in page["Cache-Control"]
    assert visit("scorer").get("/me/mistakes/").context["weaknesses"].summary is None
    assert "/sign-in/" in client.get("/me/mistakes/").url


def test_what_cannot_be_shown_or_reviewed_is_refused_with_its_reason(ana, settings):
    assert "The games are" in Api(ana).get("/me/mistakes?game=chess", 422)["detail"]
    assert "not finished a match" in Api(ana).send("POST", "/me/reviews", None, 409)["detail"]
    settings.ROOMS_ARE_ON = False
    assert "turned off" in Api(ana).get("/me/mistakes", 404)["detail"]


def test_no_loss_is_shown_below_zero_and_an_interval_needs_five_matches(ana, visit):
    browser = visit("outsider")
    for lost in (0, 0, 0, 9):
        counted(ana, 1, {Kind.PIPS: lost, Kind.OTHER: -1})
    text = browser.get("/me/mistakes/").text
    assert "too few matches" in text
    assert not re.search(r"\d to \d|>-\d", text)
    assert re.findall(r'"col">([\w ]+ bot)<', text) == [
        "Middling bot",
        "Fairly easy bot",
        "Easy bot",
    ]
    counted(ana, 1, {Kind.PIPS: 1, Kind.OTHER: -1})
    text = browser.get("/me/mistakes/").text
    assert "too few matches" not in text
    assert set(re.findall(r"<small>(\S+ to \S+)</small>", text)) == {"0.0 to 68.9", "0.0 to 58.9"}
