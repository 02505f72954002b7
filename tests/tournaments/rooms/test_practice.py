import json
import re
from html import unescape

import pytest

from engine import advice
from engine.games import GAMES
from engine.moves import STOP, Play, move_written
from engine.review import have_one_effect
from engine.rules import rules_for_sides
from engine.tiles import tiles_in
from tests.tournaments.pages import press
from tests.tournaments.rooms.reviewed import played, reviewed
from tests.tournaments.worker import work
from tournaments import access
from tournaments.models import Job, Room, RoomSeat
from tournaments.rooms import leaving, opening, playing, positions, practice, reviews

pytestmark = [pytest.mark.django_db, pytest.mark.slow]


@pytest.fixture
def seat():
    return reviewed(played())


def again(client, seat, number=1, **query):
    return client.get(f"/rooms/{seat.token}/again/{number}/", query)


def store(seat, decisions):
    Room.objects.filter(pk=seat.room_id).update(decisions=decisions, wants_review=True)


def test_a_review_opens_on_the_costliest_move_once_it_is_ready(client):
    seat = played()
    waiting = press(client.get(seat.get_absolute_url()), "Review my moves")
    assert "data-place" not in waiting.text
    work()
    page = client.get(waiting.wsgi_request.get_full_path())
    [(_name, [worst, *others])] = page.context["costliest"]
    assert others
    assert f'data-place="game=1&hand={worst["hand"]}&move={worst["move"]}"' in unescape(page.text)
    assert f"/rooms/{seat.token}/again/1/" in page.text
    assert "data-place" not in client.get(f"/rooms/{seat.token}/replay/").text


def test_without_a_mistake_the_review_says_so_and_shows_the_first_move(client):
    store(seat := played(), [])
    page = client.get(f"/rooms/{seat.token}/replay/?costliest").text
    assert "no clear mistake" in page
    assert 'data-place="game=1&hand=1&move=1"' in unescape(page)
    assert again(client, seat).url == f"/rooms/{seat.token}/replay/"


@pytest.mark.parametrize("game", GAMES)
def test_a_question_holds_no_hidden_or_later_tile_and_any_move_can_be_tried(client, game):
    rules = rules_for_sides(game, 2)
    short = {"hands": 1} if "hands" in rules.settings else {"target": 1}
    seat = played(game, ["person", *["tidy"] * (rules.players - 1)], **short)
    hand = playing.record_of(seat.room).match.hands[0]
    turns = [each for each in list(hand.positions())[:-1] if each.turn == 0]
    position = ([each for each in turns if len(each.legal) > 1] or turns)[:3][-1]
    place = {"game": 0, "hand": 0, "move": len(position.history), "seat": 0}
    store(seat, [place | {"best": str(position.legal[-1]), "cost": 5, "is_mistake": True}])

    page = again(client, seat).text
    drawing = json.loads(re.search(r'id="drawing"[^>]*>(.*?)</script>', page)[1])
    laid = [[move.near, move.far] for _, move in position.history if isinstance(move, Play)]
    for table in drawing["tables"].values():
        assert [[tile["near"], tile["far"]] for tile in table["tiles"]] == laid
    assert drawing["scene"]["tiles"] == [[t.high, t.low] for t in tiles_in(position.held[0])]
    assert drawing["better"] is None
    assert "The better move" not in page
    words = re.sub(r'="[^"]*"', "", page)
    hidden = [tile for held in position.held[1:] for tile in tiles_in(held)]
    for tile in [*hidden, *position.boneyard]:
        assert not re.search(rf"\b({tile.high}-{tile.low}|{tile.low}-{tile.high})\b", words)
    for move in position.legal[:2]:
        assert "The better move" in again(client, seat, move=str(move)).text
    assert again(client, seat, move=str(position.legal[-1])).context["answer"].is_right


def test_each_mistake_is_asked_in_order_of_cost_and_every_move_was_measured(client, seat):
    mistakes = reviews.mistakes_of(seat)
    assert mistakes[0]["cost"] > mistakes[-1]["cost"]
    for number, decision in enumerate(mistakes, 1):
        exercise = practice.Exercise.of(seat, decision)
        assert set(decision["losses"]) == set(again(client, seat, number).context["choices"])
        assert decision["losses"][decision["best"]] == 0
        assert decision["losses"][str(exercise.played)] == decision["cost"]
        right = again(client, seat, number, move=decision["best"])
        assert "Right: that is the better move." in right.text
        assert ("Next mistake" in right.text) == (number < len(mistakes))
        same = again(client, seat, number, move=str(exercise.played)).context["answer"]
        assert not same.is_right
        names = list(exercise.game.players)
        assert same.why.endswith(
            advice.reason(exercise.position, exercise.played, exercise.best, names, is_own=True)
        )
    assert again(client, seat, len(mistakes) + 1).status_code == 404
    assert again(client, seat, 0).status_code == 404


