import multiprocessing
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

import pytest
from scipy import stats

from engine import match as match_module
from engine.arena import BotFault, HouseBot, play_match
from engine.arena.duel import Duel
from engine.arena.report import summarise
from engine.bots import HOUSE_BOTS
from engine.deal import shuffled_deal
from engine.games import GAMES
from engine.moves import PASS
from engine.records import read_records
from engine.rules import make_rules, rules_for_sides
from engine.tiles import full_set, pips, tiles_in

RANDOM, HEAVY, TIDY = (HOUSE_BOTS[name] for name in ("random", "heavy", "tidy"))
PARTNERS = make_rules("partners", 4)


@dataclass
class Spy:
    """A bot that is its own player, and fails if given something to raise."""

    error: Exception | None = None
    name: str = "spy"
    cpu_seconds: float = 1.0
    log: str = ""
    notes: tuple = ()
    events: list = field(default_factory=list)

    def open(self, random_seed):
        self.events.append("open")
        return self

    def choose(self, view):
        assert len(view.legal) > 1
        if self.error:
            raise self.error
        return view.legal[0]

    def close(self):
        self.events.append("close")


def test_deals_depend_on_the_seed_alone():
    def deals(bots, seed):
        return [hand.deal for hand in play_match(PARTNERS, bots, seed).match.hands[:3]]

    assert deals([RANDOM, TIDY], 2**127) == deals([HEAVY, HEAVY], 2**127)
    assert deals([HEAVY, HEAVY], 2**127) != deals([HEAVY, HEAVY], 0)


@pytest.mark.parametrize("game", ["block", "trains"])
def test_every_seat_is_as_likely_to_get_each_tile(game):
    rules = make_rules(game, 3)
    deals = [shuffled_deal(rules, seed) for seed in range(600)]
    counts = [Counter(tile for deal in deals for tile in tiles_in(deal.held[s])) for s in range(3)]
    table = [[count[tile] for tile in counts[0]] for count in counts]
    assert stats.chi2_contingency(table).pvalue > 0.001


def test_random_seeds_are_fixed_for_a_seat_and_new_for_each_seating():
    def seeds(seating):
        seen = set()
        bot = HouseBot("", lambda view: seen.add((view.seat, view.random_seed)) or view.legal[0])
        play_match(PARTNERS, [bot, bot], 1, seating=seating)
        return {seed for _, seed in seen}

    assert seeds(0) == seeds(0)
    assert (len(seeds(0)), len(seeds(0) | seeds(1))) == (4, 8)


def test_a_fault_forfeits_and_every_seat_is_closed():
    spy = Spy(BotFault("hung"))
    played = play_match(PARTNERS, [HEAVY, spy], 1)
    assert (played.faults, played.match.winner) == ((None, "hung"), 0)
    assert (spy.events, played.cpu_seconds[1]) == (["open", "open", "close", "close"], 2.0)


def test_an_instant_bots_time_is_estimated_from_a_sample(monkeypatch):
    monkeypatch.setattr("engine.arena.seats.perf_counter", count().__next__)  # A second a move.
    duel = Duel(PARTNERS, [RANDOM, HEAVY], 600, 1, single_hands=True)
    report = summarise(duel, duel.run())
    assert sum(bot.cpu_seconds for bot in report.bots) == pytest.approx(report.decisions, rel=0.3)


def test_our_own_error_is_no_forfeit():
    spy = Spy(OSError("no pipes"))
    with pytest.raises(OSError, match="no pipes"):
        play_match(PARTNERS, [HEAVY, spy], 1)
    assert spy.events.count("close") == 2


def test_an_illegal_answer_forfeits_every_match_of_a_duel():
    duel = Duel(PARTNERS, [HouseBot("cheat", lambda view: PASS), HEAVY], 4, 1, recorded=True)
    outcomes = list(duel.run())
    cheat, heavy = summarise(duel, outcomes).bots
    assert (cheat.forfeits, heavy.wins, heavy.fault) == (4, 4, None)
    assert "answered pass" in cheat.fault
    for outcome in outcomes:
        [record] = read_records(outcome.record)
        assert record.players[record.match.forfeiter] == "cheat"


def test_a_match_stops_at_the_hand_limit(monkeypatch):
    monkeypatch.setattr(match_module, "MAX_HANDS", 3)
    match = play_match(make_rules("block", 2, {"target": 10_000}), [HEAVY, HEAVY], 1).match
    assert (len(match.hands), match.scores[match.winner]) == (3, max(match.scores))


def test_each_deal_is_played_from_each_seat():
    duel = Duel(make_rules("block", 3), [RANDOM, HEAVY, TIDY], 6, 1, True, recorded=True)
    records = [next(read_records(outcome.record)) for outcome in duel.run()]
    deals = [record.match.hands[0].deal.held for record in records]
    assert deals[0] == deals[1] == deals[2] != deals[3] == deals[4] == deals[5]
    for seat in range(3):
        assert {record.players[seat] for record in records[:3]} == {"random", "heavy", "tidy"}


@pytest.mark.parametrize("deals", [3, 6, 40])
def test_the_interval_is_students_over_deals(deals):
    duel = Duel(make_rules("block", 2), [HEAVY, RANDOM], 2 * deals, 1, single_hands=True)
    outcomes = list(duel.run())
    margins = [outcome.scores[0] - outcome.scores[1] for outcome in outcomes]
    pairs = [(one + other) / 2 for one, other in zip(margins[::2], margins[1::2], strict=True)]
    expected = stats.ttest_1samp(pairs, 0).confidence_interval()
    heavy = summarise(duel, outcomes).bots[0]
    assert (heavy.low, heavy.high) == pytest.approx(expected, abs=0.02)


def test_the_interval_holds_its_estimate_however_large_the_premiums():
    rules = make_rules("partners", 4, {"capicua": 10_000, "chuchazo": 10_000})
    duel = Duel(rules, [HEAVY, RANDOM], 20, 1, single_hands=True)
    for bot in summarise(duel, duel.run()).bots:
        assert abs(bot.points_per_hand) > pips(full_set(rules.set))
        assert bot.low < bot.points_per_hand < bot.high


def test_one_deal_settles_nothing():
    duel = Duel(PARTNERS, [TIDY, RANDOM], 2, 1)
    tidy = summarise(duel, duel.run()).bots[0]
    assert (tidy.low, tidy.high) == (None, None)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_tidy_beats_random_and_is_no_worse_than_heavy(game):
    def tidy_against(other):
        duel = Duel(rules_for_sides(game, 2), [TIDY, other], 300, 1, single_hands=True)
        return summarise(duel, duel.run()).bots[0]

    assert tidy_against(RANDOM).low > 0
    assert tidy_against(HEAVY).high > 0


@pytest.mark.slow
def test_a_duel_can_be_stopped_while_its_jobs_are_sending_outcomes():
    bots, before = [HOUSE_BOTS["random"]] * 2, multiprocessing.active_children()
    for seed in range(10):
        outcomes = Duel(make_rules("block", 2), bots, 10_000, seed, recorded=True).run(jobs=3)
        assert next(outcomes).deal == 0
        outcomes.close()
        assert multiprocessing.active_children() == before
