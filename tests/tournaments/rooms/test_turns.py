from collections import Counter
from itertools import count

import pytest

from engine.bots.search import choice
from engine.rules import make_rules
from tournaments.models import Room
from tournaments.rooms import bot_processes, opening, positions, replies
from tournaments.rooms.turns import Turns, place_of

COSTLY = {"set": 12, "spinner": "all"}
_ids = count(1)


def place(address, options=None):
    room = Room(pk=next(_ids), game="draw", players=2, options=options or {}, opened_from=address)
    return place_of(room)


def take(turns, waiting):
    chosen = turns.choose(waiting)
    turns.charge(chosen, 0.3 if chosen[1] else 0.01)
    return chosen


def test_addresses_share_the_time_however_many_rooms_each_has():
    turns, waiting = Turns(), [*(place("many", COSTLY) for _ in range(100)), place("one", COSTLY)]
    assert Counter(take(turns, waiting)[0] for _ in range(20)) == {"many": 10, "one": 10}


def test_each_reply_of_a_usual_room_waits_for_at_most_one_costly_turn_of_its_address():
    turns, costly, usual = Turns(), [place("hall", COSTLY) for _ in range(100)], place("hall")
    for _reply in range(50):
        take(turns, costly)
        assert any(take(turns, [*costly, usual]) == usual for _ in range(2))


def test_every_costly_room_has_a_turn_before_any_has_two():
    turns, costly = Turns(), [place("hall", COSTLY) for _ in range(30)]
    assert [take(turns, costly) for _ in costly] == costly


def test_a_move_that_is_out_of_time_starts_no_further_stage():
    class Level:
        errors_to_switch, stages = 0, 0
        shortlist = staticmethod(list)

        def run(self, moves, count):
            self.stages += 1
            return [[0.0] for _ in moves]

    unlimited, limited = Level(), Level()
    choice.race(unlimited, "abc", 4)
    choice.race(limited, "abc", 4, seconds=-1)
    assert (unlimited.stages, limited.stages) == (choice.STAGES, 1)


def test_endless_different_rules_load_each_kernel_once(monkeypatch):
    loaded = []
    monkeypatch.setattr(bot_processes, "_loaders", {})
    monkeypatch.setattr(bot_processes, "_search_once", loaded.append)
    for target in range(1, 50):
        bot_processes._loader(make_rules("draw", 2, {"target": target})).thread.join()
        assert bot_processes._loader(make_rules("draw", 2, COSTLY | {"target": target})) is None
    assert len(loaded) == 1


@pytest.mark.django_db
def test_tidy_replies_if_no_process_will(monkeypatch):
    def refuse():
        raise OSError

    monkeypatch.setattr(replies, "BotProcess", refuse)
    room = opening.open_room("block", ["person", "search"], address="hall")
    match = positions.after(room.rules, room.seed, "")
    while match.hand.turn == 0:
        room.moves += positions.make(match, match.hand.legal[0])
    assert replies._Thinker().replies(room).startswith("B:")
