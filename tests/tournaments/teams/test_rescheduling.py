import re
from pathlib import Path

import pytest

from tests.tournaments.imports.test_layouts import import_through_api
from tests.tournaments.pages import asked, press
from tests.tournaments.teams.weeks import FOUR, cup, days, division, link, move, new_cup, of_team
from tournaments.models import Season, Tournament


def call_off(api, pk, first, status=201, **body):
    return api.send("POST", f"/tournaments/{pk}/breaks", {"first": first, **body}, status)


def add(api, pk, status=201, **body):
    body = {"home": "Lion", "away": "Swan"} | body
    return api.send("POST", f"/tournaments/{pk}/fixtures", body, status)


def test_a_week_is_called_off_and_taken_back(api):
    pk = division(api)
    before = api.matches(pk)
    assert call_off(api, pk, "2097-09-10") == {"moved": 4}
    assert days(api, pk) == ["09-03", "09-03", "09-17", "09-17", "09-24", "09-24"]
    api.send("PATCH", f"/tournaments/{pk}", {"breaks": []})
    assert api.matches(pk) == before


def test_played_rearranged_and_postponed_fixtures_stay(api):
    pk = division(api)
    _first, _second, played, rearranged, postponed, _last = api.matches(pk)
    api.put(played, scores=[1, 0])
    move(api, rearranged, date="2097-10-31")
    move(api, postponed, date=None)
    assert call_off(api, pk, "2097-09-09", last="2097-09-20") == {"moved": 1}
    assert days(api, pk) == ["09-03", "09-03", "09-10", "10-31", None, "10-01"]


def test_a_fixture_left_inside_the_break_is_asked_about(api):
    pk = division(api)
    move(api, api.matches(pk)[0], date="2097-09-11")
    answer = call_off(api, pk, "2097-09-10", 409, last="2097-09-12")
    assert "has a date of its own, and stays on Wed 11 Sep 2097" in answer["detail"]


def test_a_walkover_moves_with_its_round_for_a_team_that_comes_back(api):
    pk = division(api)
    api.withdraw(pk, "Lion")
    assert call_off(api, pk, "2097-09-03") == {"moved": 3}
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Lion"]})
    assert days(api, pk) == ["09-10", "09-10", "09-17", "09-17", "09-24", "09-24"]


def test_a_seasons_break_moves_its_cups_and_their_undrawn_rounds(api):
    pk, knockout = division(api), cup(api)
    swiss = cup(api, format="swiss", starts="2097-09-06", name="Shield")
    body = {"first": "2097-09-09", "last": "2097-09-15"}
    api.send("POST", f"/leagues/club/seasons/{Season.objects.get().pk}/breaks", body)
    assert days(api, pk)[2:] == ["09-17", "09-17", "09-24", "09-24"]
    assert days(api, knockout) == ["09-05", "09-05", "09-19"]
    for match in api.matches(swiss):
        api.put(match, scores=[1, 0])
    api.next_round(swiss)
    assert days(api, swiss)[2:] == ["09-20", "09-20"]


def test_a_move_onto_a_cup_night_asks_and_changes_nothing_until_then(api, client):
    pk = division(api)
    cup(api, ["Lion", "Swan"], starts="2097-09-24")
    before = api.matches(pk)
    answer = call_off(api, pk, "2097-09-17", 409)
    assert "twice on Tue 24 Sep 2097: Lion, Swan." in answer["detail"]
    assert (api.matches(pk), api.get(f"/tournaments/{pk}")["breaks"]) == (before, [])
    assert "plays twice" not in client.get(f"/tournaments/{pk}/fixtures/").text
    call_off(api.confirming, pk, "2097-09-17")
    assert "plays twice" in client.get(f"/tournaments/{pk}/fixtures/").text


@pytest.mark.parametrize(
    ("first", "last", "words"),
    [
        ("2097-09-11", None, "no match night on Wed 11 Sep 2097. The nearest is Tue 10 Sep 2097"),
        ("2097-09-10", "2097-09-03", "ends before it begins"),
        ("2097-09-10", "2099-09-10", "at most 366"),
        ("9999-09-10", None, "not in the years"),
    ],
)
def test_a_wrong_break_is_refused(api, first, last, words):
    assert words in call_off(api, division(api), first, 422, last=last)["detail"]


