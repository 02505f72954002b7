"""A substitute in a fixed pair."""

import pytest

from tests.tournaments.pages import press
from tournaments.models import Match, Player, Result, Substitution
from tournaments.rooms import matches as rooms

PAIRS = [["Ana", "Ben"], ["Cy", "Di"], ["Ed", "Flo"], ["Gus", "Hal"]]


def substitute(api, pk, out, incoming, status=201):
    return api.send(
        "POST", f"/tournaments/{pk}/substitutions", {"out": out, "in": incoming}, status
    )


def play_round(api, pk):
    """The side that sorts first wins each match of the first round that is due."""
    ready = api.matches(pk, "ready")
    for match in (each for each in ready if each["round"] == ready[0]["round"]):
        api.put(match, scores=[200 if s == min(match["sides"]) else 50 for s in match["sides"]])


def match_of(api, pk, name, status="ready"):
    return next(m for m in api.matches(pk, status) if any(name in side for side in m["sides"]))


def column(api, pk, by, key="played"):
    return {row["name"]: row[key] for row in api.table(pk, f"by={by}")}


@pytest.fixture
def cup(api):
    """A round robin of pairs, after its first round."""
    pk = api.start(PAIRS, game="partners")
    play_round(api, pk)
    return pk


def test_the_pair_keeps_its_row_and_each_player_their_own(api, cup, visit):
    made = substitute(api, cup, "Ben", "Zoe")
    assert (made["out"], made["in"], made["round"]) == ("Ben", "Zoe", 2)
    assert api.get(f"/tournaments/{cup}/substitutions")["items"] == [made]
    api.play_out(cup)
    won = column(api, cup, "side", "won")
    assert won == {"Ana + Zoe": 3, "Cy + Di": 2, "Ed + Flo": 1, "Gus + Hal": 0}
    assert [column(api, cup, "player")[name] for name in ("Ana", "Ben", "Zoe")] == [3, 1, 2]
    in_league = {
        r["name"]: r["played"] for r in api.get("/leagues/club/standings?by=side")["items"]
    }
    assert (in_league["Ana + Ben"], in_league["Ana + Zoe"]) == (1, 2)
    page = visit("nobody").get(f"/tournaments/{cup}/")
    assert "From round 2: Zoe for Ben" in page.text
    _row, cells = page.context["cross_table"][0]
    assert [cell.outcome for cell in cells] == ["", "won", "won", "won"]


def test_a_swiss_pairs_by_the_points_of_the_old_line_up(api):
    pk = api.start(PAIRS, game="partners", format="swiss", rounds=3)
    play_round(api, pk)
    other = next(n for n, won in column(api, pk, "side", "won").items() if won and "Ana" not in n)
    substitute(api, pk, "Ana", "Abe")
    substitute(api, pk, "Ben", "Zoe")
    api.next_round(pk)
    assert sorted(match_of(api, pk, "Zoe")["sides"]) == [["Abe", "Zoe"], other.split(" + ")]


def test_out_and_back_in_the_other_seat(api, cup):
    substitute(api, cup, "Ana", "Abe")
    play_round(api, cup)
    substitute(api, cup, "Ben", "Ana")
    play_round(api, cup)
    played = column(api, cup, "side")
    assert len(played) == 4
    assert played["Abe + Ana"] == 3


def test_penalties_and_sanctions_stay_with_the_pair(api, cup):
    first = match_of(api, cup, "Ben", "finished")
    substitute(api, cup, "Ben", "Zoe")
    body = {"name": "Ben", "reason": "Late"}
    api.send("POST", f"/tournaments/{cup}/penalties", body | {"points": 1})
    api.send("POST", f"/matches/{first['id']}/sanctions", body | {"points": 40})
    assert column(api, cup, "side", "points")["Ana + Zoe"] == 1
    assert column(api, cup, "side", "for")["Ana + Zoe"] == 160


