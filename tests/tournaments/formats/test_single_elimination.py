import pytest

from tests.tournaments.formats.driver import Run


@pytest.mark.parametrize(
    ("count", "first_round"),
    [(6, {((4,), (5,)), ((3,), (6,))}), (10, {((8,), (9,)), ((7,), (10,))})],
)
def test_the_top_seeds_get_the_byes(count, first_round):
    run = Run("single-elimination", count)
    run.pair()
    assert {pairing.sides for pairing in run.matches if pairing.round == 1} == first_round


def test_when_the_seeds_hold_they_take_the_first_four_places():
    for count in range(4, 41):
        run = Run("single-elimination", count, third_place=True)
        run.finish(lambda sides: sides.index(min(sides)))
        places = run.format.places(run.event)
        assert len(run.matches) == count
        assert places[1] < places[2] < places[3] < places[4] < places.get(5, 0)


def test_after_a_double_forfeit_nobody_advances_and_the_bracket_ends():
    run = Run("single-elimination", 4).finish(lambda sides: None if (1,) in sides else 0)
    assert run.pairings[-1].sides == ((), (2,))
    assert run.fixtures[-1].winner == 1
