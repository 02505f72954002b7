import json
from datetime import timedelta

import pytest
from django.core.cache import caches
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from engine.games import GAMES
from engine.live import MatchInPlay
from engine.records import read_records
from engine.rules import make_rules
from engine.tiles import tiles_in
from tests.tournaments.club import Api
from tests.tournaments.rooms.seats import Chair, open_room, play_out
from tests.tournaments.worker import expire, work
from tournaments import access
from tournaments.models import Job, Room, RoomSeat
from tournaments.rooms import opening, playing, positions, replies, stored_rooms

pytestmark = pytest.mark.django_db

PEOPLE = ["person", "person"]


def pairs_in(value):
    """Every list of two numbers, but for those that are scores, counts or seats."""
    if isinstance(value, dict):
        for key in value.keys() - {"scores", "points", "held", "sides", "previous"}:
            yield from pairs_in(value[key])
    elif isinstance(value, list):
        if len(value) == 2 and all(type(each) is int for each in value):
            yield max(value), min(value)
        for each in value:
            yield from pairs_in(each)


def check_hides(state, chair, seat):
    room = Room.objects.get(pk=chair.room)
    match = stored_rooms.match_of(room)
    others = sum(tiles for at, tiles in enumerate(match.hand.held) if at != seat)
    hidden = {(tile.high, tile.low) for tile in (*tiles_in(others), *match.hand.deal.rest)}
    hidden -= {(tile.high, tile.low) for tile in tiles_in(match.hand.held[seat])}
    for _seat, move in match.hand.history:
        if hasattr(move, "near"):
            hidden.discard((move.tile.high, move.tile.low))
    assert not hidden & set(pairs_in(state))
    assert len(state["view"]["previous"]) == len(match.hands) - 1
    text = json.dumps(state)
    if len(match.hand.history) < 4:
        text += (record := chair.record())
        assert record.count("\nHand ") == sum(hand.over for hand in match.hands)
    secrets = [s.token for s in room.seated if s.token and s.number != seat]
    assert not any(secret in text for secret in (room.seed, str(match.seed), *secrets))


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_played_to_its_end_and_shows_no_hidden_tile(game):
    options = GAMES[game].options
    target = max(make_rules(game, GAMES[game].players[0]).target // 5, 1)
    short = {"target": target, "set": min(options["set"].values), "hands": 2, "hand-size": 4}
    rules = {k: v for k, v in short.items() if k in options and v in options[k].values}
    seats = ["person", "random", "person", "tidy"] if 4 in GAMES[game].players else PEOPLE
    caches["default"].clear()
    chairs = open_room(seats, game, rules=rules)
    state = chairs[0].look()
    while state["status"] == "playing":
        turn = state["turn"]
        for seat, chair in chairs.items():
            seen = chair.look()
            check_hides(seen, chair, seat)
            assert bool(seen["view"]["legal"]) == (seat == turn)
            state = seen if seat == turn else state
        state = chairs[turn].move(state)
        check_hides(state, chairs[turn], turn)
    (record,) = read_records(chairs[0].record())
    assert record.match.over
    assert (record.match.scores, record.match.winner) == (state["scores"], state["winner"])
    assert not any(cache._cache for cache in caches.all())


def test_the_same_request_twice_is_one_move():
    (me,) = open_room(rules={}).values()
    before = me.look()
    after = me.move(before)
    assert after["step"] > before["step"]
    assert me.move(before) == after == me.look()


def test_moves_out_of_turn_or_step_and_illegal_ones_change_nothing():
    chairs = open_room(PEOPLE)
    turn = chairs[0].look()["turn"]
    mover, other, state = chairs[turn], chairs[1 - turn], chairs[turn].look()
    assert "not your turn" in other.move(state, 409)["detail"]
    for step in (-1, 1, 10**30):
        assert "at step 0" in mover.move(state | {"step": step}, 409)["detail"]
    for move in ({}, {"move": "pass"}, {"move": "play", "tile": [9]}, {"move": []}, "9-9", 5):
        mover.post("moves", {"step": 0, "move": move}, 422)
    assert (mover.look()["step"], mover.look()["view"]) == (0, state["view"])
    mover.move(state)
    other.move(state, 409)  # It is the same move, but not from the same seat.
    mover.post("moves", {"step": 0, "move": "pass"}, 409)


def test_of_two_tabs_that_read_the_same_step_one_moves():
    (me,) = open_room(rules={}).values()
    state = me.look()
    first, second = access.room_seat(me.token), access.room_seat(me.token)
    playing.play(first, state["step"], state["view"]["legal"][0])
    playing.play(second, state["step"], state["view"]["legal"][0])
    assert first.room.moves == second.room.moves == Room.objects.get().moves


def test_a_room_needs_one_of_its_own_tokens(organiser):
    (me,), (stranger,) = open_room().values(), open_room().values()
    for visitor in (Api(), Api(organiser), Chair(me.room, stranger.token), Chair(me.room, "\0")):
        visitor.get(f"/rooms/{me.room}", 401)
        visitor.get(f"/rooms/{me.room}/record", 401)
    Chair(10**30, me.token).look(404)
    assert me.client.get(f"/api/v1/rooms/{me.room}")["Cache-Control"] == "no-store"


@pytest.mark.parametrize(
    ("body", "said"),
    [
        ({"game": "chess"}, "unknown game"),
        ({"seats": ["person"]}, "not 1"),
        ({"seats": ["person", "deep"]}, "“deep” cannot take seat 1"),
        ({"seats": ["tidy", "tidy"]}, "at least one person"),
        ({"rules": {"target": 0}}, "target must be"),
        ({"names": ["x" * 101]}, "longer than 100"),
        ({"names": ["a", "b", "c"]}, "more names than seats"),
    ],
)
def test_a_wrong_room_is_refused_with_the_reason(body, said):
    body = {"game": "block", "seats": ["person", "tidy"]} | body
    assert said in Api().send("POST", "/rooms", body, 422)["detail"]
    assert not Room.objects.exists()


def test_replies_that_a_restart_cut_short_are_made_by_the_next_read():
    (me,) = open_room(["person", "random", "heavy", "random"], rules={}).values()
    me.move(me.look())
    whole = Room.objects.get().moves.split()
    assert not whole[-1].startswith("A")
    Room.objects.update(moves=" ".join(whole[:-1]) + " ", step=len(whole) - 1)
    stale = Room.objects.get()
    positions._latest.cache_clear()
    assert me.look()["step"] == len(whole)
    replies.catch_up(stale)
    assert Room.objects.get().moves.split() == whole


def test_a_move_replays_only_what_is_new(monkeypatch):
    (me,) = open_room(rules={"target": 1000}).values()
    state = me.look()
    while state["step"] < 100:
        state = me.move(state)
    played, play = [], MatchInPlay.play
    monkeypatch.setattr(MatchInPlay, "play", lambda *args: played.append(1) or play(*args))
    assert 2 * (me.move(state)["step"] - state["step"]) == len(played)


def test_a_match_stops_at_the_most_hands(monkeypatch):
    monkeypatch.setattr("tournaments.limits.HANDS", 2)
    chairs = open_room(rules={"target": 1000})
    end = play_out(chairs)
    assert (end["turn"], end["view"]["legal"], len(end["view"]["previous"])) == (None, [], 2)
    assert (
        "is over" in chairs[0].post("moves", {"step": end["step"], "move": "pass"}, 409)["detail"]
    )


def test_both_people_come_to_one_rematch():
    chairs = open_room(PEOPLE, names=["Ana", "Ana"])
    chairs[0].post("rematch", status=409)
    assert play_out(chairs)["rematch"] is None
    first = chairs[1].post("rematch")
    second = chairs[0].look()["rematch"]
    assert (chairs[1].post("rematch"), chairs[0].post("rematch")) == (first, second)
    assert first["id"] == second["id"] != chairs[0].room
    fresh = Chair(first["id"], first["token"]).look()
    assert (fresh["step"], fresh["view"]["seat"], fresh["names"]) == (0, 1, ["Ana", "Ana 2"])
    assert len({room.seed for room in Room.objects.all()}) == 2


@pytest.mark.slow
def test_a_finished_room_is_reviewed_once_for_its_seats():
    chairs = open_room(["person", "search"])
    chairs[0].post("review", status=409)
    play_out(chairs)
    assert chairs[0].post("review") == chairs[0].post("review", status=202)
    assert Job.objects.count() == 1
    work()
    review = chairs[0].get(f"/rooms/{chairs[0].room}/review")
    assert review["status"] == "done"
    assert {each["seat"] for each in review["decisions"]} == {0, 1}
    assert len(review["loss_per_decision"]) == 2


def test_an_account_finds_its_seats_again(person):
    ana, ben = person("outsider"), person("player")
    chairs = open_room(PEOPLE, by=Api(ana))
    host, guest = (access.room_seat(chair.token) for chair in chairs.values())
    assert (opening.invitations(host), opening.invitations(guest)) == ([guest], [])
    opening.sit(guest, ana)  # She tries the link before she sends it.
    opening.sit(guest, ben)
    opening.sit(host, ben)
    for user, chair in ((ana, chairs[0]), (ben, chairs[1])):
        assert [seat["token"] for seat in Api(user).get("/rooms")["items"]] == [chair.token]
    assert chairs[0].look()["names"] == [ana.username, ben.username]
    assert not opening.invitations(access.room_seat(host.token))


def test_a_room_that_is_left_is_removed_and_a_move_puts_that_off():
    (left,), (used,) = open_room().values(), open_room(rules={}).values()
    used.move(used.look())
    assert Room.objects.get(pk=used.room).expires_at > timezone.now() + timedelta(days=6)
    Room.objects.filter(pk=left.room).update(expires_at=timezone.now())
    left.look(404)
    expire()
    assert not RoomSeat.objects.filter(room=left.room).exists()
    used.look(200)


def test_unfinished_rooms_are_limited_by_address_and_in_all(settings, monkeypatch):
    monkeypatch.setattr("tournaments.limits.ROOMS_AT_AN_ADDRESS", 1)
    settings.QUOTA_ROOMS = 2
    body, elsewhere = {"game": "block", "seats": PEOPLE}, Api()
    chairs = open_room()
    assert "Your network" in Api().send("POST", "/rooms", body, 429)["detail"]
    elsewhere.client.defaults["REMOTE_ADDR"] = "127.0.0.2"
    open_room(by=elsewhere)
    elsewhere.client.defaults["REMOTE_ADDR"] = "127.0.0.3"
    assert "in use" in elsewhere.send("POST", "/rooms", body, 429)["detail"]
    play_out(chairs)
    open_room()


def test_the_owner_can_turn_rooms_off(settings):
    (me,) = open_room().values()
    settings.ROOMS_ARE_ON = False
    assert "turned off" in me.look(404)["detail"]
    Api().send("POST", "/rooms", {"game": "block", "seats": PEOPLE}, 404)


def test_opening_a_room_reads_none_that_is_finished():
    with CaptureQueriesContext(connection) as queries:
        open_room()
    counts = [each["sql"] for each in queries if 'FROM "tournaments_room" ' in each["sql"]]
    assert len(counts) == 2
    if connection.vendor == "sqlite":  # PostgreSQL would simply read so small a table.
        for sql in counts:
            plan = connection.cursor().execute(f"EXPLAIN QUERY PLAN {sql}").fetchall()
            assert "INDEX unfinished_rooms" in str(plan)