def test_a_bracket_goes_on_with_the_present_pair_and_keeps_old_seats(api):
    pk = api.start(PAIRS, game="partners", format="single-elimination")
    play_round(api, pk)
    semi = match_of(api, pk, "Ben", "finished")
    assert "no match left" in str(substitute(api, pk, "Gus", "Zoe", 409))
    substitute(api, pk, "Ben", "Zoe")
    scores = [210 if "Ben" in side else 0 for side in semi["sides"]]
    assert api.put(semi, scores=scores, reason="Misread", revision=1)["sides"] == semi["sides"]
    api.play_out(pk)
    assert next(iter(column(api, pk, "side").items())) == ("Ana + Zoe", 2)
    assert list(column(api, pk, "player"))[:3] == ["Ana", "Ben", "Zoe"]


def test_a_result_that_was_sent_in_keeps_its_players_and_a_room_is_void(api, cup):
    sent, open_ = Match.objects.filter(seats__player__name="Ben", status="ready").order_by("round")
    Result.objects.create(match=sent, state="pending", revision=0)
    room = rooms.open_for(open_)
    assert substitute(api, cup, "Ben", "Zoe")["round"] == 3
    assert sent.seats.filter(player__name="Ben").exists()
    room.refresh_from_db()
    assert room.status == "void"


def test_a_reopened_walkover_seats_the_present_pair(api, cup):
    api.withdraw(cup, "Cy")
    substitute(api, cup, "Ben", "Zoe")
    api.send("POST", f"/tournaments/{cup}/entrants", {"entrants": [["Cy", "Di"]]})
    met = [m["sides"] for m in api.matches(cup, "ready") if ["Cy", "Di"] in m["sides"]]
    assert len(met) == 2
    assert any(["Ana", "Zoe"] in sides for sides in met)


def test_refusals(api, cup):
    substitute(api, cup, "Ben", "Zoe")
    assert "entered already" in str(substitute(api, cup, "Cy", "Zoe", 422))
    assert "another pair" in str(substitute(api, cup, "Cy", "Ben", 422))
    assert "not among" in str(substitute(api, cup, "Ben", "Yan", 422))
    late = api.send("POST", f"/tournaments/{cup}/entrants", {"entrants": [["Ben", "Yan"]]}, 422)
    assert "was replaced" in str(late)
    yellow = {"name": "Cy", "reason": "Talking", "card": "yellow"}
    api.send("POST", f"/matches/{match_of(api, cup, 'Cy')['id']}/sanctions", yellow)
    assert "has a sanction in round 2" in str(substitute(api, cup, "Cy", "Yan", 409))
    api.play_out(cup)
    assert "has finished" in str(substitute(api, cup, "Di", "Yan", 409))
    assert "fixed pairs" in str(substitute(api, api.start(), "Ana", "Yan", 409))
    assert not Player.objects.filter(name="Yan").exists()


def test_merging_and_deleting(api, cup):
    substitute(api, cup, "Ben", "Zoe")
    api.create(["Benny", "Zoey"])
    for other in ("Zoe", "Cy"):
        api.send("POST", "/leagues/club/merges", {"keep": other, "drop": "Ben"}, 409)
    for keep, drop in (("Benny", "Ben"), ("Zoey", "Zoe")):
        api.send("POST", "/leagues/club/merges", {"keep": keep, "drop": drop})
    assert str(Substitution.objects.get()) == "Zoey for Benny"
    assert column(api, cup, "side")["Ana + Zoey"] == 1


def test_the_form_is_only_for_pairs_and_keeps_what_was_typed(api, cup, visit):
    browser, ben = visit("organiser"), Player.objects.get(name="Ben").pk
    assert "substitute" not in browser.get(f"/tournaments/{api.start()}/organise/").text
    page = press(browser.get(f"/tournaments/{cup}/organise/"), "Substitute", out=ben, incoming="Cy")
    assert "entered already" in page.text
    assert 'value="Cy"' in page.text
    assert "Zoe for Ben" in press(page, "Substitute", incoming="Zoe; Sur; 7; f").text
    assert Player.objects.get(name="Zoe").sex == "f"
