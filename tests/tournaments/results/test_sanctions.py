from random import Random

import pytest

from analytics.results import Outcome
from tests.tournaments.club import Api, refit
from tests.tournaments.results.referee import (
    FEDERATION,
    PAIRS,
    cards,
    give,
    lift,
    lines,
    rotating,
    table_of,
    win,
    withdrawn,
)
from tests.tournaments.worker import work
from tournaments.leagues import manage
from tournaments.models import League, Match, Player, Rating, Sanction, StoredTable, Tournament
from tournaments.rankings import appearances
from tournaments.standings import sanctions, tables
from tournaments.standings.counting import Scope

KNOCKOUT = {"format": "single-elimination", **FEDERATION}


def ladder(api):
    return api.create([], format="ladder", **FEDERATION)["id"]


def log(api, pk, sides=PAIRS[:2]):
    return api.send("POST", f"/tournaments/{pk}/matches", {"sides": sides, "scores": [234, 170]})


def test_eighty_points_cost_one_player_the_match(api):
    match = log(api, pk := ladder(api))
    assert give(api, match, "Bo", points=80)["card"] == "yellow"
    lost = (0, 1, 170, -30)
    assert lines(api, pk) == {
        "Ada": (1, 0, 234, 30),
        "Bo": (0, 1, 154, -16),
        "Cy": lost,
        "Di": lost,
    }
    assert api.again(match)["scores"] == [234, 170]
    ada, bo = (Player.objects.get(name=name) for name in ("Ada", "Bo"))
    counted = sanctions.counted(Match.objects.detailed().get())
    assert (counted[ada.pk], counted[bo.pk]) == (("won", 234, 170), ("lost", 154, 170))
    assert sanctions.cards(Tournament.objects.get()) == {bo.pk: "yellow"}
    seen = [appearances.read(each, appearances.listed(each))[0].outcome for each in (ada, bo)]
    assert seen == [Outcome.WON, Outcome.LOST]


def test_an_absence_needs_no_score_and_lifting_it_reopens_the_match(api):
    match = table_of(api, pk := rotating(api), "P1")
    absence = give(api, match, "P1", absent=True)
    assert api.again(match)["status"] == "finished"
    assert lines(api, pk) == {"P1": (0, 1, 0, -200)} | dict.fromkeys(
        ["P2", "P3", "P4"], (1, 0, 200, 100)
    )
    assert "already" in give(api, match, "P1", 409, absent=True)["detail"]
    lift(api, absence)
    assert api.again(match)["status"] == "ready"
    assert set(lines(api, pk).values()) == {(0, 0, 0, 0)}


def test_a_score_may_follow_a_red_card_and_counts_once_that_is_lifted(api):
    match = table_of(api, pk := rotating(api), "P1")
    red = give(api, match, "P1", card="red")
    before = lines(api, pk)
    win(api, match, "P1")
    assert lines(api, pk) == before
    lift(api, red)
    assert lines(api, pk)["P1"] == (1, 0, 234, 30)


def test_three_eighties_withdraw_a_player_and_lifting_the_first_undoes_that(api):
    pk, given = rotating(api, rounds=4), []
    for number in range(3):
        if number:
            api.next_round(pk)
        match = table_of(api, pk, "P1")
        given.append(give(api, match, "P1", points=80))
        if not number:
            win(api, match, "P1")
    assert [each["card"] for each in given] == ["yellow", "red", "black"]
    assert withdrawn(api, pk) == ["P1"]
    lift(api, given[0])
    assert (cards(api, pk), withdrawn(api, pk)) == (["yellow", "red"], [])
    assert [each["status"] for each in api.matches(pk)[:3]] == ["finished", "ready", "finished"]
    assert api.status(pk) == "running"


def test_a_void_match_takes_its_card_away_until_it_stands_again(api):
    first, second = log(api, pk := ladder(api)), log(api, pk)
    give(api, second, "Bo", card="yellow")
    give(api, first, "Bo", card="yellow")
    assert cards(api, pk) == ["yellow", "red"]
    api.put(first, void=True, revision=api.again(first)["revision"], reason="Wrong table")
    assert cards(api, pk) == [None, "yellow"]
    assert lines(api, pk)["Bo"] == (1, 0, 234, 30)
    api.put(first, scores=[200, 0], revision=api.again(first)["revision"], reason="It was right")
    assert cards(api, pk) == ["yellow", "red"]


