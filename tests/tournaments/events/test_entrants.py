import pytest

from tests.tournaments.club import RECORDS, Api, names
from tests.tournaments.worker import work
from tournaments.models import Entrant, Player

SCHEDULE = {"format": "rotating", "game": "partners", "pairing": "schedule", "rounds": 4}


def seated(api, pk, status):
    return sorted(name for m in api.matches(pk, status) for side in m["sides"] for name in side)


def test_a_withdrawal_forfeits_what_is_due_and_keeps_what_was_played(api):
    pk = api.start(names(3))
    played = api.put(next(m for m in api.matches(pk) if ["P1"] in m["sides"]), scores=[100, 99])
    api.withdraw(pk, "p1")
    assert api.again(played) == played
    (forfeited,) = (match for match in api.matches(pk) if match["forfeit"])
    assert forfeited["sides"][forfeited["forfeit"][0]] == ["P1"]
    assert "not among" in api.withdraw(pk, "Nobody", 422)["detail"]


def test_a_schedule_is_planned_again_round_a_leaver_and_a_latecomer(api):
    pk = api.start(names(9), **SCHEDULE)
    api.play_out(pk)
    api.withdraw(pk, "P2")
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    assert set(seated(api, pk, "waiting")) == {"Late", *names(9)} - {"P2"}
    assert max(match["round"] for match in api.matches(pk)) == 4


def test_a_latecomer_meets_everyone_in_a_round_robin_but_cannot_join_a_bracket(api):
    for form, status, matches in (("round-robin", 201, 10), ("single-elimination", 409, 3)):
        pk = api.start(names(4), format=form)
        api.put(api.matches(pk)[0], scores=[100, 0])
        api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]}, status)
        assert len(api.matches(pk)) == matches


def test_a_resting_player_can_take_a_seat_until_the_table_has_a_result(api):
    pk = api.start(names(5), **SCHEDULE)
    (match,), (resting,) = api.matches(pk, "ready"), seated(api, pk, "bye")
    swap = {"players": [resting, match["sides"][0][0]]}
    api.send("POST", f"/tournaments/{pk}/swaps", swap)
    assert seated(api, pk, "bye") == [match["sides"][0][0]]
    api.put(match, 409, scores=[200, 0], revision=match["revision"])
    api.put(match, scores=[200, 0])
    api.send("POST", f"/tournaments/{pk}/swaps", swap, 409)


def test_a_swap_in_a_bracket_moves_the_bye(api):
    pk = api.start(names(3), format="single-elimination")
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": ["P1", "P3"]})
    assert seated(api, pk, "ready") == ["P1", "P2"]
    assert seated(api, pk, "waiting") == ["P3"]


def test_a_round_is_undone_with_consent_and_pairs_the_same_again(api):
    pk = api.start(names(8), format="swiss")
    api.play_out(pk)
    api.next_round(pk)
    second = api.matches(pk, "ready")
    api.put(second[0], scores=[100, 0])
    api.send("DELETE", f"/tournaments/{pk}/rounds/last", status=409)
    api.send("DELETE", f"/tournaments/{pk}/rounds/last?roll_back=true")
    assert len(api.matches(pk)) == 4
    api.next_round(pk)
    assert [m["sides"] for m in api.matches(pk, "ready")] == [m["sides"] for m in second]


def test_fewer_rounds_end_the_night_and_more_reopen_it(api):
    pk = api.start(names(8), format="swiss")
    api.play_out(pk)
    assert api.send("PATCH", f"/tournaments/{pk}", {"rounds": 1})["status"] == "finished"
    assert api.send("PATCH", f"/tournaments/{pk}", {"rounds": 2})["status"] == "running"


