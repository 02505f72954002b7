import pytest
from django.db import OperationalError
from django.test import Client

from engine.records import read_records
from tests.tournaments.club import Api
from tests.tournaments.pages import asked, press
from tests.tournaments.rooms.seats import open_room
from tournaments import access
from tournaments.models import Job, Room
from tournaments.rooms import leaving, playing, positions, replies, stored_rooms, timekeeper

pytestmark = pytest.mark.django_db

PEOPLE = ["person", "person"]
CLOCK = {"seconds": 4, "reserve": 6}


def sit_down(clock=CLOCK, **body):
    """Return the seat that leads, and the other, both of whom have come."""
    chairs = open_room(PEOPLE, clock=clock, rules={}, **body)
    turn = [chair.look() for chair in chairs.values()][-1]["turn"]
    return chairs[turn], chairs[1 - turn]


def number(chair):
    return access.room_seat(chair.token).number


def come_back(chair):
    return chair.send("DELETE", f"/rooms/{chair.room}/stand-in")


@pytest.mark.parametrize(
    "clock",
    [
        *({"seconds": seconds} for seconds in (0, 86_401, 1.5, "30", True)),
        *({"seconds": 30, "reserve": reserve} for reserve in (-1, 86_401)),
        {"reserve": 5},
    ],
)
def test_a_clock_out_of_range_is_refused(clock):
    Api().send("POST", "/rooms", {"game": "block", "seats": PEOPLE, "clock": clock}, 422)
    assert not Room.objects.exists()


def test_the_clock_waits_for_everybody(time):
    chairs = open_room(PEOPLE, clock=CLOCK)
    chairs[0].look()
    time.run(20)
    assert chairs[0].look()["clock"]["left"] is None
    assert chairs[1].look()["clock"]["left"] == 10


def test_only_the_time_past_a_moves_seconds_comes_out_of_the_reserve(time):
    first, second = sit_down()
    time.run(5)
    state = first.look()
    assert state["view"]["time_left"] == state["clock"]["left"] == 5
    first.move(state)
    time.run(3)
    clock = second.move(second.look())["clock"]
    assert (clock["reserves"][number(first)], clock["reserves"][number(second)]) == (5, 6)
    assert clock["left"] == 9


def test_the_first_move_of_a_later_hand_has_time_for_reading(time):
    chairs = {number(chair): chair for chair in sit_down()}
    state = chairs[0].look()
    while not state["view"]["previous"]:
        assert state["clock"]["left"] == 10
        state = chairs[state["turn"]].move(chairs[state["turn"]].look())
    assert state["clock"]["left"] == 20


def test_a_bot_plays_a_friendly_seat_until_its_player_is_back(time):
    away, other = sit_down()
    time.run(9)
    assert other.look()["step"] == 0
    time.run(1)
    state = other.move(other.look())
    assert (state["stand_ins"], state["turn"]) == ([number(away)], number(other))
    assert positions.made_by_stand_ins(Room.objects.get().moves) == {0, 2}
    assert away.look()["stand_ins"] == [number(away)]  # Reading the room is not coming back.
    time.run(1)
    assert come_back(away)["clock"]["left"] == 9  # The other's time runs on.
    state = other.move(other.look())
    assert (state["stand_ins"], state["turn"], state["clock"]["left"]) == ([], number(away), 4)


def test_loading_the_table_takes_the_seat_back(time):
    away, other = sit_down()
    time.run(10)
    Client().get(f"/rooms/{away.token}/news/")
    assert other.look()["stand_ins"]
    Client().get(f"/rooms/{away.token}/")
    assert not other.look()["stand_ins"]


def test_with_nobody_there_a_turn_is_made_each_time_that_the_clock_runs_out(time):
    (me,) = open_room(clock=CLOCK, rules={}).values()
    step = me.look()["step"]
    time.run(10)
    assert me.look()["step"] == step + 2
    time.run(4)
    state = me.look()
    assert (state["step"], state["stand_ins"]) == (step + 4, [0])
    assert me.move(state)["stand_ins"] == []
    assert step + 4 not in positions.made_by_stand_ins(Room.objects.get().moves)


def test_a_move_that_lands_before_the_timekeeper_stands(time):
    first, _second = sit_down()
    time.down(10)
    read_by_the_timekeeper = Room.objects.get()
    first.move(first.look())
    leaving.run_out(read_by_the_timekeeper, time.now)
    assert (first.look()["step"], first.look()["stand_ins"]) == (1, [])


