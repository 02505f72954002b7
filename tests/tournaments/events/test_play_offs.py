"""The groups' tables and the knockout agree, and no result is lost without a question."""

from random import Random

import pytest

from tests.tournaments.club import RECORDS, names
from tests.tournaments.pages import asked, press
from tests.tournaments.worker import work
from tournaments.models import Penalty, Player, Result

PAIRS = [[f"P{number}", f"Q{number}"] for number in range(1, 7)]
ROLL_BACK = "Roll back, and lose those results"
OUT_OF_LINE = "The knockout is not seated as"


@pytest.fixture
def browser(visit):
    return visit("organiser")


def play_groups(api, entrants, **plan):
    """The name that sorts first always wins. Of eight, group A is P1, P4, P5 and P8."""
    pk = api.start(entrants, **{"groups": 2} | plan)
    for match in api.matches(pk):
        win(api, match, min(match["sides"])[0])
    return pk


def scores(match, winner):
    return [100 if winner in side else 50 for side in match["sides"]]


def win(api, match, winner, **more):
    return api.put(match, scores=scores(match, winner), **more)


def between(api, pk, one, other):
    """Return their last match."""
    return [m for m in api.matches(pk) if {one, other} <= {s[0] for s in m["sides"] if s}][-1]


def knockout(api, pk):
    matches = (match for match in api.matches(pk) if match["stage"] == "knockout")
    return [([side[0] for side in m["sides"] if side], m["scores"]) for m in matches]


def penalise(browser, pk, name, points=3, **more):
    player = Player.objects.get(name=name).pk
    page = browser.get(f"/tournaments/{pk}/organise/")
    return press(page, "Penalise", player=player, points=points, reason="Signalling", **more)


def enter(browser, match, **typed):
    form = {"revision": match["revision"], "reason": "Misread"} | typed
    return browser.post(f"/matches/{match['id']}/result/", form, follow=True)


@pytest.mark.slow
@pytest.mark.parametrize("partner", ["P1", "Q1"])
def test_a_penalty_on_either_partner_moves_the_pair_in_table_and_bracket(api, browser, partner):
    pk = play_groups(api, PAIRS, game="partners", qualifiers=1)
    page = penalise(browser, pk, partner)
    assert not asked(page)
    (_stage, _title, group_a), _group_b = page.context["groups"]
    assert [(row.name, row.points) for row in group_a] == [
        ("P4 + Q4", 2),
        ("P1 + Q1", 1),
        ("P5 + Q5", 0),
    ]
    assert knockout(api, pk) == [(["P4", "P2"], None)]
    press(browser.get(f"/tournaments/{pk}/organise/"), "Lift")
    assert knockout(api, pk) == [(["P1", "P2"], None)]


def test_a_penalty_on_the_second_partner_counts_in_swiss_pairings(api):
    pk = api.start(PAIRS[:5], format="swiss", game="partners")
    api.play_out(pk)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Q1", "points": 3, "reason": "x"})
    api.next_round(pk)
    assert api.matches(pk, "bye")[-1]["sides"] == [["P1", "Q1"]]


@pytest.mark.slow
def test_a_penalty_asks_before_it_loses_a_result_and_keeps_the_others(api, browser):
    pk = play_groups(api, names(8))
    api.play_out(pk)
    before = knockout(api, pk)
    page = penalise(browser, pk, "P4")
    assert "round 4, P2 – P4 (100–50); round 5, P1 – P2 (100–50)." in asked(page)[0]
    press(page, "Go back")
    assert (knockout(api, pk), Penalty.objects.count()) == (before, 0)
    press(page, "In the groups, and lose those results")
    assert knockout(api, pk) == [(["P1", "P3"], [100, 50]), (["P2", "P5"], None), (["P1"], None)]
    assert api.status(pk) == "running"


