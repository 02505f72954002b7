"""Reviews are given here as they are stored."""

from itertools import pairwise

import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.games import GAMES
from engine.moves import Play
from engine.records import Record
from engine.rules import make_rules
from tournaments.replay.content import hand_content
from tournaments.replay.marks import costliest_moves, marks


def played(game, players=4, **options):
    rules = make_rules(game, players, options)
    match = play_match(rules, [HOUSE_BOTS["random"]] * len(rules.sides), 2).match
    return Record(["Ana", "Ben", "Cleo", "Dev"][:players], match)


def stored(hand):
    """Call each choice a mistake, the later the costlier."""
    for index, (position, (_, move)) in enumerate(
        zip(hand.positions(), hand.history, strict=False)
    ):
        if others := [each for each in position.legal if each != move and isinstance(each, Play)]:
            figures = {"cost": index + 1.0, "is_mistake": True, "expected": 0.0}
            yield {"game": 0, "hand": 0, "move": index, "best": str(others[0]), **figures}


def box(tile):
    across, down = (1, 2) if tile["angle"] % 180 else (2, 1)
    xs, ys = (
        range(tile["x"] - across, tile["x"] + across),
        range(tile["y"] - down, tile["y"] + down),
    )
    return {(x, y) for x in xs for y in ys}


@pytest.mark.parametrize("game", GAMES)
def test_a_better_tile_is_named_in_words_and_covers_no_other(game):
    record = played(game)
    content = hand_content(record, 0)
    found = marks(record, 0, list(stored(record.match.hands[0])))
    assert found["ghosts"]
    for number, ghosts in found["ghosts"].items():
        for shape, ghost in ghosts.items():
            laid = content["tables"][shape]["tiles"][: content["frames"][number]["laid"]]
            assert not any(box(ghost) & box(tile) for tile in laid)
        text = " ".join(remark["text"] for remark in found["remarks"][number])
        assert f"{ghost['near']}-{ghost['far']}" in text
        assert "@" not in text


def test_each_player_has_up_to_three_costliest_moves_the_worst_first():
    record = played("draw", 2)
    hand = record.match.hands[0]
    decisions = list(stored(hand))
    for seat, (name, moves) in enumerate(costliest_moves([record], decisions)):
        own = [each["move"] + 1 for each in decisions if hand.history[each["move"]][0] == seat]
        assert (name, [each["move"] for each in moves]) == (record.players[seat], own[::-1][:3])


def test_fives_has_the_count_after_each_tile_and_one_spinner():
    record = played("fives", 2)
    frames = hand_content(record, 0)["frames"]
    for before, frame in pairwise(frames[:-1]):
        if frame["laid"] > before["laid"]:
            assert f"The ends add up to {frame['count']} pip" in frame["note"]
            scored = sum(frame["scores"]) - sum(before["scores"])
            assert scored == (0 if frame["count"] % 5 else frame["count"])
    assert sum("is a spinner" in frame["note"] for frame in frames) == 1


def test_a_wipe_names_the_side_that_won_the_hand():
    record = played("jamaican")
    index, hand = next((i, h) for i, h in enumerate(record.match.hands) if min(h.points) < 0)
    note = hand_content(record, index)["frames"][-1]["note"]
    assert f"{record.side_names[hand.winner]} won the hand" in note
    assert "go back to 0" in note
