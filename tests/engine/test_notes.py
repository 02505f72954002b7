"""A note on each of a bot's moves, and the same positions found again in the record."""

import json
from itertools import pairwise

import pytest

from engine.arena import HouseBot, Limits, ProgramBot, play_match
from engine.arena.conversation import LOG_BYTES
from engine.arena.notes import MOST_CHARACTERS, MOST_NOTES, MoveNote, Notebook
from engine.arena.seats import BotFault
from engine.bots import HOUSE_BOTS
from engine.choices import Place, Rerun
from engine.games import GAMES
from engine.moves import STOP
from engine.records import Record, read_records, write_record
from engine.rules import rules_for_sides
from engine.view import View


def views_given(rules, seed, gives_up=lambda view, asked: False):
    """Play a match. Return it as read from its record, and the views that its bots were given."""
    asked = []

    def watch(view):
        move = None if gives_up(view, asked) else view.pick()
        place = Place.of(view.hand_number, view.history, move)
        asked.append((place, view.as_dict(1) | {"random_seed": 0}))
        if move is None:
            raise BotFault("gave up")
        return move

    match = play_match(rules, [HouseBot("watcher", watch)] * 2, seed).match
    [record] = read_records(write_record(Record(["bot"] * rules.players, match)))
    return record.match, asked


def views_found(match):
    rerun = Rerun(match)
    return [
        (choice.place, View(rerun, choice.seat, 0).as_dict(1))
        for index in range(len(match.hands))
        for choice in rerun.choices(index)
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_record_gives_every_view_that_its_bots_had_up_to_a_forfeit(game):
    rules = rules_for_sides(game, 2)
    match, asked = views_given(rules, 1, lambda view, asked: len(asked) == 90)
    assert len(match.hands) > 1
    assert views_found(match) == asked
    assert len({place for place, _view in asked}) == len(asked)


def test_a_forfeit_straight_after_a_chosen_stop_is_found():
    def gives_up(view, asked):
        return asked and asked[-1][0].is_stop and view.history[-1][1] is STOP

    match, asked = views_given(rules_for_sides("trains", 2), 1, gives_up)
    assert match.forfeiter is not None
    assert asked[-2][0].is_stop
    assert views_found(match) == asked


def notes_of(tmp_path, source):
    (tmp_path / "bot.py").write_text(source)
    bot = ProgramBot("mine", tmp_path, Limits(), confined=False)
    return play_match(
        rules_for_sides("partners", 2, {"target": 50}), [bot, HOUSE_BOTS["heavy"]], 1
    ).notes


def test_each_note_has_what_was_printed_for_its_own_move_and_the_time_charged(tmp_path):
    notes = notes_of(
        tmp_path,
        "import json\nprint('loading')\n"
        "def play(view):\n    print(json.dumps(view))\n    return view['legal'][0]\n",
    )
    assert {note.seat for note in notes} == {0, 2}
    for note, following in pairwise(notes):
        view = json.loads(note.output)
        assert (note.hand, note.move) == (len(view["previous"]) + 1, len(view["history"]) + 1)
        for name in ("seat", "random_seed", "time_left"):
            assert getattr(note, name) == view[name]
        if following.seat == note.seat:
            charged = note.time_left - following.time_left
            assert note.cpu_seconds == pytest.approx(charged, abs=0.002)
    assert sum(note.cpu_seconds for note in notes) > 0


def test_the_move_that_forfeits_keeps_the_end_of_a_long_output(tmp_path):
    [note] = notes_of(tmp_path, "def play(view):\n    print('x' * 99_999 + '\\0end')\n    1 / 0\n")
    assert note.is_cut
    assert (len(note.output), note.output[-6:]) == (LOG_BYTES, "x\ufffdend\n")


def test_a_notebook_drops_the_oldest_output_and_then_the_oldest_notes():
    notebook = Notebook()
    for move in range(MOST_NOTES + 5):
        notebook.add(MoveNote(1, move, False, 0, 0, 1.0, 0.1, "x" * 1000, False))
    notes, room = notebook.notes, MOST_CHARACTERS // 1000
    assert [note.move for note in notes] == list(range(5, MOST_NOTES + 5))
    kept = [(len(note.output), note.is_cut) for note in notes]
    assert kept == [(0, True)] * (MOST_NOTES - room) + [(1000, False)] * room
