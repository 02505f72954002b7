"""Rooms under a seeded jumble of moves, clocks, resigning, joining and restarts."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine.hand import End
from engine.live import MatchInPlay
from engine.moves import Play
from engine.records import read_records
from engine.tiles import tiles_in
from tests.tournaments.worker import work
from tournaments import access
from tournaments.accounts.users import ensure_user
from tournaments.errors import Conflict, Invalid
from tournaments.models import Job, Match, Result, Room, RoomSeat
from tournaments.rooms import (
    leaving,
    matches,
    open_tables,
    opening,
    playing,
    positions,
    stored_rooms,
    table_news,
    timekeeper,
)
from tournaments.rooms.clocks import Clock

CLOCK = Clock(3, 4)
TRAIN = {"set": 9, "hands": 2, "hand-size": 4}


def open_rooms(api, random):
    def room(game, seats, rules=None, **more):
        return opening.open_room(game, seats, rules, address="", **more)

    match = api.matches(api.start(rules={"target": 15}))[0]
    rooms = [
        room("draw", ["person", "person"], {"target": 15}, clock=CLOCK),
        room("block", ["person", "person"], {"target": 15}),
        room("fives", ["tidy", "person"], {"target": 30}, clock=CLOCK),
        room("partners", ["person", "open", "heavy", "open"], {"target": 20}, clock=CLOCK),
        room("mexican-train", ["person", "open", "tidy"], TRAIN, clock=CLOCK),
        room("block", ["person", "open"], user=ensure_user("host"), is_rated=True),
        matches.open_for(Match.objects.get(pk=match["id"]), Clock(6, 10)),
    ]
    for each in rooms:
        Room.objects.filter(pk=each.pk).update(seed=f"{random.getrandbits(64):x}")
    return [each.pk for each in rooms]


def true_match(room):
    """Play the stored moves from the deal, with none of the rooms' own caches."""
    match = MatchInPlay(room.rules, int(room.seed, 16))
    for word in room.moves.split():
        assert positions.first_mover(word) == match.hand.turn
        match.play(next(move for move in match.hand.legal if str(move) == word[2:]))
    return match


def pairs(tiles):
    return {frozenset((tile.high, tile.low)) for tile in tiles}


def tiles_under(value, keys=("hand", "tile", "tiles", "left"), is_inside=False):
    """Yield each tile that a view or a scene holds."""
    if isinstance(value, dict):
        for key, each in value.items():
            yield from tiles_under(each, is_inside=key in keys)
    elif isinstance(value, list):
        if is_inside and len(value) == 2 and all(type(each) is int for each in value):
            yield frozenset(value)
        for each in value:
            yield from tiles_under(each, is_inside=is_inside)


def tiles_written(text):
    words = (word.strip('.,:"[]').partition("@")[0].split("-") for word in text.split())
    return {frozenset(map(int, w)) for w in words if len(w) == 2 and all(map(str.isdigit, w))}


def check_nothing_hidden_is_shown(room, seat):
    state = playing.state(seat) if seat else playing.public_state(room)
    news = json.loads(json.dumps(table_news.of(room, seat, max(room.step - 3, 0))))
    match = true_match(room)
    assert room.seed not in json.dumps([state, news])
    for other in room.seated:
        assert not other.token or other.token not in json.dumps([state, news])
    if room.is_waiting:
        assert (state.get("view"), news["hands"]) == (None, [])
    if not room.is_finished:
        assert len(playing.record_of(room).match.hands) == len(match.hands) - 1
    if match.hand.over or room.is_waiting:
        return
    hand = match.hand
    own = pairs(tiles_in(hand.held[seat.number])) if seat else set()
    laid = pairs(move.tile for _seat, move in hand.history if isinstance(move, Play))
    centre = {frozenset([each]) for each in range(room.rules.set + 1)} - pairs(
        [*hand.boneyard, *(tile for held in hand.held for tile in tiles_in(held))]
    )
    (present,) = (each for each in news["hands"] if each["number"] == hand.number)
    view = (state.get("view") or {}) | {"previous": []}
    shown = set(tiles_under([view, present["scenes"]])) | tiles_written(" ".join(present["told"]))
    assert own <= shown <= own | laid | centre


