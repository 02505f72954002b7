from tests.tournaments.club import names
from tournaments.models import League, Match, Membership, Role, Tournament


def test_undoing_twice_by_mistake_undoes_one_round(api, visit):
    pk = api.start(names(4), format="swiss")
    api.play_out(pk)
    api.next_round(pk)
    organiser, undo = visit("organiser"), f"/tournaments/{pk}/undo/"
    seen = {"seen": organiser.get(undo).context["seen"]}
    organiser.post(undo, seen)
    assert "Results lost with them: 2" in organiser.post(undo, seen).text
    assert Match.objects.count() == 2


def test_settings_change_the_table(api, visit):
    pk = api.start()
    api.play_out(pk)
    form = {"name": "Final", "win": "3", "order_0": "wins", "order_1": "effectiveness"}
    visit("organiser").post(f"/tournaments/{pk}/settings/", form)
    assert api.table(pk)[0].items() >= {"points": 3, "effectiveness": 50}.items()
    visit("owner").post("/leagues/club/settings/", form | {"time_zone": "America/Havana"})
    assert League.objects.get().scoring["order"] == ["wins", "effectiveness"]


def test_a_scorer_logs_a_ladder_match(api, visit):
    pk = api.create([], format="ladder", game="partners")["id"]
    form = {"sides": "Ana + Ben\nCleo + Dev", "scores": "204-61", "played_at": "2024-05-01"}
    visit("scorer").post(f"/tournaments/{pk}/log/", form)
    (match,) = api.matches(pk)
    assert (match["scores"], match["played_on"]) == ([204, 61], "2024-05-01")
    visit("organiser").post(f"/tournaments/{pk}/close/")
    assert Tournament.objects.get().status == "finished"


def test_an_organiser_cannot_touch_an_owner_and_the_last_owner_stays(visit, organiser, client):
    path = f"/leagues/club/members/{Membership.objects.get(user=organiser).pk}/"
    assert visit("organiser").post(path, {"role": Role.PLAYER.value}).status_code == 403
    client.force_login(organiser)
    assert "needs an owner" in client.post(path, {"role": ""}, follow=True).text
    assert Membership.objects.get(user=organiser).role == Role.OWNER


def test_the_roster_points_out_near_spellings(api, visit):
    api.create(["José Peña", "Jose Pena", "Ben"])
    page = visit("organiser").get("/leagues/club/players/")
    assert [set(pair) for pair in page.context["alike"]] == [{"José Peña", "Jose Pena"}]