def test_taking_back_a_past_break_asks(api):
    pk = division(api, starts="2020-09-01", breaks=["2020-09-08"])
    assert "has passed" in api.send("PATCH", f"/tournaments/{pk}", {"breaks": []}, 409)["detail"]


def test_an_imported_list_keeps_its_gaps_and_importing_again_undoes_nothing(api):
    text = "Date,Home,Away\n2027-12-07,Lion,Swan\n2027-12-14,Swan,Bell\n2028-01-04,Bell,Lion\n"
    import_through_api(api, text)
    pk = Tournament.objects.get().pk
    call_off(api, pk, "2027-12-07")
    assert days(api, pk) == ["12-14", "01-04", "01-11"]
    import_through_api(api, text)
    assert days(api, pk) == ["12-14", "01-04", "01-11"]


def test_the_page_calls_off_the_whole_season_by_default(api, visit):
    one, other = division(api), division(api, ["Oak", "Ash"], name="Division 2", division=2)
    form = visit("organiser").get(f"/tournaments/{one}/breaks/new/")
    assert "have moved: 7." in press(form, "Move the fixtures", first="03/09/2097").text
    assert days(api, other) == ["09-10"]


def test_settings_change_the_breaks_and_the_time_but_a_stale_page_undoes_no_break(api, visit):
    pk, client = division(api), visit("organiser")
    path = f"/tournaments/{pk}/settings/"
    stale = client.get(path)
    call_off(api, pk, "2097-09-17")
    press(stale, "Save", time="20:30")
    assert (days(api, pk)[-1], api.matches(pk)[0]["time"]) == ("09-24", "20:30:00")
    assert "No match night" in asked(press(client.get(path), "Save", breaks="18/09/2097"))[0]
    press(client.get(path), "Save", breaks="")
    assert days(api, pk)[-1] == "09-17"


def test_an_added_fixture_reopens_the_tournament_and_counts(api):
    pk = division(api, ["Lion", "Swan"], time="20:00")
    api.put(api.matches(pk)[0], scores=[1, 0])
    added = add(api, pk, date="2097-09-12")
    assert (added["venue"], added["time"], api.status(pk)) == ("Lion", "20:00:00", "running")
    api.put(added, scores=[1, 0])
    assert [row["played"] for row in api.table(pk)] == [2, 2]
    assert api.status(pk) == "finished"
    api.send("DELETE", f"/tournaments/{pk}/rounds/last?roll_back=true")
    assert api.matches(pk) == []


def test_what_cannot_be_added(api):
    pk = division(api)
    add(api, pk, 422, away="Lion")
    add(api, pk, 422, away="Nobody")
    add(api, pk, 422, time="20:00Z")
    add(api, cup(api), 409)
    add(api, api.create(FOUR)["id"], 409)
    assert "plays on that date" in add(api, pk, 409, date="2097-09-03", venue="Hall")["detail"]
    assert len(api.matches(pk)) == 6


def test_a_postponed_fixture_says_so_until_it_has_a_date_or_a_result(api, client):
    pk = division(api, ["Lion", "Swan"], starts="2020-09-01")
    (match,), lion = api.matches(pk), link(api, pk, "Lion")
    captain = f"/captains/{lion['code']}/"
    paths = [f"/matches/{match['id']}/", captain, f"{captain}fixtures/{match['id']}/"]
    paths += [f"/tournaments/{pk}/{at}" for at in ("", "fixtures/", f"teams/{lion['player_id']}/")]

    def says_so():
        said = {"Postponed" in client.get(path).text for path in paths}
        listed = api.get(f"{captain}fixtures")["items"][0]
        return said | {api.again(match)["postponed"], listed["postponed"]}

    move(api, match, date=None)
    assert says_so() == {True}
    home = client.get(captain).context
    assert (home["next"], home["to_do"]) == (None, [])
    move(api, match, date="2020-09-02")
    assert says_so() == {False}
    move(api, match, date=None)
    api.put(match, scores=[1, 0])
    assert says_so() == {False}


def test_a_void_fixture_is_not_counted_as_played(api, client):
    pk, knockout = division(api), cup(api)
    for each in (pk, knockout):
        played, void, *_later = api.matches(each)
        api.put(played, scores=[1, 0])
        api.confirming.put(void, void=True)
    assert "1 of 5 matches played" in client.get(f"/tournaments/{pk}/").text
    assert "1 of 1 match played" in client.get(f"/tournaments/{knockout}/").text


