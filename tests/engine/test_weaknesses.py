from random import Random

import pytest

from engine import advice
from engine.arena import HouseBot, play_match
from engine.bots import HOUSE_BOTS
from engine.findings import Finding, Slip, Stage, findings, stage_of
from engine.games import GAMES
from engine.mistakes import Kind
from engine.moves import STOP, Play, move_written
from engine.review import review
from engine.rules import rules_for_sides
from engine.weaknesses import Estimate, Tally, estimate, excess, summarise

TIDY = HOUSE_BOTS["tidy"]


def tidy_but(allowed):
    """Make a bot that plays as `tidy` does, among the plays that its weakness leaves it."""

    def play(view):
        plays = [move for move in view.legal if isinstance(move, Play)]
        chosen = [each for each in plays if allowed(view, each)] or plays
        return view.rules.variant.hints.tidy_play(view, chosen) if plays else view.legal[0]

    return play


def scores_nothing(view, play):
    layout = view.layout
    layout.lay(view.seat, play)
    return layout.count() % 5


def is_lightest(view, play):
    return play.tile.pips == min(each.tile.pips for each in view.legal)


def keeps_doubles_and_is_otherwise_random(view):
    others = [each for each in view.legal if not each.tile.is_double]
    return Random(f"{view.tiles} {len(view.history)} {view.random_seed}").choice(
        others or list(view.legal)
    )


def one_hand(game, bot, seed, **options):
    return play_match(rules_for_sides(game, 2, options), [bot, TIDY], seed, single_hand=True).match


def summary_of(game, bot, hands, **options):
    tallies = [Tally() for _ in range(hands)]
    for seed, tally in enumerate(tallies):
        match = one_hand(game, bot, seed, **options)
        tally.add(findings(match, match.rules.sides[0]), seed + 1)
    return summarise(tallies)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "game", "hands", "strategy"),
    [
        (Kind.DOUBLES, "block", 300, tidy_but(lambda view, play: not play.tile.is_double)),
        (Kind.DOUBLES, "block", 600, keeps_doubles_and_is_otherwise_random),
        (Kind.PIPS, "partners", 50, tidy_but(is_lightest)),
        (Kind.POINTS, "fives", 16, tidy_but(scores_nothing)),
        (Kind.IDLING, "trains", 8, lambda v: STOP if STOP in v.legal else TIDY.strategy(v)),
    ],
)
def test_a_planted_weakness_comes_first(kind, game, hands, strategy):
    first, second, *_ = summary_of(game, HouseBot("planted", strategy), hands).kinds
    assert first.kind is kind
    assert excess(first) - excess(second) > first.loss.high - first.loss.points
    assert first.loss.low > first.house["tidy"].points
    assert [kind in each.kinds for each in first.examples] == [True] * 3


@pytest.mark.parametrize("game", GAMES)
def test_a_house_bot_loses_just_what_its_own_column_says(game):
    summary = summary_of(game, HOUSE_BOTS["heavy"], 2, **{"hand-size": 6})
    for group in (summary.total, *summary.kinds, *summary.stages):
        assert group.house["heavy"] == group.loss


def test_findings_are_the_verdicts_of_the_review_and_name_their_moves():
    match = one_hand("trains", HOUSE_BOTS["random"], 1, **{"hand-size": 20})
    decisions = [each for each in review(match).decisions if each.seat == 0]
    found, history = list(findings(match, [0])), match.hands[0].history
    assert any(each.frame < each.move for each in found)
    for each, decision in zip(found, decisions, strict=True):
        assert max(each.own.loss, 0) == pytest.approx(decision.cost, abs=0.001)
        assert history[each.move - 1] == (0, move_written(each.played))
        assert (
            move_written(each.best) in advice.position_before(match.hands[0], each.move - 1).legal
        )


def test_a_hand_goes_through_its_stages():
    hand = one_hand("partners", TIDY, 0).hands[0]
    for position in hand.positions():
        counts = [tiles.bit_count() for tiles in position.held]
        early = Stage.OPENING if counts[position.turn] > 4 else Stage.MIDDLE
        assert stage_of(position) is (Stage.ENDING if min(counts) <= 2 else early)
    assert set(map(stage_of, hand.positions())) == set(Stage)


def tally_of(*slips, match=1):
    tally = Tally()
    made = (
        Finding(1, move, move, stage, "1-2@L", "1-3@L", Slip(kinds, loss), {})
        for move, (stage, kinds, loss) in enumerate(slips, 1)
    )
    tally.add(made, match)
    return tally


def test_kinds_and_stages_add_up_and_a_cost_below_zero_counts():
    summary = summarise(
        [
            tally_of((Stage.OPENING, (Kind.DOUBLES, Kind.PIPS), 6), (Stage.ENDING, (), 0)),
            tally_of((Stage.ENDING, (Kind.OTHER,), 9), (Stage.ENDING, (Kind.PIPS,), -1), match=2),
            Tally(),
        ]
    )
    assert (summary.decisions, summary.total.loss.points) == (4, 350)
    kinds = [(each.kind, each.loss.points) for each in summary.kinds]
    assert kinds == [(Kind.DOUBLES, 75), (Kind.PIPS, 50), (Kind.OTHER, 225)]
    assert [each.loss.points for each in summary.stages] == [150, 0, 200]
    assert [each.loss.points for each in summary.kinds[1].stages.values()] == [75, 0, -25]
    assert [(each.match, each.cost) for each in summary.kinds[1].examples] == [(1, 6)]


def test_kinds_go_by_the_loss_beyond_tidy_and_twice_that_beyond_every_house_bot():
    losses = {  # The player's, tidy's and random's.
        Kind.BLOCKING: (9, 8, 9),
        Kind.PIPS: (7, 2, 8),
        Kind.DOUBLES: (4, 0, 2),
        Kind.VARIETY: (2, 0, 3),
    }
    tally = Tally()
    for kind, figures in losses.items():
        own, tidy, random = (Slip((kind,), loss) for loss in figures)
        house = {"tidy": tidy, "random": random}
        tally.add([Finding(1, 1, 1, Stage.OPENING, "1-2@L", "1-3@L", own, house)], 1)
    order = [(each.kind, excess(each)) for each in summarise([tally]).kinds]
    assert order == [(Kind.DOUBLES, 150), (Kind.PIPS, 125), (Kind.VARIETY, 50), (Kind.BLOCKING, 25)]


def test_one_match_gives_no_interval_and_none_gives_no_summary():
    assert estimate([3.0], [10]) == Estimate(30, None, None)
    assert summarise([Tally()]) is None


def test_intervals_cover_the_truth_though_a_matchs_decisions_go_together():
    random, covered = Random(1), 0
    for _ in range(1000):
        counts = [random.randint(20, 60) for _ in range(10)]
        found = estimate([count * random.gauss(2, 1) for count in counts], counts)
        covered += found.low <= 200 <= found.high
    assert 920 < covered < 975