@pytest.mark.parametrize("seconds", [3, 3600, 30 * 86_400])
def test_a_restart_costs_nobody_time(time, seconds):
    first, _second = sit_down()
    time.run(6)
    time.down(seconds)
    timekeeper.resume()
    timekeeper.resume()  # Another web process.
    assert first.look()["clock"]["left"] == 4
    time.run(4)
    assert first.look()["stand_ins"] == [number(first)]


def test_the_timekeeper_outlasts_a_database_that_does_not_answer(monkeypatch):
    keeper, ticks = timekeeper.Timekeeper(), []

    def tick(now):
        ticks.append(now)
        if len(ticks) < 4:
            raise OperationalError("database is locked")
        keeper._stopping.set()

    monkeypatch.setattr(timekeeper, "tick", tick)
    monkeypatch.setattr(timekeeper, "TICK", 0)
    with keeper:
        keeper._thread.join(10)
    assert len(ticks) == 4


def test_a_move_and_a_reply_outlast_a_change_of_name():
    first, _second = sit_down(None)
    seat, state = access.room_seat(first.token), first.look()
    stored_rooms.touch(Room.objects.get())
    playing.play(seat, 0, state["view"]["legal"][0])
    thought_about = Room.objects.get()
    match = stored_rooms.match_of(thought_about)
    stored_rooms.touch(Room.objects.get())
    replies._store(thought_about, positions.make(match, match.hand.legal[0]))
    assert Room.objects.get().step == 2


def test_without_a_clock_the_others_can_hand_a_long_absent_seat_to_a_bot(time):
    away, other = sit_down(None)
    time.run(119)
    assert other.look()["may_hand_over_in"] == 1
    assert "a little longer" in other.post("stand-in", status=409)["detail"]
    time.run(1)
    away.post("stand-in", status=409)
    state = other.post("stand-in")
    assert (state["stand_ins"], state["turn"]) == ([number(away)], number(other))
    assert come_back(away)["stand_ins"] == []


def test_a_running_clock_cannot_be_cut_short(time):
    _away, other = sit_down({"seconds": 600})
    time.down(300)
    assert other.look()["may_hand_over_in"] is None
    assert "clock is running" in other.post("stand-in", status=409)["detail"]


@pytest.mark.parametrize(
    ("game", "players", "rules"),
    [("block", 2, {}), ("partners", 4, {}), ("mexican-train", 3, {"set": 9, "hand-size": 5})],
)
@pytest.mark.parametrize("hands", [0, 1])
def test_whoever_resigns_loses_even_when_ahead(game, players, rules, hands):
    rules = rules or {"target": 500}
    chairs = open_room(["person"] * players, game, rules=rules)
    while len(stored_rooms.match_of(room := Room.objects.get()).hands) <= hands:
        match = stored_rooms.match_of(room)
        stored_rooms.add_moves(room, positions.make(match, match.hand.legal[0]))
    match = stored_rooms.match_of(room)
    quitter = room.rules.sides[match.side_ahead or 0][-1]
    end = chairs[quitter].post("resignation")
    assert (end["status"], end["scores"], end["view"]["legal"]) == ("finished", match.scores, [])
    assert end["forfeit"] == {"seat": quitter, "reason": "resigned"}
    others = [side for side, seats in enumerate(room.rules.sides) if quitter not in seats]
    best = min if game == "mexican-train" else max
    assert end["winner"] == best(others, key=match.scores.__getitem__)
    assert playing.outcome(Room.objects.get()) == (end["scores"], end["winner"])
    (record,) = read_records(chairs[0].record())
    assert (record.match.forfeiter, record.match.winner) == (quitter, end["winner"])
    assert chairs[quitter].post("resignation") == end
    chairs[(quitter + 1) % players].post("resignation", status=409)
    assert not Job.objects.filter(kind=Job.Kind.ROOM_RESULT).exists()
    assert Client().get(f"/rooms/{chairs[0].token}/replay/", follow=True).status_code == 200


def test_the_page_asks_before_it_resigns():
    chairs = open_room(["person", "tidy", "tidy", "tidy"], "partners")
    question = press(Client().get(f"/rooms/{chairs[0].token}/"), "Resign")
    assert "Your partner loses with you" in asked(question)[0]
    assert chairs[0].look()["status"] == "playing"
    press(question, "Resign")
    assert chairs[0].look()["winner"] == 1


def test_a_stand_ins_move_is_not_told_as_the_players_own(time):
    away, _other = sit_down()
    time.run(10)
    address, notice = f"/rooms/{away.token}/", "A bot played for you while you were away."
    assert notice in Client().get(address).text
    assert notice not in Client().get(address).text
    told = Client().get(f"{address}news/").json()["hands"][-1]["told"]
    assert told[1].startswith("A bot leads")