def test_a_new_order_of_tiebreaks_reseats_the_knockout(api, browser):
    pk = api.start(names(6), groups=2, qualifiers=1)
    for match in api.matches(pk):
        sides = sorted(match["sides"])
        best = 900 if sides == [["P4"], ["P5"]] else 100
        api.put(match, scores=[best if side == sides[0] else 50 for side in match["sides"]])
    api.play_out(pk)
    page = press(browser.get(f"/tournaments/{pk}/settings/"), "Save", order_0="for", order_2="")
    press(page, ROLL_BACK)
    assert knockout(api, pk) == [(["P4", "P2"], None)]


@pytest.mark.slow
def test_a_group_correction_keeps_the_knockout_results_that_it_does_not_touch(api, browser):
    pk = play_groups(api, names(8))
    kept = win(api, between(api, pk, "P1", "P3"), "P1")
    match = between(api, pk, "P4", "P5")
    first, second = scores(match, "P5")
    assert not asked(enter(browser, match, score_0=first, score_1=second))
    assert api.again(kept) == kept
    assert knockout(api, pk)[1] == (["P2", "P5"], None)


@pytest.mark.slow
def test_a_change_of_seeds_alone_loses_nothing(api, browser):
    pk = play_groups(api, names(8))
    api.play_out(pk)
    before = api.matches(pk)
    page = penalise(browser, pk, "P1", points=1)
    assert asked(page) == ["P1 has qualified. Which stage does this penalty count in?"]
    page = press(page, "In the groups")
    assert OUT_OF_LINE not in page.text
    assert api.matches(pk) == before


@pytest.mark.slow
def test_a_knockout_without_results_is_seeded_again(api, browser):
    pk = play_groups(api, names(9), groups=3, qualifiers=1)
    assert [m["sides"] for m in api.matches(pk, "bye")] == [[["P1"]]]
    penalise(browser, pk, "P3", points=-1)
    assert [m["sides"] for m in api.matches(pk, "bye")] == [[["P3"]]]


@pytest.mark.slow
def test_the_api_loses_results_to_a_penalty_only_when_told_to(api):
    pk = play_groups(api, names(8))
    api.play_out(pk)
    path, penalty = f"/tournaments/{pk}/penalties", {"name": "P4", "points": 3, "reason": "x"}
    api.send("POST", path, penalty | {"stage": "qualifying"}, 409)
    given = api.confirming.send("POST", path, penalty)
    assert knockout(api, pk)[1] == (["P2", "P5"], None)
    api.play_out(pk)
    api.send("DELETE", f"{path}/{given['id']}", status=409)
    api.client.delete(f"/api/v1{path}/{given['id']}?roll_back=true")
    assert knockout(api, pk)[1] == (["P2", "P4"], None)
    api.play_out(pk)
    api.send("POST", path, penalty | {"roll_back": True})
    assert knockout(api, pk)[1] == (["P2", "P5"], None)


@pytest.mark.parametrize(
    "plan", [{"groups": 2, "qualifiers": 1}, {"format": "swiss", "rounds": 1, "qualifiers": 2}]
)
@pytest.mark.parametrize("is_played", [True, False])
def test_a_penalty_in_the_final_leaves_who_qualified_alone(api, browser, plan, is_played):
    pk = api.start(names(4), **plan)
    for match in api.matches(pk):
        win(api, match, min(match["sides"])[0])
    if "rounds" in plan:
        api.next_round(pk)
    if is_played:
        api.play_out(pk)
    before, points = api.matches(pk), {row["name"]: row["points"] for row in api.table(pk)}
    if is_played:
        page = press(penalise(browser, pk, "P1", points=9), "In the knockout")
    else:
        page = penalise(browser, pk, "P1", points=9, in_knockout="on")
    assert "P1: -9 in the knockout" in page.text
    assert OUT_OF_LINE not in page.text
    assert api.matches(pk) == before
    assert {row["name"]: row["points"] for row in api.table(pk)}["P1"] == points["P1"] - 9
    if "groups" in plan:
        assert api.table(pk, "stage=group-A")[0]["points"] == 2
    outsider = {"name": "P4", "points": 1, "reason": "x", "stage": "knockout"}
    assert (
        "not qualified" in api.send("POST", f"/tournaments/{pk}/penalties", outsider, 409)["detail"]
    )


