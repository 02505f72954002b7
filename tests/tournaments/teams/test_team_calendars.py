from datetime import UTC, date, datetime

from icalendar import Calendar

from tests.tournaments.teams.weeks import cup, division, events, link, move, new_cup, of_team


def test_a_team_has_one_calendar_at_every_door(api, client):
    pk, knockout = division(api), cup(api)
    lion = link(api, pk, "Lion")
    own = {match["id"] for each in (pk, knockout) for match in of_team(api, each, "Lion")}
    assert (len(own), lion["season"]) == (4, "Winter")
    places = [f"/tournaments/{each}/teams/{lion['player_id']}/" for each in (pk, knockout)]
    for place in (*places, f"/captains/{lion['code']}/"):
        page = client.get(place)
        assert "Winter" in page.text
        for root in ("", "/api/v1"):
            assert events(client.get(root + page.context["calendar"]["path"])).keys() == own


def test_times_are_the_leagues_across_the_end_of_summer_time(api, client):
    api.send("PATCH", "/leagues/club", {"time_zone": "Europe/London"})
    pk = division(api, starts="2027-10-26", time="20:00")
    first, second, third = of_team(api, pk, "Lion")
    move(api, third, time="19:15")

    def starts():
        found = events(client.get(f"/tournaments/{pk}/calendar.ics"))
        return [found[match["id"]].start for match in (first, second, third)]

    own = datetime(2027, 11, 9, 19, 15, tzinfo=UTC)
    usual = [datetime(2027, 10, 26, 19, tzinfo=UTC), datetime(2027, 11, 2, 20, tzinfo=UTC)]
    assert starts() == [*usual, own]
    assert api.send("PATCH", f"/tournaments/{pk}", {"name": "Premier"})["time"] == "20:00:00"
    api.send("PATCH", f"/tournaments/{pk}", {"time": "20:00+01:00"}, 422)
    api.send("PATCH", f"/tournaments/{pk}", {"time": "none"})
    assert starts() == [date(2027, 10, 26), date(2027, 11, 2), own]


def test_what_will_not_be_played_is_cancelled_under_its_uid(api, client):
    pk = division(api)
    path = f"/tournaments/{pk}/calendar.ics"
    before = events(client.get(path))
    postponed, void, forfeited, *_rest = api.matches(pk)
    move(api, postponed, date=None)
    api.put(void, void=True)
    api.put(forfeited, forfeit=[0])
    after = events(client.get(path))
    off = {key for key, event in after.items() if event["status"] == "CANCELLED"}
    assert off == {postponed["id"], void["id"], forfeited["id"]}
    assert {(e.uid, e.start) for e in after.values()} == {(e.uid, e.start) for e in before.values()}
    move(api, postponed, date="2097-10-01")
    again = events(client.get(path))[postponed["id"]]
    assert (again["status"], again.start) == ("CONFIRMED", date(2097, 10, 1))


def test_an_empty_calendar_has_a_component(api, client):
    pk = new_cup(api)
    for place in (
        f"/tournaments/{pk}",
        f"/tournaments/{pk}/teams/{link(api, pk, 'Lion')['player_id']}",
    ):
        calendar = Calendar.from_ical(client.get(f"{place}/calendar.ics").content)
        assert [each.name for each in calendar.subcomponents] == ["VTIMEZONE"]


def test_a_private_calendar_needs_a_members_key_or_the_captains_link(api, client, visit):
    pk = division(api)
    api.send("PATCH", "/leagues/club", {"public": False})
    lion = link(api, pk, "Lion")
    page = visit("player").get(f"/tournaments/{pk}/teams/{lion['player_id']}/")
    path = page.context["calendar"]["path"]
    assert len(events(client.get(path))) == 3
    assert client.get(path.partition("?")[0]).status_code in (302, 404)
    captains = client.get(f"/captains/{lion['code']}/").context["calendar"]["path"]
    assert lion["code"] not in captains
    other = link(api, pk, "Swan")["player_id"]
    assert (
        client.get(captains.replace(f"/{lion['player_id']}/cal", f"/{other}/cal")).status_code
        == 404
    )
    assert ["url" in each for each in events(client.get(captains)).values()] == [False] * 3
    api.send("DELETE", f"/tournaments/{pk}/team-links/{lion['player_id']}")
    assert client.get(captains).status_code == client.get(f"/api/v1{captains}").status_code == 404