def test_a_penalty_falls_on_one_player_of_a_pair(api):
    pk = api.start([["Ana", "Ben"], ["Cleo", "Dev"]], game="partners")
    api.play_out(pk)
    penalty = {"name": "ben", "points": 0.5, "reason": "Signalling"}
    given = api.send("POST", f"/tournaments/{pk}/penalties", penalty)
    for table in (api.table(pk), api.get("/leagues/club/standings")["items"]):
        assert [(row["name"], row["points"]) for row in table[:2]] == [("Ana", 2), ("Ben", 1.5)]
    api.client.delete(f"/api/v1/tournaments/{pk}/penalties/{given['id']}")
    assert api.table(pk)[1]["points"] == 2


def test_a_season_adds_up_its_own_tournaments_by_the_leagues_points(api):
    api.send("PATCH", "/leagues/club", {"points": [3, 1, 0]})
    for season in ("Spring", "SPRING", "Autumn"):
        api.play_out(api.start(season=season))
    seasons = {s["name"]: s["id"] for s in api.get("/leagues/club/seasons")["items"]}
    table = api.get(f"/leagues/club/standings?season={seasons['Spring']}")["items"]
    assert (len(seasons), table[0]["points"]) == (2, 6)


def test_merged_spellings_are_one_player_from_then_on(api):
    api.play_out(api.start(["José", "Zoe"]))
    api.play_out(api.start(["Jose", "Zoe"]))
    api.send("POST", "/leagues/club/merges", {"keep": "José", "drop": "Zoe"}, 409)
    api.send("POST", "/leagues/club/merges", {"keep": "José", "drop": "Jose"})
    api.play_out(api.start(["JOSE", "Zoe"]))
    top = api.get("/leagues/club/standings")["items"][0]
    assert (top["name"], top["won"], Player.objects.count()) == ("José", 3, 2)


def test_an_invitation_gives_its_role_and_player_once(api, person, visit):
    api.create()
    invite = ("POST", "/leagues/club/invitations")
    Api(person("organiser")).send(*invite, {"role": "owner"}, 403)
    url = api.send(*invite, {"role": "scorer", "player": "Ana"})["url"]
    assert visit("nobody").post(url).url.startswith("/sign-in/")
    visit("outsider").post(url)
    assert visit("player").post(url).status_code == 404
    members = api.get("/leagues/club/members")["items"]
    assert {"username": "the-outsider", "role": "scorer"} in members
    assert Player.objects.get(name="Ana").user == person("outsider")


def test_a_swap_after_a_late_entrant_keeps_everyone_playing_everyone_once(api):
    pk = api.start(names(3))
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": ["P1", "Late"]})
    api.play_out(pk)
    assert [row["played"] for row in api.table(pk)] == [3] * 4


def test_a_withdrawal_from_a_round_robin_can_be_taken_back(api):
    pk = api.start(names(4))
    for name in ("P3", "P4"):
        api.withdraw(pk, name)
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["P4"]})
    assert seated(api, pk, "ready") == ["P1", "P1", "P2", "P2", "P4", "P4"]


def test_a_replacement_saves_a_night_that_a_withdrawal_ended(api):
    pk = api.start(names(4), **SCHEDULE)
    assert api.confirming.withdraw(pk, "P4")["status"] == "finished"
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    api.next_round(pk)
    assert seated(api, pk, "ready") == ["Late", "P1", "P2", "P3"]


def test_a_latecomer_counts_as_checked_in(api):
    pk = api.start(names(4), format="swiss")
    Entrant.objects.update(is_present=True)
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late", "Later"]})
    api.send("DELETE", f"/tournaments/{pk}/rounds/last")
    api.next_round(pk)
    assert len(api.matches(pk, "ready")) == 3


@pytest.mark.parametrize(("record", "forfeit"), [("block-match", None), ("refused-revoke", [0])])
def test_a_withdrawal_waits_for_a_record_that_is_with_the_referee(api, record, forfeit):
    pk = api.start(rules={"target": 40})
    api.put(api.matches(pk)[0], record=(RECORDS / f"{record}.dom").read_text())
    api.withdraw(pk, "Ana")
    work()
    assert api.matches(pk, "finished")[0]["forfeit"] == forfeit
