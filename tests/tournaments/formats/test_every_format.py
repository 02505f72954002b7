from collections import Counter

import pytest

from tests.tournaments.formats.driver import Run

KINDS = {
    "round robin": ("round-robin", 2, {}),
    "groups": ("round-robin", 6, {"groups": 3}),
    "knockout": ("single-elimination", 2, {"third_place": True}),
    "double elimination": ("double-elimination", 2, {}),
    "swiss": ("swiss", 2, {"rounds": 5}),
    "partners by standing": ("rotating", 4, {"teams": True, "pairing": "standing", "rounds": 5}),
    "partners by schedule": ("rotating", 4, {"teams": True, "pairing": "schedule", "rounds": 3}),
    "tables of five": ("rotating", 2, {"table_size": 5, "rounds": 3}),
    "tables of two": ("rotating", 2, {"table_size": 2, "pairing": "schedule"}),
}


@pytest.mark.slow
@pytest.mark.parametrize(("name", "fewest", "options"), KINDS.values(), ids=KINDS)
def test_it_ends_whatever_happens(name, fewest, options):
    for count in range(fewest, 41):
        run = Run(name, count, **options)
        run.forfeits = 0.1
        planned = run.format.rounds(run.event) if run.format.by_round else None
        for _ in range(200):
            known, playing = len(run.fixtures), set(run.event.playing)
            if not run.step():
                break
            drawn = run.pairings[known:]
            seated = Counter(e for p in drawn for side in p.sides for e in side)
            if run.format.by_round and drawn:
                assert seated == dict.fromkeys(playing, len({p.round for p in drawn}))
            elif not any(pairing.stage == "final" for pairing in drawn):
                assert seated.keys() <= playing
            if playing and run.dice.random() < 0.25:
                run.withdraw(run.dice.choice(sorted(playing)))
            if run.dice.random() < 0.15 and run.event.last_round < 12:
                run.enter_late()
        else:
            pytest.fail(f"{count} entrants never finish")
        seats = Counter((p.round, e) for p in run.pairings for side in p.sides for e in side)
        assert set(seats.values()) == {1}
        keys = [pairing.key for pairing in run.pairings if pairing.key]
        assert len(keys) == len(set(keys))
        if planned:
            assert run.event.last_round == run.format.rounds(run.event)
            assert run.event.last_round == planned or len(run.event.playing) < fewest


@pytest.mark.parametrize(("name", "fewest", "options"), KINDS.values(), ids=KINDS)
def test_the_same_seed_gives_the_same_pairings(name, fewest, options):
    one, other = (Run(name, 14, **options).finish() for _ in range(2))
    assert one.fixtures == other.fixtures


@pytest.mark.parametrize(("name", "fewest", "options"), KINDS.values(), ids=KINDS)
def test_it_ends_when_everyone_withdraws(name, fewest, options):
    run = Run(name, 8, **options)
    run.step()
    for entrant in range(1, 9):
        run.withdraw(entrant)
    run.finish()
    assert not any(fixture.was_played for fixture in run.fixtures if fixture.pairing.round > 1)


@pytest.mark.parametrize(
    ("name", "count", "options", "message"),
    [
        ("swiss", 1, {}, "at least two entrants"),
        ("round-robin", 5, {"groups": 3}, "3 groups need at least 6 entrants"),
        ("round-robin", 7, {"groups": 2, "qualifiers": 4}, "From 1 to 3 can qualify"),
        ("rotating", 3, {"teams": True}, "at least four players"),
        ("rotating", 12, {"teams": True, "table_size": 6}, "tables of four"),
    ],
)
def test_options_that_cannot_work_are_refused(name, count, options, message):
    with pytest.raises(ValueError, match=message):
        Run(name, count, **options)