class Model:
    def __init__(self, ids, random, time):
        self.ids, self.random, self.time = ids, random, time
        self.endings, self.moves, self.stale = {}, dict.fromkeys(ids, ""), {}
        self.done = Counter()

    def seat(self, pk, number=None):
        """Read a person's seat. Now and then it is one that was read before other writes."""
        seats = RoomSeat.objects.filter(room=pk, token__isnull=False)
        tokens = [seat.token for seat in seats if number in (None, seat.number)]
        token = self.random.choice(tokens or [seats[0].token])
        earlier, self.stale[token] = self.stale.get(token), access.room_seat(token)
        return earlier if earlier and self.random.random() < 0.2 else access.room_seat(token)

    def move(self, pk):
        seat = self.seat(pk, stored_rooms.match_of(Room.objects.get(pk=pk)).hand.turn)
        if legal := stored_rooms.match_of(seat.room).hand.legal:
            playing.play(seat, seat.room.step, str(self.random.choice(legal)))

    def look(self, pk):
        seat = self.seat(pk)
        check_nothing_hidden_is_shown(seat.room, seat)

    def watch(self, pk):
        check_nothing_hidden_is_shown(Room.objects.get(pk=pk), None)

    def join(self, pk):
        guest = ensure_user(f"guest{self.random.randrange(3)}")
        open_tables.join(self.seat(pk).room, guest, "", "")

    def resign(self, pk):
        if Room.objects.get(pk=pk).step:
            leaving.resign(self.seat(pk))

    def hand_over(self, pk):
        leaving.hand_over(self.seat(pk))

    def come_back(self, pk):
        leaving.come_back(self.seat(pk))

    def wait(self, pk):
        self.time.run(self.random.choice([1, 2, 8]))

    def late_tick(self, pk):
        """Be another process's timekeeper, which read the room a while ago."""
        leaving.run_out(self.seat(pk).room, self.time.now)

    def restart(self, pk):
        self.time.run(1)
        before = self.clocks()
        self.time.down(self.random.choice([5, 200]))
        positions._latest.cache_clear()
        timekeeper.resume()
        after = self.clocks()  # A reply that was owed may have started another.
        assert {pk: after.get(pk) for pk in before} == before
        for seat in RoomSeat.objects.filter(room__is_waiting=True, number=0):
            opening.keep_waiting(seat)

    def clocks(self):
        running = Room.objects.filter(due_at__isnull=False)
        return {room.pk: (room.due_at - self.time.now, room.reserves) for room in running}

    def step(self):
        weights = {"move": 40, "look": 10, "watch": 5, "join": 10, "wait": 6, "come_back": 4}
        weights |= {"late_tick": 3, "hand_over": 3, "restart": 2, "resign": 1}
        (name,) = self.random.choices(list(weights), list(weights.values()))
        with suppress(Conflict, Invalid):
            getattr(self, name)(self.random.choice(self.ids))
            self.done[name] += 1
        self.check()

    def check(self):
        for room in Room.objects.filter(pk__in=self.ids):
            assert room.moves.startswith(self.moves[room.pk])
            self.moves[room.pk] = room.moves
            assert room.step == len(room.moves.split())
            assert all(0 <= each <= room.clock_reserve for each in room.reserves)
            assert room.is_in_play or room.due_at is None
            assert not (room.is_waiting and room.step)
            assert room.is_friendly or not room.stand_ins
            assert not (room.is_friendly and room.forfeit == "time")
            if room.is_finished or room.pk in self.endings:
                ending = room.is_finished, room.moves, room.forfeiter, room.scores, room.winner
                assert self.endings.setdefault(room.pk, ending) == ending

    def play_out(self):
        for pk in self.ids:
            if (host := self.seat(pk, 0)).room.is_waiting:
                open_tables.fill(host, "easy")
            for seat in RoomSeat.objects.filter(room=pk, token__isnull=False):
                playing.state(access.room_seat(seat.token))
        # The clocks must end their rooms with nobody's help. A room without one is played on.
        for _ in range(400):
            for room in Room.objects.filter(is_finished=False, clock_seconds=None):
                with suppress(Conflict):
                    self.move(room.pk)
            for room in Room.objects.filter(is_finished=False, clock_seconds__isnull=False):
                self.time.now = max(self.time.now, room.due_at)
                leaving.run_out(room, self.time.now)
            self.check()
            if len(self.endings) == len(self.ids):
                return


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_every_room_ends_once_and_shows_no_hidden_tile(api, time, seed):
    random = Random(seed)
    model = Model(open_rooms(api, random), random, time)
    for _ in range(300):
        model.step()
    model.play_out()
    assert set(model.endings) == set(model.ids)
    assert all(model.done[name] for name in ("move", "look", "watch", "join", "wait", "restart"))
    rooms = Room.objects.filter(pk__in=model.ids)
    queued = Job.objects.filter(kind=Job.Kind.ROOM_RESULT).values_list("target", flat=True)
    assert sorted(queued) == sorted(room.pk for room in rooms if not room.is_friendly)
    for room in rooms:
        (record,) = read_records(playing.record_text(room))
        assert record.match.over
        assert (record.match.scores, record.match.winner) == (room.scores, room.winner)
        assert (record.match.hands[-1].end is End.FORFEIT) == bool(room.forfeit)
    decider = rooms.get(match__isnull=False)
    work()
    matches.enter_result(decider.pk)()
    assert Result.objects.get(match=decider.match).winner == decider.winner
