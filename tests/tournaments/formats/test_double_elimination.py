from collections import Counter

import pytest

from tests.tournaments.formats.driver import Run, opponents


@pytest.mark.parametrize("count", range(2, 41))
def test_everyone_but_the_champion_loses_twice(count):
    for seed in range(4):
        run = Run("double-elimination", count, seed).finish()
        finals = [fixture for fixture in run.fixtures if fixture.pairing.stage == "final"]
        assert len(finals) == 1 + finals[0].winner
        assert len(run.matches) == 2 * count - 3 + len(finals)
        losses = Counter(f.pairing.sides[1 - f.winner][0] for f in run.fixtures if f.was_played)
        places = run.format.places(run.event)
        champion, second, *others = sorted(places, key=places.get)
        assert (champion,) == finals[-1].pairing.sides[finals[-1].winner]
        assert (second,) == finals[-1].pairing.sides[1 - finals[-1].winner]
        assert {losses[entrant] for entrant in (second, *others)} == {2}
        assert len(places) == count


def test_feeds_precede_their_matches():
    for count in range(2, 70):
        rounds = {}
        for pairing in Run("double-elimination", count).pair():
            assert all(rounds[feed.key] < pairing.round for feed in pairing.feeds if feed)
            rounds[pairing.key] = pairing.round


def test_with_seven_the_loser_of_four_against_five_moves_on_unaided():
    run = Run("double-elimination", 7).finish(lambda sides: sides.index(min(sides)))
    assert [p.sides for p in run.pairings if (5,) in p.sides][:3] == [
        ((4,), (5,)),
        ((), (5,)),
        ((3,), (5,)),
    ]


@pytest.mark.parametrize("count", [8, 16, 32])
def test_nobody_meets_again_by_the_losers_second_round(count):
    for seed in range(30):
        run = Run("double-elimination", count, seed).finish()
        early = [p for p in run.matches if p.key.split(".")[0] in ("W1", "W2", "L1", "L2")]
        assert set(opponents(early).values()) == {1}


def test_a_final_forfeited_by_both_is_not_replayed():
    run = Run("double-elimination", 2)
    run.step()
    run.finish(lambda sides: None)
    assert [pairing.key for pairing in run.pairings] == ["W1.1", "F1"]
