from collections import Counter
from datetime import date

import pytest
from icalendar import Calendar

from tests.tournaments.pages import asked, press
from tournaments.models import Membership

WEEKLY = {"starts": "2027-09-07", "season": "2027"}


def teams(*names):
    """`Lion A` plays at the Lion."""
    return [{"name": name, "venue": name.split()[0]} for name in names]


FOUR = teams("Lion", "Crown", "Swan", "Bell")


def move(api, match, status=None, **change):
    return api.send("PATCH", f"/matches/{match['id']}", change, status)


def flawed(api, *pks):
    return [match["id"] for pk in pks for match in api.matches(pk) if match["flaw"] == "venue"]


def is_at_home(match):
    home = match["sides"][0]
    return match["venue"] == (home[0].split()[0] if home and match["status"] != "bye" else None)


def events(answer):
    assert answer["Content-Type"] == "text/calendar; charset=utf-8"
    return {str(each["uid"]): each for each in Calendar.from_ical(answer.content).events}


def test_rounds_pass_over_the_breaks(api):
    pk = api.start(FOUR, starts="2027-12-14", breaks=["2027-12-28", "2027-12-21", "2028-01-05"])
    days = {match["round"]: match["date"] for match in api.matches(pk)}
    assert days == {1: "2027-12-14", 2: "2028-01-04", 3: "2028-01-11"}
    assert all(map(is_at_home, api.matches(pk)))


@pytest.mark.parametrize("format", ["swiss", "single-elimination", "double-elimination"])
def test_later_rounds_have_dates_and_venues(api, format):
    pk = api.start([*FOUR, *teams("Oak")], format=format, starts="2027-09-01", every_days=2)
    api.play_out(pk)
    while api.status(pk) == "running":
        api.next_round(pk)
        api.play_out(pk)
    for match in api.matches(pk):
        assert match["date"] == f"2027-09-{2 * match['round'] - 1:02}"
        assert is_at_home(match)


def test_a_corrected_knockout_moves_the_final_unless_its_venue_was_chosen(api):
    pk = api.start(FOUR, format="single-elimination", **WEEKLY)
    semi, _other, final = api.matches(pk)
    api.put(semi, scores=[100, 0])
    api.put(semi, scores=[0, 100], revision=1, reason="Reversed")
    assert [api.again(final)["venue"]] == semi["sides"][1]
    move(api, final, venue="Town Hall")
    api.put(semi, scores=[100, 0], revision=2, reason="It was right")
    assert api.again(final)["venue"] == "Town Hall"


def test_late_entrants_and_swaps(api):
    pk = api.start(FOUR, **WEEKLY)
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": teams("Oak")})
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": ["Lion", "Oak"]})
    matches = api.matches(pk)
    assert len(matches) == 10
    assert all(is_at_home(match) and match["date"] for match in matches)


def test_a_cup_tie_is_reversed_if_the_venue_is_taken(api):
    pk = api.start(teams("Lion A", "Lion B", "Swan", "Bell"), format="single-elimination", **WEEKLY)
    assert [match["venue"] for match in api.matches(pk, "ready")] == ["Lion", "Swan"]


def test_divisions_that_start_in_turn_share_every_pub(api):
    pubs = [f"Pub{n}" for n in range(6)]
    plan = WEEKLY | {"matches_per_pair": 2}
    first = api.create(teams(*(f"{pub} A" for pub in pubs)), **plan)["id"]
    plan["starts"] = "2027-09-14"
    second = api.create(teams(*(f"{pub.upper()} B" for pub in pubs[:5])), **plan)["id"]
    api.next_round(second)
    api.next_round(first)
    matches = api.matches(first) + api.matches(second)
    assert len({(match["venue"].lower(), match["date"]) for match in matches}) == 30 + 20
    assert not flawed(api, first, second)


def test_three_teams_at_one_pub_are_flagged_until_one_withdraws(api, visit):
    entrants = teams("Lion A", "Lion B", "Lion C", "Swan")
    pk = api.create(entrants, matches_per_pair=2, **WEEKLY)["id"]
    assert (
        "one venue on one date"
        in press(visit("organiser").get(f"/tournaments/{pk}/"), "Start").text
    )
    used = Counter((match["venue"], match["date"]) for match in api.matches(pk))
    clashing = [m["id"] for m in api.matches(pk) if used[m["venue"], m["date"]] > 1]
    assert flawed(api, pk) == clashing != []
    assert "Venue booked twice" in visit("nobody").get(f"/tournaments/{pk}/fixtures/").text
    api.withdraw(pk, "Lion C")
    assert not flawed(api, pk)


