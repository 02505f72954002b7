import random

import dominoes
import pytest

from engine.records import read_records

HEADERS = "Game: partners\nLead: any\n" + "".join(f"Player {seat}: {seat}\n" for seat in "ABCD")


@pytest.mark.slow
def test_a_thousand_hands_get_the_same_points():
    random.seed(1)  # The package deals with the global generator.
    for _ in range(1000):
        game = dominoes.Game.new()
        lines = ["Hand 1"]
        for seat, hand in zip("ABCD", game.hands, strict=True):
            lines.append(f"{seat} holds: {' '.join(map(str, hand))}")
        while game.result is None:
            tile, left = random.choice(game.valid_moves)
            end = ("@L" if left else "@R") if game.board else ""
            lines.append(f"{'ABCD'[game.turn]}: {tile}{end}")
            game.make_move(tile, left)
        [record] = read_records(HEADERS + "\n".join(lines))
        [hand] = record.match.hands
        assert hand.points == [max(game.result.points, 0), max(-game.result.points, 0)]
        assert hand.end == ("out" if game.result.won else "blocked")