def test_a_stored_knockout_that_is_out_of_line_says_so_at_any_size(api, browser, monkeypatch):
    monkeypatch.setattr("tournaments.standings.tables.SMALL", 1)
    pk = play_groups(api, names(6), qualifiers=1)
    api.play_out(pk)
    Penalty.objects.create(tournament_id=pk, player=Player.objects.get(name="P1"), points=3)
    api.send("PUT", f"/tournaments/{pk}/knockout", status=409)
    page = browser.get(f"/tournaments/{pk}/")
    assert OUT_OF_LINE in page.text
    page = press(press(page, "Reseat the knockout"), ROLL_BACK)
    assert knockout(api, pk) == [(["P4", "P2"], None)]
    assert OUT_OF_LINE not in page.text


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_whatever_changes_the_first_of_each_group_are_in_the_knockout(api, seed):
    random = Random(seed)
    pk = play_groups(api, names(9), groups=3)
    for _ in range(8):
        for match in api.matches(pk, "ready")[: random.randrange(3)]:
            api.put(match, scores=random.sample(range(100), 2))
        before = api.matches(pk)
        played = [m for m in before if m["round"] == 4 and m["status"] == "finished"]
        if random.random() < 0.5:
            penalty = {"name": random.choice(names(9)), "points": 2, "reason": "x"}
            api.send("POST", f"/tournaments/{pk}/penalties", penalty | {"roll_back": True})
        else:
            match = random.choice([m for m in before if m["round"] < 4])
            correction = {"revision": match["revision"], "reason": "x", "roll_back": True}
            api.put(match, scores=random.sample(range(100), 2), **correction)
        tables = [api.table(pk, f"stage=group-{letter}")[:2] for letter in "ABC"]
        seated = [name for sides, _scores in knockout(api, pk)[:4] for name in sides]
        assert sorted(seated) == sorted(row["name"] for table in tables for row in table)
        after = {match["id"]: match for match in api.matches(pk)}
        for match in played:
            now = after[match["id"]]
            assert now["scores"] == (match["scores"] if now["sides"] == match["sides"] else None)


@pytest.mark.slow
@pytest.mark.parametrize("typed", [{"void": "on"}, {"forfeit": [0, 1]}])
def test_putting_both_semi_finalists_out_asks_and_says_who_would_win(api, browser, typed):
    pk = api.start(names(4), format="single-elimination")
    first, second, _final = api.matches(pk)
    win(api, second, "P2")
    page = enter(browser, first, **typed)
    assert "P1 – P4: neither side wins" in asked(page)[0]
    assert "with P2 as its champion" in asked(page)[0]
    assert (api.again(first), api.status(pk)) == (first, "running")
    assert press(page, "Put both sides out", **typed).context["champions"] == ["P2"]


def test_a_void_final_has_no_champion(api, browser):
    (final,) = api.matches(api.start(format="single-elimination"))
    page = enter(browser, final, void="on")
    assert "without a champion" in asked(page)[0]
    assert press(page, "Put both sides out").context["champions"] == []


@pytest.mark.slow
def test_a_record_that_corrects_a_match_asks_before_the_referee_has_it(api, browser):
    pk = api.start(["Cleo", "Ana", "Ben"], format="single-elimination", rules={"target": 40})
    semi_final = api.put(between(api, pk, "Ana", "Ben"), scores=[1, 0])
    record = (RECORDS / "block-match.dom").read_text()
    api.put(semi_final, record=record, revision=1, reason="x")
    work()
    winner, loser = sorted(range(2), key=lambda side: side != api.again(semi_final)["winner"])
    wrong = win(api, semi_final, semi_final["sides"][loser][0], revision=2, reason="x")
    api.play_out(pk)
    page = enter(browser, wrong, record=record)
    assert not Result.objects.filter(state="pending").exists()
    press(page, ROLL_BACK)
    work()
    assert knockout(api, pk)[-1] == (["Cleo", semi_final["sides"][winner][0]], None)