def test_a_third_move_is_right_only_if_it_was_measured_as_no_worse(seat):
    decision, third = next(
        (each, move)
        for each in reviews.mistakes_of(seat)
        for exercise in [practice.Exercise.of(seat, each)]
        for move in exercise.position.legal
        if not have_one_effect(exercise.position, move, exercise.best)
        and not have_one_effect(exercise.position, move, exercise.played)
    )

    def answer(**losses):
        without = {key: value for key, value in decision.items() if key != "losses"}
        return practice.Exercise.of(seat, without | losses).answer(str(third))

    assert answer(losses={str(third): -0.4}).is_right
    assert answer(losses={str(third): 2.26})[:2] == (
        False,
        "The review preferred another move, by about 2.3 points.",
    )
    assert answer()[:2] == (False, "The review preferred another move.")


def test_the_same_tile_on_an_equal_end_is_right():
    seat = played("block", target=60)
    number, position, one, other = next(
        (number, position, one, other)
        for number, hand in enumerate(playing.record_of(seat.room).match.hands)
        for position in hand.positions()
        for one in position.legal
        for other in [move_written(str(one).replace("@L", "@R"))]
        if other is not one and other in position.legal
    )
    decision = {"hand": number, "move": len(position.history), "best": str(one), "cost": 3}
    assert practice.Exercise.of(seat, decision).answer(str(other)).is_right


def test_a_move_that_was_not_legal_is_refused_and_gives_nothing_away(client, seat):
    page = again(client, seat, move="<b>9-9")
    assert page.status_code == 400
    assert "“&lt;b&gt;9-9” was not a legal move here." in page.text
    assert "The better move" not in page.text
    assert page.context["drawing"]["better"] is None


def test_what_a_stand_in_played_is_not_the_players(seat):
    worst, own = reviews.mistakes_of(seat)[0], reviews.decisions_of(seat)
    last = own[-1]
    assert last["hand"] > 0
    hands, words = playing.record_of(seat.room).match.hands, seat.room.moves.split()
    for each in (worst, last):
        step = sum(len(hand.history) for hand in hands[: each["hand"]]) + each["move"]
        words[step] = positions.marked(words[step], [0])
    Room.objects.update(moves=" ".join(words) + " ")
    RoomSeat.objects.update(tally=None)
    seat = reviewed(seat)
    kept = [each for each in own if each not in (worst, last)]
    assert reviews.decisions_of(seat) == kept
    assert seat.tally["decisions"] == len(kept)


def test_a_failed_second_review_leaves_the_first_and_a_repeated_job_changes_nothing(seat):
    decisions = seat.room.decisions
    reviews.make(seat.room_id)()
    RoomSeat.objects.update(tally=None)
    reviews.ask(access.room_seat(seat.token), "")
    reviews.give_up(seat.room_id, "")
    room = Room.objects.get()
    assert (room.decisions, room.wants_review, room.review_progress) == (decisions, True, {})


def test_a_room_resigned_before_any_move_is_reviewed_once(client):
    room = opening.open_room("block", ["person", "person"], address="")
    leaving.resign(room.seated[0])
    seat = reviewed(room.seated[0])
    assert (seat.room.decisions, seat.tally["decisions"]) == ([], 0)
    page = press(client.get(seat.get_absolute_url()), "Review my moves")
    assert "no clear mistake" in page.text
    assert not Job.objects.filter(due_at__isnull=False).exists()


def test_ending_a_first_turns_run_can_be_tried(client):
    seat = played("mexican-train", **{"hands": 1, "first-turn": "run"})
    hand = playing.record_of(seat.room).match.hands[0]
    position = next(each for each in hand.positions() if each.turn == 0 and STOP in each.legal)
    place = {"game": 0, "hand": 0, "move": len(position.history), "seat": 0}
    store(seat, [place | {"best": str(STOP), "cost": 5, "is_mistake": True}])
    assert "Ending the turn" in again(client, seat).text
    assert again(client, seat, move=str(STOP)).context["answer"].is_right
