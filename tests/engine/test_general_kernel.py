"""The general kernel repeats the rules of each game that uses it, so it is held to the referee."""

from collections import Counter
from operator import sub
from random import Random

import numpy as np
import pytest
from numba import njit
from scipy.stats import chisquare

from engine.bots.search.general import aims_of, code, empty_table, prizes_of
from engine.bots.search.kernel.general import layout, scoring, search, tactics
from engine.bots.search.kernel.jit import first
from engine.bots.search.stakes import Stakes
from engine.games import GAMES
from engine.live import MatchInPlay
from engine.moves import DRAW, Draw, Play, play_of
from engine.rules import make_rules
from engine.tiles import SUITS, tiles_in
from tests.tables import SMALL, TABLES, random_rules

USERS = [(game, players) for game, players in TABLES if GAMES[game].kernel_rules]
VALUES = {**SMALL, "set": (6, 9), "target": (3, 9, 30, 61, 200), "hand-size": range(1, 12)}

# As a group, so that one process compiles the functions below.
pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("general kernel")]


@njit
def make(tables, move, prizes):
    """Make a move, and return the next seat's plays, its move with none, and its pick."""
    table, plays = tables[0], []
    scoring.make(table, move, prizes)
    for end in range(layout.ENDS):
        if layout.ends_for(table, table.turn) >> end & 1:
            tiles = layout.fitting(table, table.held[table.turn], end)
            while tiles:
                plays.append(layout.play_on(table, first(tiles), end))
                tiles &= tiles - 1
    return plays, tactics.no_play(table), tactics.pick(table)


def odd_hands(game, players, count, random, **values):
    """Yield each hand of short matches with random options. The caller plays it out."""
    for seed in range(count):
        sets = [each for each in VALUES["set"] if each in GAMES[game].options["set"].values]
        rules = random_rules(game, players, random, 0.8, VALUES | {"set": sets} | values)
        match = MatchInPlay(rules, seed)
        while not match.over and match.hand.number < 6:
            yield match


class Twin:
    """A new hand of a match, played in the referee and in the kernel at once."""

    def __init__(self, match, depth=1):
        self.match, self.hand, rules = match, match.hand, match.rules
        self.game = rules.variant.kernel_rules(self.hand)
        self.prizes = prizes_of(rules, self.game)
        self.tables = np.zeros(depth, layout.TABLE)
        self.tables[0] = empty_table(rules, self.game, self.hand.leader)
        self.table = self.tables[0]
        self.table["held"][: rules.players] = self.hand.held
        self.table["scores"][: len(rules.sides)] = self.hand.scores
        self.table["rest"] = sum(tile.bit for tile in self.hand.boneyard)
        self.table["shuffle"] = match.seed

    def play(self, move):
        hand = self.hand
        found = make(self.tables, code(move, self.game.trains), self.prizes)
        if isinstance(move, Draw):
            [drawn] = tiles_in(int(self.table["held"][hand.turn]) ^ hand.held[hand.turn])
            hand.boneyard.sort(key=lambda tile: tile is drawn)
        self.match.play(move)
        return found


def every_play(hand):
    """List the legal plays, with the alike ends that the referee offers only once."""
    ends = hand.layout.open_to(hand.turn)
    return [
        play_of(number, tile.pips - number, end)
        for end, number in hand.layout.ends.items()
        for tile in tiles_in(hand.held[hand.turn] & SUITS[number])
        if end in ends
    ] or [move for move in hand.legal if isinstance(move, Play)]


@pytest.mark.parametrize(("game", "players"), USERS)
def test_it_agrees_with_the_referee_after_every_move(game, players):
    random = Random(f"{game} {players}")
    for match in odd_hands(game, players, 40, random):
        twin = Twin(match)
        hand, table, trains = twin.hand, twin.table, twin.game.trains
        while not hand.over:
            move = random.choice([*hand.legal, *every_play(hand) * bool(hand.history)])
            if isinstance(move, Play) and not move.end and random.random() < 0.5:
                move = play_of(move.far, move.near, None)
            plays, other, picked = twin.play(move)
            assert table["held"][:players].tolist() == hand.held
            assert table["scores"][: len(hand.scores)].tolist() == hand.scores, hand.rules
            assert (table["over"], table["draws"]) == (hand.over, hand.draws_left)
            if not hand.over:
                assert table["turn"] == hand.turn
                assert sorted(plays) == sorted(code(play, trains) for play in every_play(hand))
                others = [code(each, trains) for each in hand.legal if not isinstance(each, Play)]
                assert others == [other] or (plays and others in ([], [code(DRAW, trains)]))
                assert picked in plays + others


def minimax(hand):
    if hand.over:
        return hand.scores[0] - hand.scores[1]
    margins = []
    for move in hand.legal:
        after = hand.copy()
        after.play(move)
        margins.append(minimax(after))
    return min(margins) if hand.turn % 2 else max(margins)


@pytest.mark.parametrize(("game", "players"), [each for each in USERS if each[1] in (2, 4)])
def test_an_ending_is_solved_exactly(game, players):
    random, solved = Random(2), 0
    teams = {"teams": ["yes" if players == 4 else "no"]}
    for match in odd_hands(game, players, 12, random, reserve=[20], **teams):
        twin = Twin(match, 60)
        hand, aims = twin.hand, aims_of(Stakes(match.rules, 0), [0, 0])
        while not hand.over:
            twin.play(random.choice(hand.legal))
            if len(hand.scores) == 2 and not hand.draws_left and sum(hand.held).bit_count() <= 6:
                assert search.solve(twin.tables, twin.prizes, aims, -np.inf, np.inf) == minimax(
                    hand
                )
                solved += 1
    assert solved or len(match.rules.sides) > 2


@pytest.mark.parametrize("players", [2, 4])
def test_an_ending_is_worth_what_the_stakes_say(players):
    rules, random = make_rules("block", players), Random(3)
    tables = np.array([empty_table(rules, MatchInPlay(rules, 0).views()[0].kernel_rules, 0)])
    tables["over"] = True
    for _ in range(200):
        scores = tuple(random.choices(range(100), k=players))
        ended = [score + random.randrange(30) for score in scores]
        stakes = Stakes(rules, random.randrange(players), random.choice([scores, None]))
        tables["scores"][0, :players] = ended
        found = search.solve(tables, np.zeros((4, 4), np.int64), aims_of(stakes, scores), 0.0, 0.0)
        assert found == pytest.approx(stakes.worth(list(map(sub, ended, scores))), abs=0.01)


def test_guesses_fit_their_places_and_are_even():
    places = np.array([(0, 0b00011, 1), (1, 0b01111, 2), *[(-1, 31, bit) for bit in (4, 8, 16)]])
    deals = np.empty(30_001, layout.TABLE)
    search.sample(np.zeros(1, layout.TABLE), np.empty((0, 3), np.int64), places, deals, 1)
    seen = Counter(map(tuple, deals["held"][:-1:10, :2].tolist()))
    assert set(seen) == {(one, other) for one in (1, 2) for other in (1, 2, 4, 8) if one != other}
    assert chisquare(list(seen.values())).pvalue > 0.01
    assert (deals["held"].sum(axis=1) + deals["rest"] == 31).all()
