"""The Fives games, the Caribbean games and the winner's lead, on hands of a few tiles."""

import json
from random import Random

import pytest

from engine.arena.duel import Duel
from engine.arena.report import summarise
from engine.bots import HOUSE_BOTS
from engine.errors import RecordError
from engine.live import MatchInPlay
from engine.moves import Play
from engine.records import Record, read_records, write_record
from engine.review import review
from engine.rules import make_rules, rules_for_sides
from engine.view import View


def text_of(game, *hands, **options):
    """Write a record. A hand is its seats' tiles between `/`, then `|`, then turns between `;`."""
    lines = []
    for hand in hands:
        deal, _, turns = hand.partition("|")
        seats = dict(zip("ABCD", deal.split("/"), strict=False))
        lines += ["Hand", *(f"{seat} holds: {tiles}" for seat, tiles in seats.items())]
        lines += turns.split(";")
    options = {"game": game, "hand-size": len(seats["A"].split())} | options
    headers = [f"{name}: {value}" for name, value in options.items()]
    return "\n".join([*headers, *(f"Player {seat}: {seat}" for seat in seats), *lines])


def played(game, *hands, **options):
    [record] = read_records(text_of(game, *hands, **options))
    if isinstance(record, RecordError):
        raise record
    return record.match


def points(match):
    return [hand.points for hand in match.hands]


SPINNER = "55 53 52 66 / 50 54 21 61 | A:55; B:50@L; A:53@R; B:54@5a; A:52@5b; B:21@5b"


def test_the_count_round_a_spinner():
    [hand] = played("fives", SPINNER).hands
    assert [each.layout.count() for each in hand.positions()] == [0, 10, 10, 3, 7, 9, 8]
    assert hand.points == [10, 10]


@pytest.mark.parametrize("spinner", ["none", "first", "all"])
def test_a_count_is_foreseen_and_no_different_count_is_left_out(spinner):
    random = Random(spinner)
    for seed in range(15):
        match = MatchInPlay(make_rules("fives", 2, {"spinner": spinner}), seed, single_hand=True)
        while legal := match.hand.legal:
            layout, move = match.hand.layout.copy(), random.choice(legal)
            match.play(move)
            if isinstance(move, Play):
                assert match.hand.layout.count() == layout.count_after(move)
                ends = [end for end, number in layout.ends.items() if number == move.near]
                possible = {
                    layout.count_after(Play(move.tile, move.near, move.far, e)) for e in ends
                }
                assert possible <= {layout.count_after(e) for e in legal if e.tile is move.tile}


def test_a_bare_arm_differs_from_a_plain_end():
    hand = "55 53 52 66 / 50 30 21 61 | A:55; B:50@L; A:53@R; B:03@L"
    assert played("fives", hand + "; A:52").hands[0].layout.ends["5a"] == 2
    hand = "55 51 40 52 / 50 10 54 61 | A:55; B:50@L; A:51@R; B:10@R; A:04@L; B:45@L; A:52"
    with pytest.raises(RecordError, match="ambiguous: write 5-2@L or 5-2@5a"):
        played("fives", hand)


@pytest.mark.parametrize(
    ("left", "rounding", "expected"),
    [("66", "nearest", 10), ("66", "up", 15), ("21", "nearest", 5), ("55", "up", 10)],
)
def test_fives_rounds_the_pips_left(left, rounding, expected):
    assert played("fives", f"61 / {left} | A:61", rounding=rounding).scores == [expected, 0]


def test_fives_ends_at_the_target_and_a_last_tile_also_goes_out():
    early = played("fives", "64 11 / 66 21 | A:64", target=10)
    assert (early.hands[0].end, early.scores, early.winner) == ("target", [10, 0], 0)
    last = played("fives", "64 / 66 | A:64", target=10)
    assert (last.hands[0].end, last.scores) == ("out", [20, 0])


@pytest.mark.parametrize(
    ("target", "out", "expected"), [(61, 1, 5), (5, 1, 5), (4, 1, 0), (4, 0, 4), (3, 0, 0)]
)
def test_fives_and_threes_must_not_pass_the_target(target, out, expected):
    match = played("fives-and-threes", "66 / 21 | A:66", target=target, out_points=out)
    assert (match.hands[0].end, match.scores) == ("out", [expected, 0])
    assert match.over == (expected == target)