def test_the_dates_change_only_before_the_start(api):
    pk = api.create(FOUR)["id"]
    change = {"starts": "2027-09-07", "every_days": 14, "breaks": ["2027-09-21"], "division": 2}
    assert change.items() <= api.send("PATCH", f"/tournaments/{pk}", change).items()
    api.next_round(pk)
    assert api.matches(pk)[2]["date"] == "2027-10-05"
    api.send("PATCH", f"/tournaments/{pk}", change)
    api.send("PATCH", f"/tournaments/{pk}", {"starts": "2027-09-08"}, 409)


def test_silly_dates_are_refused(api):
    assert "9999-12-31" in api.create(FOUR, starts="9999-12-31", status=422)["detail"]
    api.create(FOUR, breaks=["0027-01-01"], status=422, **WEEKLY)
    api.create([], format="ladder", status=422, **WEEKLY)
    long = api.create(matches_per_pair=500, **WEEKLY)["id"]
    assert "500 rounds" in api.next_round(long, 409)["detail"]
    move(api, api.matches(api.start(FOUR))[0], 422, date="9999-12-31")


def test_rearranging_makes_and_ends_a_clash_across_divisions(api):
    api = api.confirming
    pks = api.start(FOUR, **WEEKLY), api.start(teams("Oak", "Ash"), **WEEKLY)
    one, other = (api.matches(pk)[0] for pk in pks)
    assert move(api, other, venue=one["venue"].upper())["date"] == one["date"]
    assert flawed(api, *pks) == [one["id"], other["id"]]
    moved = move(api, one, date=None)
    assert (moved["date"], moved["venue"], moved["revision"]) == (None, one["venue"], 0)
    assert not flawed(api, *pks)
    move(api, one, date=one["date"])
    api.send("DELETE", f"/tournaments/{pks[1]}/rounds/last")
    assert not flawed(api, *pks)


def test_the_page_asks_before_a_clash_and_postpones(api, visit):
    pk = api.start(FOUR, **WEEKLY)
    one, other, *_later = api.matches(pk)
    path, client = f"/matches/{one['id']}/rearrange/", visit("organiser")
    page = press(client.get(path), "Rearrange", venue=other["venue"])
    assert f"{other['venue']} already has" in asked(page)[0]
    assert api.again(one) == one
    press(page, "anyway")
    assert len(flawed(api, pk)) == 2
    assert "Date to be arranged" in press(client.get(path), "Postpone").text
    assert not flawed(api, pk)


def test_a_calendar_keeps_its_uids_and_its_text(api, client):
    venue = "Lion, High St; back room \\ é"
    pk = api.start([{"name": "Lion, A", "venue": venue}, *FOUR[1:]], matches_per_pair=2, **WEEKLY)
    match = next(each for each in api.matches(pk) if each["venue"] == venue)
    path = f"/api/v1/tournaments/{pk}/calendar.ics"
    before = events(client.get(f"{path}?team={match['player_ids'][0][0]}"))
    move(api, match, date="2028-03-01")
    api.put(match, scores=[100, 5], played_at="2026-03-01T21:00")
    after = events(client.get(path))
    assert (len(before), len(after)) == (6, 12)
    (uid,) = [uid for uid in before if before[uid].start != after[uid].start]
    assert (after[uid].start, after[uid]["location"]) == (date(2026, 3, 1), venue)
    assert after[uid]["summary"] == f"Lion, A 100–5 {match['sides'][1][0]}"
    assert after[uid]["sequence"] > before[uid]["sequence"]
    assert client.get(f"{path}?team=999").status_code == 404


def test_a_private_calendar_is_for_those_who_are_still_members(api, visit, client):
    pk, other = api.start(FOUR, **WEEKLY), api.start(FOUR)
    api.send("PATCH", "/leagues/club", {"public": False})
    path = visit("player").get(f"/tournaments/{pk}/fixtures/").context["calendar"]["path"]
    assert len(events(client.get(path))) == 6
    for wrong in (path.partition("?")[0], f"{path}0", path.replace(f"/{pk}/", f"/{other}/")):
        assert client.get(wrong).status_code in (302, 404)
    Membership.objects.filter(user__username="the-player").delete()
    assert client.get(path).status_code in (302, 404)
