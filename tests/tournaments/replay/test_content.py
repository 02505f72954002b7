import json

import pytest

from engine.records import decode
from engine.tiles import set_size
from tests.tournaments.club import RECORDS
from tournaments.replay.content import games_in, hand_content

ACCEPTED = sorted(path for path in RECORDS.glob("*.dom") if not path.name.startswith("refused"))
HEAD = "Game: draw\nPlayer A: Ana\nPlayer B: Ben\nHand 1\n"


def frames(text):
    return hand_content(games_in(text)[0], 0)["frames"]


@pytest.mark.parametrize("path", ACCEPTED, ids=lambda path: path.stem)
def test_every_frame_accounts_for_every_tile_and_the_last_has_the_score(path):
    games = games_in(decode(path.read_bytes()))
    assert games
    for game in games:
        rules = game.match.rules
        dealt = rules.players * rules.hand_size
        for index in range(len(game.match.hands)):
            content = json.loads(json.dumps(hand_content(game, index)))
            for frame in content["frames"]:
                count = frame["laid"] + sum(map(len, frame["held"])) + frame["boneyard"]
                assert count == (set_size(rules.set) if rules.variant.drawing else dealt)
            assert frame["laid"] == len(content["tables"]["wide"]["tiles"])
        assert frame["scores"] == game.match.scores


def test_a_hand_is_told_in_words_and_unnamed_tiles_lie_face_down():
    told = frames(HEAD + "A: 6-6\nB: draw 6-1, 6-1@L\nA: 6-2@R\nB: forfeit")
    assert [frame["text"] for frame in told] == [
        "The tiles are dealt.",
        "Ana leads 6-6.",
        "Ben draws 6-1.",
        "Ben plays 6-1 at the left end.",
        "Ana plays 6-2 at the right end.",
    ]
    assert [frame["turn"] for frame in told] == [0, 1, 1, 0, None]
    assert told[-1]["note"] == "Ben forfeits. The game goes to Ana."
    assert told[0]["held"] == [[(6, 6), (6, 2)] + [None] * 5, [None] * 7]


def test_a_forfeit_before_any_move_has_the_deal_to_show():
    [frame] = frames(HEAD + "A: forfeit")
    assert frame["note"] == "Ana forfeits. The game goes to Ben."


def test_a_header_is_scored_at_its_move():
    told = frames(HEAD.replace("draw", "bergen") + "A: 0-0\nB: 0-3")
    assert (told[1]["note"], told[1]["scores"]) == ("2 points to Ana. Both ends show 0.", [2, 0])


def test_in_trains_a_stop_is_no_frame_and_the_turn_is_the_next_movers():
    [game] = games_in((RECORDS / "trains-out.dom").read_text())
    history, told = game.match.hands[0].history, hand_content(game, 0)["frames"]
    assert len(told) <= len(history)
    assert [frame["turn"] for frame in told[:-1]] == [history[f["move"]][0] for f in told[1:]]
    assert sum("starts train" in frame["text"] for frame in told) == len(game.players)
