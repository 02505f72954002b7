import pytest

from tests.tournaments.club import names, refit
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.models import Forecast, Tournament
from tournaments.standings import progress


def swiss_rounds(api, count=7, qualifiers=4, rounds=2):
    pk = api.create(names(count), format="swiss", rounds=rounds, qualifiers=qualifiers)["id"]
    for _ in range(rounds):
        api.next_round(pk)
        api.play_out(pk)
    return pk


def order(api, pk):
    return [row["name"] for row in api.table(pk)]


def meetings(api, pk):
    return [[name for (name,) in match["sides"]] for match in api.matches(pk, "ready")]


def so_far(pk):
    return progress.progress_of(Tournament.objects.get(pk=pk))[:2]


def test_the_best_go_on_and_the_rest_keep_their_places(api, visit):
    pk = swiss_rounds(api)
    table = api.table(pk)
    first, second, third, fourth, *rest = order(api, pk)
    assert (api.status(pk), so_far(pk)) == ("running", (6, 9))
    api.next_round(pk)
    assert (meetings(api, pk), so_far(pk)) == ([[first, fourth], [second, third]], (6, 9))
    while ready := api.matches(pk, "ready"):
        api.put(ready[0], scores=[100, 0] if [fourth] == ready[0]["sides"][0] else [0, 100])
    assert (api.status(pk), so_far(pk)) == ("finished", (9, 9))
    assert order(api, pk)[:2] + order(api, pk)[4:] == [fourth, third, *rest]
    assert [row["rank"] for row in api.table(pk)[:5]] == [1, 2, 3, 3, 5]
    assert api.table(pk)[-1]["rank"] == table[-1]["rank"]
    page = visit("nobody").get(f"/tournaments/{pk}/")
    assert (page.context["champions"], page.context["is_out_of_line"]) == ([fourth], False)


def test_a_correction_reseats_the_knockout_and_asks_before_losing_a_result(api):
    pk = swiss_rounds(api, count=4, qualifiers=2, rounds=1)
    api.next_round(pk)
    assert meetings(api, pk) == [["P1", "P2"]]
    api.play_out(pk)
    match = next(each for each in api.matches(pk) if ["P3"] in each["sides"])
    scores = [100 if side == ["P3"] else 0 for side in match["sides"]]
    correction = {"scores": scores, "revision": match["revision"], "reason": "Misread"}
    api.put(match, 409, **correction)
    api.put(match, roll_back=True, **correction)
    assert (meetings(api, pk), api.status(pk)) == ([["P3", "P2"]], "running")


def test_the_knockout_is_undone_whole_and_only_then_can_the_field_change(api):
    pk = swiss_rounds(api, qualifiers=3)
    api.next_round(pk)
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]}, 409)
    api.send("PATCH", f"/tournaments/{pk}", {"rounds": 9}, 409)
    api.send("PATCH", f"/tournaments/{pk}", {"qualifiers": 2}, 409)
    api.send("DELETE", f"/tournaments/{pk}/rounds/last")
    assert {match["round"] for match in api.matches(pk)} == {1, 2}
    first, *others = order(api, pk)
    api.withdraw(pk, first)
    api.send("PATCH", f"/tournaments/{pk}", {"qualifiers": 2})
    api.next_round(pk)
    assert meetings(api, pk) == [others[:2]]


def test_a_withdrawal_in_the_knockout_is_a_walkover(api):
    pk = swiss_rounds(api)
    api.next_round(pk)
    api.withdraw(pk, meetings(api, pk)[0][0])
    api.play_out(pk)
    assert (api.status(pk), so_far(pk)) == ("finished", (9, 9))


@pytest.mark.parametrize("qualifiers", [1, 5])
def test_the_number_must_suit_the_field(api, qualifiers):
    refusal = api.create(names(4), 422, format="swiss", qualifiers=qualifiers)
    assert refusal["detail"] == "From 2 to 4 can go on to the knockout."


def test_the_forms_add_a_knockout_only_when_asked(api, visit):
    page = visit("organiser").get("/leagues/club/tournaments/new/")
    press(page, "Create", name="Open", format="swiss", entrants="A\nB\nC")
    tournament = Tournament.objects.get()
    assert not tournament.ends_in_bracket
    page = visit("organiser").get(f"/tournaments/{tournament.pk}/settings/")
    assert "The best 2 go on to a knockout" in press(page, "Save", qualifiers="2").text


@pytest.mark.slow
def test_only_those_who_can_qualify_can_win(api):
    def contenders():
        refit()
        forecast = Forecast.objects.get()
        assert sum(row[0] for _pk, row in forecast.chances) == pytest.approx(1, abs=0.01)
        return len([pk for pk, row in forecast.chances if row[0]])

    pk = api.create(names(6), format="swiss", rounds=1, qualifiers=4)["id"]
    assert contenders() == 6
    api.next_round(pk)
    assert contenders() == 6
    api.play_out(pk)
    assert contenders() == 4
    api.next_round(pk)
    api.put(api.matches(pk, "ready")[0], scores=[100, 0])
    assert contenders() == 3


@pytest.mark.slow
def test_bots_play_through_to_the_final(api):
    bots = ["random", "heavy", "tidy"]
    pk = api.start(bots=bots, format="swiss", rounds=1, qualifiers=3)
    work()
    assert (api.status(pk), so_far(pk)) == ("finished", (3, 3))
