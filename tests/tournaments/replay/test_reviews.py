import pytest
from django.test import Client

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.moves import STOP
from engine.records import Record, write_record
from engine.review import review
from engine.rules import rules_for_sides
from tests.tournaments.pages import press
from tests.tournaments.worker import hand_out, work
from tournaments import tasks
from tournaments.jobs import queue
from tournaments.models import Job, Loss, Player, Review
from tournaments.replay import review_turns, reviews
from tournaments.replay.reviews import loss_per_decision


@pytest.fixture
def recorded(api):
    """Makes a match of Ana, who plays at random, and Ben. Its record seats Ben first."""

    def make(game="block", games=1, **options):
        rules = rules_for_sides(game, 2, options)
        played = play_match(rules, [HOUSE_BOTS["tidy"], HOUSE_BOTS["random"]], 1).match
        text = write_record(Record(["Ben", "Ana"] * (rules.players // 2), played))
        [match] = api.matches(api.start(game=game, rules=options, best_of=2 * games - 1))
        api.put(match, record=text * games)
        work()
        return match, played

    return make


def ask(visit, match):
    return visit("nobody").post(f"/matches/{match['id']}/review/")


def remarks(visit, match, **where):
    return visit("nobody").get(f"/matches/{match['id']}/replay/", where).json()["remarks"]


def loss_of(name, game="block"):
    return loss_per_decision(Player.objects.get(name=name), game)


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [0, 100], ids=["in many turns", "in one"])
def test_a_match_is_reviewed_once_and_each_player_gets_their_own_loss(
    recorded, visit, monkeypatch, seconds
):
    monkeypatch.setattr(review_turns, "SECONDS_IN_A_TURN", seconds)
    match, played = recorded(target=30)
    assert ask(visit, match).url == ask(visit, match).url == f"/matches/{match['id']}/replay/"
    assert Job.objects.filter(kind="review").count() == 1
    work()
    found = review(played)
    for seat, name in enumerate(["Ben", "Ana"]):
        decisions = sum(each.seat == seat for each in found.decisions)
        assert loss_of(name) == (pytest.approx(found.loss_per_decision[seat]), decisions)
    ask(visit, match)
    assert not Job.objects.filter(kind="review").exists()


def test_a_named_team_has_the_decisions_of_both_its_seats(recorded, visit):
    match, played = recorded("partners", target=20)
    ask(visit, match)
    work()
    assert loss_of("Ana", "partners")[1] == sum(each.seat % 2 for each in review(played).decisions)


@pytest.mark.slow
def test_every_decision_has_a_remark_a_stop_included(recorded, visit):
    match, played = recorded("trains", **{"hand-size": 18, "target": 1})
    ask(visit, match)
    work()
    own = [each for each in review(played).decisions if each.hand == 0]
    shown = [each for frame in remarks(visit, match, hand=1).values() for each in frame]
    assert [each["is_mistake"] for each in shown] == [each.is_mistake for each in own]
    stops = [each.played is STOP for each in own]
    assert any(stops)
    assert [each["text"].startswith("Ana ends the turn. ") for each in shown] == stops


@pytest.mark.slow
def test_games_beyond_the_limit_have_no_remarks(recorded, visit, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_GAMES", 1)
    match, _played = recorded(games=2, target=10)
    ask(visit, match)
    work()
    assert remarks(visit, match, game=1, hand=1)
    assert not remarks(visit, match, game=2, hand=1)


def test_a_corrected_result_takes_its_review_out_of_the_averages(recorded, visit, api):
    match, _played = recorded(target=10)
    ask(visit, match)
    work()
    assert loss_of("Ana")
    api.put(match, scores=[10, 9], revision=1, reason="Wrong table")
    assert loss_of("Ana") is None
    assert ask(visit, match).status_code == 409


def test_only_so_many_wait(recorded, visit, monkeypatch):
    monkeypatch.setattr(review_turns, "MOST_WAITING", 1)
    first, second = (recorded(target=10)[0] for _ in range(2))
    assert [ask(visit, match).status_code for match in (first, second)] == [302, 429]
    assert Review.objects.count() == 1


def test_a_crowd_shares_the_page_that_offers_a_review_and_a_double_click_asks_once(recorded):
    path = f"/matches/{recorded(target=10)[0]['id']}/"
    assert Client().get(path).templates
    page = Client(enforce_csrf_checks=True).get(path)
    assert not page.templates
    for _click in range(2):
        press(page, "Review the moves")
    assert Job.objects.filter(kind="review").count() == 1


def test_one_that_is_set_aside_can_be_asked_for_again(recorded, visit):
    match, _played = recorded(target=10)
    ask(visit, match)
    Job.objects.filter(kind="review").update(attempts=queue.ATTEMPTS)
    work()
    assert "Review the moves" in visit("nobody").get(f"/matches/{match['id']}/replay/").text
    ask(visit, match)
    work()
    assert Loss.objects.count() == 2


def test_a_review_that_has_used_its_budget_ends_with_what_it_has(recorded, visit, monkeypatch):
    monkeypatch.setattr(review_turns, "SECONDS_IN_A_TURN", 0)
    monkeypatch.setattr(review_turns, "MOST_SECONDS", 0)
    ask(visit, recorded(target=30)[0])
    work()
    assert len(Review.objects.get(is_done=True).decisions) == 1


def test_a_costly_record_gives_way_to_a_usual_one_that_was_asked_for_later(recorded, visit):
    costly, usual = recorded("draw", set=12, target=10)[0], recorded(target=10)[0]
    ask(visit, costly)
    ask(visit, usual)
    while not Review.objects.filter(is_done=True).exists():
        tasks.run(hand_out(kind="review").token, 1)
    waiting = Review.objects.get(is_done=False)
    assert (waiting.result.match_id, waiting.progress["verdicts"]) == (costly["id"], [])


def test_each_address_has_a_share_of_its_own_and_only_so_many_waiting(recorded, monkeypatch):
    monkeypatch.setattr(review_turns, "MOST_WAITING_AT_AN_ADDRESS", 1)
    first, second = (f"/matches/{recorded(target=10)[0]['id']}/review/" for _ in range(2))
    assert [Client().post(path).status_code for path in (first, second)] == [302, 429]
    Client().post(second, REMOTE_ADDR="127.0.0.2")
    assert len(set(Job.objects.filter(kind="review").values_list("share"))) == 2
