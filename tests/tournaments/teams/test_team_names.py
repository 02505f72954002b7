"""A team has one name, venue and link in a season, and past seasons keep theirs."""

import pytest

from tests.tournaments.club import refit
from tests.tournaments.teams.one_season import OneSeason, id_of
from tests.tournaments.teams.pubs import team
from tournaments.events import planning
from tournaments.leagues import players
from tournaments.leagues.roster import tag_namesakes
from tournaments.models import League, Player, Registration, Team, Tournament


@pytest.fixture
def season(api):
    return OneSeason(api)


def rename(name, new):
    players.update_player(Player.objects.get(name=name), name=new, club="", number="")


def test_a_change_of_pub_moves_the_home_fixtures_to_come_in_the_division_and_the_cup(api, season):
    played = next(each for each in api.matches(season.first) if each["sides"][0] == ["Swan"])
    season.play(played, Swan="Swan 1")
    for name in ("Lion", "Swan"):
        assert season.change(name, venue="Hall")["venue"] == "Hall"
    ties = api.matches(season.cup, "ready")
    assert [(each["venue"], each["flaw"]) for each in ties] == [("Hall", "venue")] * 2
    venues = {each["sides"][0][0]: each["venue"] for each in api.matches(season.first)}
    assert venues == {"Lion": "Hall", "Swan": "Swan"}


def test_a_past_season_keeps_the_old_name_everywhere(api, season, visit):
    match = api.matches(season.first)[0]
    card = season.card(match, Lion="Ana")
    api.send("PUT", f"/captains/{season.code('Lion')}/fixtures/{match['id']}/card", card)
    api.send("PUT", f"/captains/{season.code('Swan')}/fixtures/{match['id']}/card", card)
    penalty = {"name": "Lion", "points": 1, "reason": "Late"}
    api.send("POST", f"/tournaments/{season.first}/penalties", penalty)
    lion, new = id_of("Lion"), season.make_next()
    api.send("PATCH", f"/leagues/club/seasons/{new.pk}/teams/{lion}", {"name": "Griffin"})
    now = new.tournaments.get(division=1).pk
    assert {row["name"] for row in api.table(now)} == {"Griffin", "Swan"}
    own, browser, wrong = f"/tournaments/{season.first}", visit("organiser"), []
    for path in (
        *(f"{own}/{page}" for page in ("", "fixtures/", "averages/", "calendar.ics", "organise/")),
        *(f"{own}/{page}" for page in (f"teams/{lion}/", "cards/", "print/team-links/")),
        *(f"{own}/{page}" for page in ("desk/", "seats/", "wall/", "print/seating/")),
        f"{own}/calendar.ics?team={lion}",
        f"{own}/fixtures/?team={lion}",
        f"/tournaments/{season.cup}/",
        f"/matches/{match['id']}/",
        f"/captains/{season.code('Lion')}/",
        f"/captains/{season.code('Swan')}/fixtures/{match['id']}/",
        f"/leagues/club/?season={Tournament.objects.get(pk=season.first).season_id}",
        *(f"/api/v1{own}/{part}" for part in ("standings", "matches", "entrants")),
        *(f"/api/v1{own}/exports/{sheet}.csv" for sheet in ("standings", "pairings", "averages")),
        f"/api/v1/captains/{season.code('Swan')}/fixtures",
        f"/api/v1{season.path}/teams",
    ):
        text = browser.get(path).content.decode()
        if "Lion" not in text or "Griffin" in text:
            wrong.append(path)
    assert wrong == []


def test_a_table_leads_to_the_team_s_page_of_that_season(season, visit):
    past = Tournament.objects.get(pk=season.first)
    season.make_next()
    link = f'href="/tournaments/{season.first}/teams/{id_of("Lion")}/"'
    for page in (past.get_absolute_url(), past.season.get_absolute_url()):
        assert link in visit("player").get(page).content.decode()