def test_fifteen_scores_eight():
    assert played("fives-and-threes", "66 11 / 63 10 | A:66; B:63").scores == [4, 8]


def test_a_pair_is_out_when_both_partners_are():
    deal = "61 / 44 / 12 / 55 | A:61"
    assert not played("fives-and-threes", deal, teams="yes").hands[0].over
    [hand] = played("fives-and-threes", deal + "; C:12", teams="yes").hands
    assert (hand.end, hand.points) == ("out", [1, 0])


BLOCKED = "66 55 / 00 32 / 10 11 / 44 22 | A:66"  # Left: 10, 5, 3 and 12.
TIED = "66 55 / 00 32 / 10 22 / 44 11 | A:66"  # Left: 10, 5, 5 and 10.


@pytest.mark.parametrize(
    ("hand", "options", "expected"),
    [
        (BLOCKED, {}, [30, 0]),
        (BLOCKED, {"block-winner": "player", "count": "opponents"}, [17, 0]),
        (BLOCKED, {"block-winner": "blocker"}, [0, 30]),
        (BLOCKED, {"block-winner": "blocker", "count": "net"}, [0, 0]),
        ("66 32 / 00 41 / 55 44 / 10 11 | A:66", {"block-winner": "blocker"}, [31, 0]),
        (TIED, {}, [0, 0]),
        (TIED, {"block-winner": "player"}, [0, 0]),
        (TIED, {"block-tie": "leader"}, [30, 0]),
        (BLOCKED, {"round-pass": 25, "opening-pass": 25}, [30, 0]),
    ],
)
def test_who_takes_a_block(hand, options, expected):
    assert played("partners", hand, **options).scores == expected


@pytest.mark.parametrize(("lead", "expected"), [("66", 50), ("65", 75)])
def test_passes_score_at_once_but_the_hand_is_played_out(lead, expected):
    hand = f"{lead} 61 / 00 32 / 10 11 / 44 22 | A:{lead}; B:pass; C:pass; D:pass"
    match = played("dominican", hand, first_lead="any", target=30)
    assert (match.scores, match.over) == ([expected, 0], False)
    match = played("dominican", hand + "; A:61", first_lead="any", target=30)
    assert (match.scores, match.winner) == ([expected + 20, 0], 0)


def test_level_scores_at_the_target_need_another_hand():
    hand = "66 10 11 / 00 32 31 / 61 62 63 / 44 22 30"
    match = played("dominican", hand + "| A:66", target=20)
    match.hands[0].scores[:], match.hands[0].over = [30, 30], True
    assert not match.rules.variant.ends_match(match.hands[0])


@pytest.mark.parametrize(
    ("hand", "expected"),
    [
        ("66 63 / 61 55 / 12 44 / 23 11 | A:66; B:61; C:12; D:23; A:36", 20 + 100 + 7),
        ("66 34 / 61 55 / 12 44 / 23 11 | A:66; B:61; C:12; D:23; A:34", 20 + 100),
        ("66 00 / 61 55 / 12 44 / 20 11 | A:66; B:61; C:12; D:20; A:00", 20 + 100 + 9),
        ("66 63 / 61 55 / 12 44 / 26 11 | A:66; B:61; C:12; D:26; A:63", 20 + 100),
    ],
)
def test_premiums_for_the_last_tile(hand, expected):
    assert played("puerto-rican", hand, capicua=7, chuchazo=9).scores == [expected, 0]


def wins(seat):
    """A hand of one tile each that `seat` leads, and so wins with 3 pips on the table."""
    tiles = ["00", "10", "11"]
    tiles.insert("ABCD".index(seat), "66")
    return f"{'/'.join(tiles)} | {seat}:66"


def test_premios_are_for_the_first_four_hands():
    assert points(played("puerto-rican", *[wins("A")] * 5)) == [
        [n + 3, 0] for n in (100, 75, 50, 25, 0)
    ]