def test_undoing_a_round_asks_and_brings_back_a_player_with_a_black_card(api):
    give(api, table_of(api, pk := rotating(api, 8), "P1"), "P1", card="black")
    path = f"/tournaments/{pk}/rounds/last"
    assert "Sanctions that rolling back would lose: 1" in str(api.send("DELETE", path, status=409))
    api.confirming.send("DELETE", path)
    assert (cards(api, pk), withdrawn(api, pk)) == ([], [])


def test_a_black_card_is_taken_after_the_last_round(api):
    match = table_of(api, pk := rotating(api, rounds=1), "P1")
    win(api, match, "P1")
    give(api, match, "P1", card="black")
    assert (api.status(pk), withdrawn(api, pk)) == ("finished", ["P1"])


def test_a_swap_drops_the_sanctions_of_whoever_moves(api):
    here, there = api.matches(pk := rotating(api, 8))
    moves, stays = here["sides"][0]
    give(api, here, moves, points=80)
    give(api, here, stays, points=40)
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": [moves, there["sides"][0][0]]})
    assert [each.player.name for each in Sanction.objects.all()] == [stays]


def test_the_next_round_is_paired_by_the_sanctioned_table(api):
    first, second = api.matches(pk := api.start(PAIRS, format="swiss", rounds=2, **FEDERATION))
    api.put(first, scores=[234, 170])
    api.put(second, scores=[200, 10])
    give(api, first, first["sides"][0][1], card="red")
    api.next_round(pk)
    winners = sorted([first["sides"][1], second["sides"][0]])
    assert winners in [sorted(each["sides"]) for each in api.matches(pk, "ready")]


def test_a_sanction_decides_who_goes_on_in_a_bracket(api):
    first, second, final = api.matches(pk := api.start(PAIRS, **KNOCKOUT))
    winners, losers = first["sides"]
    api.put(first, scores=[234, 170])
    api.put(second, scores=[200, 0])
    eighty = give(api, first, winners[1], points=80)
    assert api.again(final)["sides"][0] == losers
    assert api.put(first, scores=[234, 170])["winner"] == 1  # A repeat is no correction.
    api.put(final, scores=[200, 0])
    api.put(first, scores=[235, 170], revision=api.again(first)["revision"], reason="Miscounted")
    assert api.table(pk, "by=side")[0]["name"] == " + ".join(losers)
    assert "went on by a sanction" in Match.objects.detailed().get(pk=first["id"]).result.summary
    lift(api, eighty, status=409)
    lift(api, eighty, "roll_back=true")
    assert (api.again(final)["sides"][0], api.again(final)["status"]) == (winners, "ready")


def test_both_sides_of_a_bracket_go_out_only_when_that_is_meant(api):
    played, unplayed, _final = api.matches(api.start(PAIRS, **KNOCKOUT))
    api.put(played, scores=[200, 0])
    give(api, played, played["sides"][1][0], card="red")
    assert "void" in give(api, played, played["sides"][0][0], 409, card="red")["detail"]
    give(api, unplayed, unplayed["sides"][0][0], absent=True)
    asked = give(api, unplayed, unplayed["sides"][1][0], 409, absent=True)
    assert "both are out" in asked["questions"][0]["text"]
    give(api.confirming, unplayed, unplayed["sides"][1][0], absent=True)
    assert api.again(unplayed)["winner"] is None


def test_merged_players_share_their_cards(api):
    give(api, log(api, pk := ladder(api)), "Bo", points=80)
    give(api, log(api, pk, [["Ada", "Robert"], PAIRS[1]]), "Robert", points=80)
    api.send("POST", "/leagues/club/merges", {"keep": "Robert", "drop": "Bo"})
    assert cards(api, pk) == ["yellow", "red"]
    assert lines(api, pk)["Robert"] == (0, 2, 154, -216)


def test_a_removed_league_takes_its_sanctions_with_it(api, league):
    give(api, log(api, ladder(api)), "Bo", points=80)
    manage.delete_league(league)
    refit()
    work()
    assert not Sanction.objects.exists()