def test_the_roster_renames_a_team_in_its_latest_season_and_the_old_name_finds_it(api, season):
    new = season.make_next()
    rename("Lion", "Griffin")
    assert "Lion" in season.teams()
    cup = api.create(["Lion", "Swan"], season="2027", card=[1], format="single-elimination")["id"]
    entered = api.get(f"/tournaments/{cup}/entrants")["items"][0]
    assert (entered["names"], len(entered["players"])) == (["Griffin"], 6)
    assert new.teams.count() == 4
    rename("Griffin", "Lion")
    assert not Team.objects.exclude(name="").exists()


def test_a_name_that_changes_between_seasons_leaves_the_finished_one(api, season):
    for pk in (season.first, season.second, season.cup):
        while ready := api.matches(pk, "ready"):
            api.put(ready[0], scores=[1, 0])
    rename("Lion", "Griffin")
    assert season.change("Swan", name="Cygnet")["name"] == "Cygnet"
    assert set(season.teams()) == {"Lion", "Cygnet", "Oak", "Ash"}
    assert set(map(str, season.make_next().teams.all())) == {"Griffin", "Cygnet", "Oak", "Ash"}


def test_renaming_a_team_in_a_past_season_changes_that_season_alone(season):
    season.make_next()
    assert season.change("Lion", name="Old Lion")["name"] == "Old Lion"
    assert Player.objects.filter(name="Lion").exists()
    assert "Another team" in str(season.change("Swan", 422, name="old lion"))


def test_a_namesake_is_told_apart_by_the_name_that_their_team_had_that_season(api, season, visit):
    for name in ("Lion 1", "Swan 1"):
        Player.objects.filter(name=name).update(name="Ana", key="ana")
    tag_namesakes(League.objects.get())
    played, to_play = api.matches(season.first)
    season.play(played, Lion="Ana", Swan="Ana")
    lion, new = id_of("Lion"), season.make_next()
    rename("Lion", "Griffin")
    own, browser = f"/tournaments/{season.first}", visit("organiser")
    for path in (
        *(f"{own}/{page}" for page in ("averages/", f"teams/{lion}/")),
        *(f"/matches/{match['id']}/" for match in (played, to_play)),
    ):
        text = browser.get(path).text
        assert ("Ana (Lion)" in text, "Griffin" in text) == (True, False), path
    now = new.tournaments.get(division=1).pk
    assert "Ana (Griffin)" in browser.get(f"/tournaments/{now}/teams/{lion}/").text


@pytest.mark.slow
def test_a_past_seasons_dashboards_tell_namesakes_apart_by_their_teams_then(api, season, client):
    for name in ("Lion 1", "Swan 1"):
        Player.objects.filter(name=name).update(name="Ana", key="ana")
    tag_namesakes(League.objects.get())
    season.play(api.matches(season.first)[0], Lion="Ana", Swan="Ana")
    past = f"?season={Tournament.objects.get(pk=season.first).season_id}"
    rival = Player.objects.get(tag="Swan").get_absolute_url()
    season.make_next()
    rename("Lion", "Griffin")
    refit()
    client.get(f"/leagues/club/dashboards/{past}")
    refit()
    for name in ("ranking", "race", "head-to-head"):
        text = client.get(f"/leagues/club/dashboards/{name}/{past}").text
        assert ("Ana (Lion)" in text, "Ana (Griffin)" in text) == (True, False), name
    page = client.get(rival + past)
    assert "Ana (Lion)" in page.context["panels"][-1].html_rows("")
    assert "Ana (Lion)" in str(page.context["form"]["with"])
    assert "Ana (Griffin)" in client.get("/leagues/club/dashboards/").text


def test_the_seats_follow_a_change_of_name_in_a_past_season(season, client):
    season.make_next()
    seats = f"/tournaments/{season.first}/seats/"
    assert "against Lion" in client.get(seats).text
    season.change("Lion", name="Old Lion")
    assert "against Old Lion" in client.get(seats).text