def test_six_love_wipes_the_scores_and_the_highest_double_leads():
    hands = BLOCKED, BLOCKED, "66 55 / 00 10 / 44 33 / 22 11 | A:66"
    assert points(played("jamaican", *hands)) == [[1, 0], [1, 0], [-2, 0]]
    assert played("jamaican", *hands, six_love="no").scores == [2, 1]
    assert played("jamaican", *hands, BLOCKED).scores == [1, 0]
    with pytest.raises(RecordError, match="had to lead 6-6"):
        played("jamaican", *hands, BLOCKED.replace("A:66", "B:00"))


def test_cut_throat_is_wiped_only_when_everyone_has_won():
    match = played("jamaican", *map(wins, "AABCD"), teams="no", lead="any")
    assert points(match)[-2:] == [[0, 0, 1, 0], [-2, -1, -1, 0]]


def test_tied_blocks_raise_the_next_hand_in_teams_only():
    hands = TIED, TIED, BLOCKED, BLOCKED
    assert points(played("jamaican", *hands)) == [[0, 0], [0, 0], [3, 0], [1, 0]]
    assert played("jamaican", *hands[:3], teams="no").scores == [0, 0, 1, 0]


def test_only_the_winning_side_may_lead():
    assert played("dominican", wins("B"), wins("D")).scores == [0, 6]
    with pytest.raises(RecordError, match=r"\(B\) let .* start, but had to lead"):
        played("dominican", wins("B"), wins("C"))


@pytest.mark.parametrize(
    ("hand", "first_lead", "leader"),
    [(BLOCKED, "any", 2), (TIED, "any", 1), (TIED, "highest-double", None)],
)
def test_which_bot_leads_after_a_block(hand, first_lead, leader):
    match = played("partners", hand, lead="winner", first_lead=first_lead)
    assert match.rules.variant.leader(match.rules, match.hands[0], None) == leader


@pytest.mark.parametrize("game", ["fives-and-threes", "dominican", "cuban", "jamaican"])
def test_an_onlooker_catches_a_revoke_at_its_line(game):
    players = [f"Player {seat}: {seat}" for seat in "ABCD"]
    turns = ["Hand 1", "A: 66", "B: pass", "C: 61", "D: 12", "A: 23"]
    left = ["B left: 64 00", "C left: 55", "D left: 44"]
    [error] = read_records("\n".join([f"Game: {game}", "Hand-size: 2", *players, *turns, *left]))
    assert (error.line, error.message) == (
        9,
        "B (B) passed while holding 6-4, which fits the left end",
    )


def test_extras_are_written_and_shown():
    for options in {}, {"capicua": 30, "first-lead": "any"}:
        match = MatchInPlay(make_rules("partners", 4, options), 1)
        shown = json.loads(match.views()[0].as_text(1))["rules"]
        assert (shown["capicua"], shown["premios"]) == (options.get("capicua", 0), "no")
        [again] = read_records(write_record(Record("ABCD", match)))
        assert again.match.rules == match.rules


def choice(bot, match):
    return HOUSE_BOTS[bot].strategy(View(match, match.hands[-1].turn, 1))


@pytest.mark.parametrize("bot", ["tidy", "search"])
def test_a_bot_hits_the_exact_target(bot):
    match = played("fives-and-threes", "66 21 54 63 / 11 22 44 10 |", target=1)
    assert choice(bot, match).halves == "2-1"


def test_the_review_does_not_fault_a_tile_that_wins_the_match():
    match = played("fives", "41 55 64 65 / 11 22 44 10 | A:41", target=5)
    [decision] = review(match).decisions
    assert not decision.is_mistake


@pytest.mark.slow
@pytest.mark.parametrize(
    "game", ["fives", "fives-and-threes", "dominican", "puerto-rican", "cuban", "jamaican"]
)
def test_tidy_beats_random(game):
    bots = [HOUSE_BOTS["tidy"], HOUSE_BOTS["random"]]
    duel = Duel(rules_for_sides(game, 2), bots, 600, seed=1, single_hands=True)
    assert summarise(duel, duel.run()).bots[0].low > 0