def test_a_new_cup_is_offered_the_breaks_of_its_season(api, visit):
    call_off(api, division(api), "2097-09-10")
    form = visit("organiser").get(f"/leagues/club/seasons/{Season.objects.get().pk}/cups/new/")
    press(form, "Create the cup", starts="2097-09-04")
    assert Tournament.objects.get(division=None).breaks == ["2097-09-10"]


def test_a_cup_on_a_league_night_names_the_teams(api, visit):
    division(api, ["Lion", "Swan", "Bell"])
    (first,) = [m for m in api.matches(Tournament.objects.get().pk) if m["round"] == 1]
    teams = ", ".join(sorted(name for (name,) in first["sides"]))
    form = visit("organiser").get(f"/leagues/club/seasons/{Season.objects.get().pk}/cups/new/")
    assert asked(press(form, "Create the cup", starts="2097-09-03")) == [
        f"These teams would play twice on Tue 3 Sep 2097: {teams}."
    ]
    pk = new_cup(api, [name for (name,) in first["sides"]], starts="2097-09-03")
    assert teams in api.next_round(pk, 409)["detail"]
    assert api.matches(pk) == []


def test_a_later_cup_round_on_a_league_night_refuses_no_result(api, client):
    division(api)
    pk = new_cup(api, starts="2097-09-05", every_days=5)
    assert "other fixtures: Tue 10 Sep 2097" in api.next_round(pk, 409)["detail"]
    api.confirming.next_round(pk)
    for match in api.matches(pk, "ready"):
        api.put(match, scores=[1, 0])
    assert client.get(f"/tournaments/{pk}/fixtures/").text.count("plays twice") == 1


def test_the_list_names_the_season_and_who_has_a_free_week(api, client):
    pk = division(api, ["Lion", "Swan", "Bell"])
    page = client.get(f"/tournaments/{pk}/fixtures/")
    assert "Season: Winter" in page.text
    resting = [{"Lion", "Swan", "Bell"} - {n for (n,) in m["sides"]} for m in api.matches(pk)]
    assert [{name} for name in re.findall(r"Free week: (\w+)<", page.text)] == resting
    move(api, of_team(api, pk, "Lion")[0], date=None)
    own = client.get(f"/tournaments/{pk}/fixtures/?team={link(api, pk, 'Lion')['player_id']}")
    assert re.findall(r"Free week: (\w+)<", own.text) == ["Lion"]


@pytest.mark.parametrize(
    ("language", "played"),
    [("en", "Tue 3 Mar 2020"), ("es", "mar 3 de marzo de 2020")],
)
def test_every_page_gives_a_fixture_played_early_one_date(api, client, language, played):
    pk = division(api, ["Lion", "Swan"])
    (match,), lion = api.matches(pk), link(api, pk, "Lion")
    api.put(match, scores=[1, 0], played_at="2020-03-03T21:00")
    paths = [f"/tournaments/{pk}/{at}" for at in ("", "fixtures/", f"teams/{lion['player_id']}/")]
    for path in (*paths, f"/matches/{match['id']}/", f"/captains/{lion['code']}/"):
        text = client.get(path, HTTP_ACCEPT_LANGUAGE=language).text.lower()
        assert played.lower() in text, path
        assert " 2097" not in text, path


def test_no_template_has_a_date_format_of_its_own():
    templates = (Path(__file__).parents[3] / "templates").rglob("*.html")
    texts = (path.read_text(encoding="utf-8") for path in templates)
    formats = {found for text in texts for found in re.findall(r'\|(?:date|time):"(.*?)"', text)}
    assert formats == {"DATETIME_FORMAT", "H:i:s e"}  # The second is a worker's last heartbeat.


def test_a_fixture_that_was_played_early_frees_its_venue(api):
    early, other, *_later = api.matches(division(api))
    path, change = f"/matches/{other['id']}", {"venue": early["venue"]}
    assert "already has" in api.send("PATCH", path, change, 409)["detail"]
    api.confirming.send("PATCH", path, change)
    assert api.again(other)["flaw"] == "venue"
    api.put(early, scores=[1, 0], played_at="2020-03-03T21:00")
    assert not api.again(other)["flaw"]
    move(api, other, venue="Hall")
    assert not move(api, other, **change)["flaw"]