def test_a_link_is_the_same_in_the_cup_and_is_revoked_in_both(api, season):
    old = season.code("Lion")
    assert season.code("Lion", season.cup) == old
    new = api.send("DELETE", f"/tournaments/{season.cup}/team-links/{id_of('Lion')}")["code"]
    assert season.code("Lion") == new != old
    api.get(f"/captains/{old}/fixtures", 404)


def test_a_tournament_that_leaves_its_season_takes_a_copy_of_its_teams(api, season):
    code = season.code("Lion")
    api.send("PATCH", f"/tournaments/{season.cup}", {"season": "Summer"})
    season.change("Lion", venue="Hall")
    entered = api.get(f"/tournaments/{season.cup}/entrants")["items"][0]
    assert (entered["venue"], len(entered["players"])) == ("Lion", 6)
    assert season.code("Lion") == code != season.code("Lion", season.cup)


def test_a_tournament_that_joins_a_season_takes_its_teams(api, season):
    teams = [team("Lion", "Hall") | {"players": ["Zoe"]}, team("Bull")]
    pk = api.start(teams, name="Shield", card=[1], format="single-elimination")
    code = season.code("Bull", pk)
    (question,) = api.send("PATCH", f"/tournaments/{pk}", {"season": "2026"}, 409)["questions"]
    assert "plays at Lion, and not at Hall" in question["text"]
    assert "does not have Zoe" in question["text"]
    api.confirming.send("PATCH", f"/tournaments/{pk}", {"season": "2026"})
    assert api.matches(pk)[0]["venue"] == "Lion"
    assert (len(season.teams()["Bull"]["squad"]), season.code("Bull", pk)) == (6, code)
    assert not Team.objects.filter(season=None).exists()


def test_a_link_from_before_a_tournament_joined_the_season_works_until_it_is_revoked(api, season):
    pk = api.start([team("Lion"), team("Bull")], name="Shield", card=[1])
    codes = [season.code("Lion"), season.code("Lion", pk)]
    api.confirming.send("PATCH", f"/tournaments/{pk}", {"season": "2026"})
    assert api.get(f"/captains/{codes[0]}/fixtures") == api.get(f"/captains/{codes[1]}/fixtures")
    api.send("DELETE", f"/tournaments/{pk}/team-links/{id_of('Lion')}")
    for code in codes:
        api.get(f"/captains/{code}/fixtures", 404)


def test_a_team_lasts_as_long_as_it_is_entered_somewhere(api, season):
    code = season.code("Lion")
    planning.delete_tournament(Tournament.objects.get(pk=season.first))
    assert len(season.teams()["Lion"]["squad"]) == 6
    assert api.get(f"/captains/{code}/fixtures")["count"] == 1
    planning.delete_tournament(Tournament.objects.get(pk=season.cup))
    assert set(map(str, Team.objects.all())) == {"Oak", "Ash"}
    assert Registration.objects.count() == 12
    pk = api.create([team("Bull"), "Elm", "Fir"], season="2026", card=[1])["id"]
    api.withdraw(pk, "Bull")
    assert not Team.objects.filter(player__name="Bull").exists()


def test_merging_two_spellings_of_a_team_makes_one_team_of_the_season(api, season):
    typed = {"name": "The Lion", "venue": "Hall", "players": ["Zoe"]}
    pk = api.create([typed, "Bull"], name="Shield", season="2026", card=[1])["id"]
    api.send("POST", "/leagues/club/merges", {"keep": "Lion", "drop": "The Lion"})
    lion = season.teams()["Lion"]
    assert (lion["venue"], len(lion["squad"])) == ("Lion", 7)
    assert season.code("Lion", pk) == season.code("Lion")


@pytest.mark.parametrize("names", [("Lion", "Lion 2"), ("Oak 2", "Lion")])
def test_a_team_is_not_merged_with_a_member_of_a_squad(api, season, names):
    merge = dict(zip(("keep", "drop"), names, strict=True))
    assert "“Lion” is a team" in str(api.send("POST", "/leagues/club/merges", merge, 422))
