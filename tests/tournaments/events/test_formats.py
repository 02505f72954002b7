from collections import Counter
from itertools import combinations
from random import Random

import pytest

from tests.tournaments.club import names
from tests.tournaments.worker import work
from tournaments.models import Entrant

PLANS = {
    "round-robin": {"format": "round-robin"},
    "groups": {"format": "round-robin", "groups": 2, "qualifiers": 2},
    "single": {"format": "single-elimination", "third_place": True},
    "double": {"format": "double-elimination"},
    "swiss": {"format": "swiss", "rounds": 3},
    "standing": {"format": "rotating", "game": "partners", "rounds": 3, "pairing": "standing"},
    "schedule": {"format": "rotating", "game": "partners", "rounds": 4, "pairing": "schedule"},
    "trains": {"format": "rotating", "game": "trains", "rounds": 2, "table_size": 5},
}
ROTATING = {"format": "rotating", "game": "partners"}


def night(api, pk):
    api.play_out(pk)
    while api.status(pk) != "finished":
        api.next_round(pk)
        api.play_out(pk)


@pytest.mark.parametrize("count", [4, 7, pytest.param(10, marks=pytest.mark.slow)])
@pytest.mark.parametrize("plan", PLANS)
def test_every_format_ends_whoever_forfeits_or_leaves(api, plan, count):
    random, api = Random(f"{plan}{count}"), api.confirming
    pk, played = api.start(names(count), seed=count, **PLANS[plan]), {}
    while api.status(pk) != "finished":
        ready, luck = api.matches(pk, "ready"), random.random()
        if luck < 0.12:
            api.withdraw(pk, random.choice(names(count)))
        elif not ready:
            api.next_round(pk)
        else:
            match = random.choice(ready)
            sides = range(len(match["sides"]))
            result = {"scores": random.sample(range(200), len(sides))}
            if luck > 0.8:
                result = random.choice([{"forfeit": [*sides]}, {"forfeit": [*sides][1:]}])
            played[match["id"]] = api.put(match, **({"void": True} if luck > 0.96 else result))
    matches = {match["id"]: match for match in api.matches(pk)}
    assert {pk: matches[pk] for pk in played} == played
    assert {match["status"] for match in matches.values()} <= {"finished", "bye", "void"}
    assert len(api.table(pk)) == count
    api.next_round(pk, 409)


@pytest.mark.slow
@pytest.mark.parametrize(
    "plan",
    [
        {"format": "double-elimination"},
        {"format": "swiss"},
        {"format": "ladder"},
        {"format": "rotating", "game": "trains", "table_size": 3},
    ],
)
def test_bots_run_to_the_end_unaided(api, plan, short_ladder):
    pk = api.start(bots=["random", "heavy", "tidy"], **plan)
    work()
    assert api.status(pk) == "finished"
    assert all(row["played"] for row in api.table(pk))


@pytest.mark.slow
def test_five_swiss_rounds_give_five_players_a_credited_bye_each(api):
    pk = api.start(names(5), format="swiss", rounds=5)
    night(api, pk)
    assert sorted(m["sides"] for m in api.matches(pk, "bye")) == [[[name]] for name in names(5)]
    last = api.table(pk)[-1]
    assert (last["name"], last["played"], last["points"], last["for"]) == ("P5", 5, 2, 250)


def test_a_rematch_that_nothing_avoids_is_told(api, visit):
    pk = api.start(format="swiss", rounds=2)
    night(api, pk)
    assert [match["flaw"] for match in api.matches(pk)] == [None, "rematch"]
    assert (
        "No way of pairing this round could avoid a rematch"
        in visit("owner").get(f"/tournaments/{pk}/").text
    )


@pytest.mark.slow
def test_a_schedule_is_fixed_ahead_and_called_round_by_round(api):
    pk = api.start(names(8), rounds=7, **ROTATING)
    ahead = api.matches(pk)
    assert Counter(match["status"] for match in ahead) == {"ready": 2, "waiting": 12}
    api.put(ahead[-1], 409, scores=[200, 0])
    night(api, pk)
    assert [match["sides"] for match in api.matches(pk)] == [match["sides"] for match in ahead]
    partners = sorted(tuple(sorted(side)) for match in ahead for side in match["sides"])
    assert partners == list(combinations(names(8), 2))


@pytest.mark.slow
def test_the_final_is_replayed_only_while_its_result_calls_for_it(api):
    pk = api.start(format="double-elimination")
    api.put(api.matches(pk, "ready")[0], scores=[100, 0])
    (final,) = api.matches(pk, "ready")
    api.put(final, scores=[0, 100])
    api.put(api.matches(pk, "ready")[0], scores=[0, 100])
    assert api.table(pk)[0]["name"] == "Ben"
    correction = {"scores": [100, 0], "revision": 1, "reason": "Swapped"}
    api.put(final, 409, **correction)
    api.put(final, roll_back=True, **correction)
    assert (len(api.matches(pk)), api.status(pk)) == (2, "finished")
    assert api.table(pk)[0]["name"] == "Ana"


@pytest.mark.slow
def test_play_offs_leave_the_group_table_and_follow_its_corrections(api):
    pk = api.start(names(6), groups=2, qualifiers=1)
    for match in api.matches(pk):
        api.put(match, scores=[100, 50] if match["sides"] == sorted(match["sides"]) else [50, 100])
    group = api.table(pk, "stage=group-A")
    api.play_out(pk)
    assert api.table(pk, "stage=group-A") == group

    def correct(one, other, status=None, **more):
        (match,) = (m for m in api.matches(pk) if sorted(m["sides"]) == [[one], [other]])
        scores = [0 if side == [one] else 100 for side in match["sides"]]
        api.put(match, status, scores=scores, revision=1, reason="Swapped", **more)

    Entrant.objects.filter(player__name="P1").update(has_withdrawn=True)  # After qualifying.
    correct("P4", "P5")
    assert api.status(pk) == "finished"
    correct("P1", "P5", 409)
    correct("P1", "P5", roll_back=True)
    assert sorted(api.matches(pk, "ready")[0]["sides"]) == [["P2"], ["P5"]]


def test_an_abandoned_match_is_void_and_not_a_draw(api):
    pk = api.start()
    assert api.put(api.matches(pk)[0], void=True)["status"] == "void"
    assert [(row["played"], row["points"]) for row in api.table(pk)] == [(0, 0), (0, 0)]


def test_head_to_head_splits_a_three_way_tie_and_the_page_says_so(api, visit):
    pk = api.create([], format="ladder", order=["points", "head-to-head"])["id"]
    for sides, scores in (("AB", [100, 50]), ("BC", [100, 90]), ("CA", [100, 80])):
        api.send("POST", f"/tournaments/{pk}/matches", {"sides": list(sides), "scores": scores})
    assert [row["name"] for row in api.table(pk)] == ["A", "C", "B"]
    assert "Tie split by: Head to head" in visit("nobody").get(f"/tournaments/{pk}/").text


def test_a_table_too_large_for_the_game_is_refused(api):
    assert "2 to 4" in api.create(names(9), 422, format="rotating", table_size=5)["detail"]
    assert "four players" in api.create(names(3), 422, **ROTATING)["detail"]