@pytest.mark.parametrize("corrects_first", [False, True])
def test_a_stored_table_follows_a_sanction(api, monkeypatch, corrects_first):
    monkeypatch.setattr(tables, "SMALL", 1)
    match, _other = log(api, pk := ladder(api)), log(api, pk)
    refit()
    assert StoredTable.objects.exists()
    if corrects_first:
        api.put(match, scores=[240, 170], revision=match["revision"], reason="Miscounted")
    give(api, match, "Bo", points=80)
    assert lines(api, pk)["Bo"][:3] == (1, 1, 394 if corrects_first else 388)
    refit()
    shown = tables.for_page(Scope(League.objects.get(slug="club")), "player")
    assert not shown.is_behind
    assert [row.won for row in shown.rows if row.name == "Bo"] == [1]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_lifting_sanctions_in_any_order_restores_the_table(api, seed):
    random, pk = Random(seed), rotating(api)
    for number in range(3):
        if number:
            api.next_round(pk)
        api.put(api.matches(pk, "ready")[0], scores=[200, random.randrange(200)])
    before, matches = api.table(pk), api.matches(pk)
    kinds = [{"points": 40}, {"points": 80}, {"card": "yellow"}, {"card": "red"}, {"card": "black"}]
    given = [
        give(api, random.choice(matches), random.choice(["P1", "P2"]), **random.choice(kinds))
        for _sanction in range(6)
    ]
    given.append(give(api, random.choice(matches), "P3", absent=True))
    assert api.table(pk) != before
    for sanction in random.sample(given, len(given)):
        lift(api, sanction)
    assert (api.table(pk), withdrawn(api, pk), api.status(pk)) == (before, [], "finished")


@pytest.mark.parametrize(
    ("plan", "cause"),
    [
        ({"best_of": 3}, "best of several"),
        ({"game": "other", "rules": {"wins": "lowest", "target": 100}}, "lowest score"),
        ({"game": "other"}, "target"),
        ({"card": [1, 1]}, "fixture of teams"),
    ],
)
def test_other_kinds_of_match_take_no_sanction(api, plan, cause):
    (match,) = api.matches(api.start(**plan))
    assert cause in give(api, match, "Ana", 409, points=40)["detail"]


def test_a_bye_and_a_waiting_match_take_no_sanction(api):
    matches = {each["status"]: each for each in api.matches(api.start(PAIRS[:3], **KNOCKOUT))}
    assert "two sides" in give(api, matches["bye"], "Ada", 409, points=40)["detail"]
    assert "waiting" in give(api, matches["waiting"], "Ada", 409, points=40)["detail"]


def test_bad_input_is_refused_and_reasons_are_for_members(api):
    match = log(api, pk := ladder(api))
    for bad in ({}, {"points": -1}, {"points": 40, "card": "red"}, {"card": "green"}):
        give(api, match, "Bo", 422, **bad)
    give(api, match, "Bo", 422, points=40, reason=" ")
    give(api, match, "Ed", 422, points=40)
    give(api, match, "Bo", points=40)
    League.objects.update(is_public=True)
    reasons = [e.get(f"/tournaments/{pk}/sanctions")["items"][0]["reason"] for e in (api, Api())]
    assert reasons == ["Signalling", ""]
    assert (
        b"Signalling"
        not in Api().client.get(f"/api/v1/tournaments/{pk}/exports/results.csv").getvalue()
    )


def test_lifting_a_black_card_gives_a_team_no_fifth_starter(api):
    teams = [{"name": team, "players": [f"{team}{n}" for n in range(1, 6)]} for team in "ABCD"]
    pk = api.start(teams, format="rotating", rounds=2, **FEDERATION)
    black = give(api, table_of(api, pk, "A1"), "A1", card="black")
    api.send("POST", f"/tournaments/{pk}/substitutions", {"out": "A1", "in": "A5"})
    lift(api, black)
    assert withdrawn(api, pk) == ["A1"]


def test_a_red_card_takes_a_played_match_out_of_the_ratings(api):
    match, _other = log(api, pk := ladder(api)), log(api, pk)
    refit()
    assert {each.played for each in Rating.objects.filter(ranking__period="")} == {2}
    give(api, match, "Bo", card="red")
    refit()
    assert {each.played for each in Rating.objects.filter(ranking__period="")} == {1}
