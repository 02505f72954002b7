"""The geometry, checked as it is drawn: from each tile's centre and angle alone."""

from itertools import combinations
from random import Random

import pytest

from engine.deal import shuffled_deal
from engine.games import GAMES
from engine.hand import Hand
from engine.moves import Play, play_of
from engine.rules import make_rules
from tests.tables import PLAYERS
from tournaments.replay.chains import LaidTile, Port, links_of
from tournaments.replay.pips import PIPS
from tournaments.replay.table import SHAPES, lay_out

TABLES = [
    (game, {"set": size} | ({"spinner": spinner} if spinner else {}))
    for game in GAMES
    for size in GAMES[game].options["set"].values
    for spinner in (("none", "first", "all") if "spinner" in GAMES[game].options else [None])
    if (game, size) != ("cuban", 6)  # Too few tiles for four hands of ten.
]


def random_hands(game, options, count):
    random = Random(f"{game} {options}")
    counts = PLAYERS[game]
    for seed in range(count):
        rules = make_rules(game, counts[seed % len(counts)], options)
        hand = Hand(rules, shuffled_deal(rules, seed))
        while not hand.over:
            hand.play(random.choice(hand.legal))
        yield hand


def halves(tile):
    dx, dy = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}[tile.angle]
    return [(tile.near, tile.x - dx, tile.y - dy), (tile.far, tile.x + dx, tile.y + dy)]


def contact(one, other):
    """How long an edge two tiles share, if they overlap nowhere and meet only like with like."""
    length = 0
    for number, x, y in halves(one):
        for other_number, other_x, other_y in halves(other):
            along, apart = sorted([abs(x - other_x), abs(y - other_y)])
            assert apart >= 2, "they overlap"
            if apart == 2 and along < 2:
                assert number == other_number
                length += 2 - along
    return length


def check(links, table):
    tiles = table.tiles
    assert [(t.near, t.far) for t in tiles] == [(k.play.near, k.play.far) for k in links]
    for tile in tiles:
        assert all(1 < x < table.width - 1 and 1 < y < table.height - 1 for _, x, y in halves(tile))
    for one, other in combinations(range(len(tiles)), 2):
        is_joined = links[other].parent == one and tiles[other].continues is None
        assert contact(tiles[one], tiles[other]) == (2 if is_joined else 0)


@pytest.mark.parametrize(("game", "options"), TABLES, ids=str)
@pytest.mark.slow
def test_each_tile_touches_the_half_that_it_matches_and_nothing_else(game, options):
    # Forty tiles with a branch at every double do not always fit a flat table.
    is_crowded = (game, options) == ("cuban", {"set": 12, "spinner": "all"})
    for hand in random_hands(game, options, 18):
        links = links_of(hand)
        assert [k.play for k in links] == [m for _, m in hand.history if isinstance(m, Play)]
        for shape in SHAPES.values():
            table = lay_out(links, shape)
            check(links, table)
            assert is_crowded or all(tile.continues is None for tile in table.tiles)


def test_a_long_line_bends_to_stay_readable_on_a_phone():
    for hand in random_hands("partners", {}, 30):
        table = lay_out(links_of(hand), SHAPES["narrow"])
        assert table.width <= 32
        assert table.height <= 38


def test_each_of_ten_trains_is_named_at_its_engine():
    *_, hand = random_hands("trains", {"set": 12}, 9)
    engines = [tile for tile in lay_out(links_of(hand), SHAPES["narrow"]).tiles if tile.train]
    assert "".join(t.train for t in sorted(engines, key=lambda t: t.y)) == "ABCDEFGHIJ"
    assert all(tile.near == tile.far and tile.angle == 90 for tile in engines)


@pytest.mark.slow
def test_spinners_too_close_for_any_table_have_a_branch_moved_aside():
    links = [LaidTile(play_of(0, 0, None))]
    for spinner in range(0, 24, 2):
        for port in Port if spinner == 0 else (Port.AHEAD, Port.CROSSWISE_A, Port.CROSSWISE_B):
            number = links[spinner].play.far
            links.append(LaidTile(play_of(number, 1 - number, "R"), spinner, port))
            links.append(LaidTile(play_of(1 - number, 1 - number, "R"), len(links) - 1))
    table = lay_out(links, SHAPES["wide"])
    check(links, table)
    moved = {i: tile.continues for i, tile in enumerate(table.tiles) if tile.continues is not None}
    assert moved
    assert all(links[tile].parent == parent for tile, parent in moved.items())


def test_each_face_has_its_number_of_pips_apart_and_inside_its_half():
    assert [len(face) for face in PIPS] == list(range(13))
    for face in PIPS:
        assert all(max(abs(x), abs(y)) + radius < 0.9 for x, y, radius in face)
        for (x, y, radius), (other_x, other_y, _) in combinations(face, 2):
            assert abs(complex(x - other_x, y - other_y)) > 2 * radius
