"""A transfer has a date, and reaches every tournament of the season."""

from datetime import date, time

import pytest

from tests.tournaments.pages import press
from tests.tournaments.teams.one_season import OneSeason, id_of
from tournaments import questions
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Player, Registration
from tournaments.teams.squad_changes import change_squad


@pytest.fixture
def season(api):
    return OneSeason(api)


def test_from_its_date_the_new_team_fields_the_player_and_the_old_one_cannot(api, season):
    before, after = api.matches(season.first)
    season.transfer("Lion 1", "Swan", "2026-01-12")
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-12"), ("Swan", "2026-01-12", None)}
    assert "plays for Swan from" in str(season.play(before, 422, Swan="Lion 1"))
    for match in (after, season.cup_tie("Lion")):
        assert "left Lion on" in str(season.play(match, 422, Lion="Lion 1"))
    season.play(before, Lion="Lion 1")
    season.play(after, Swan="Lion 1")
    season.play(season.cup_tie("Swan"), Swan="Lion 1")
    assert Player.objects.filter(name="Lion 1").count() == 1


def test_a_team_of_another_division_cannot_keep_fielding_the_player(api, season):
    season.transfer("Lion 1", "Oak", "2026-01-10")
    assert "left Lion on" in str(season.play(api.matches(season.first)[1], 422, Lion="Lion 1"))
    season.play(api.matches(season.second)[1], Oak="Lion 1")


def test_the_day_that_a_fixture_was_played_decides_its_squads(api, season):
    season.transfer("Lion 1", "Swan", "2026-01-10")
    match = api.matches(season.first)[0]
    api.put(match, **season.card(match, Swan="Lion 1"), played_at="2026-01-20T20:00:00")
    season.play(match, Lion="Lion 2", Swan="Lion 1")


def test_going_back_over_a_played_leg_asks_and_the_card_can_still_be_corrected(api, season):
    match = api.matches(season.first)[0]
    season.play(match, Lion="Lion 1")
    (question,) = season.transfer("Lion 1", "Swan", "2026-01-01", 409)["questions"]
    assert "has played 1 fixture for Lion" in question["text"]
    season.transfer("Lion 1", "Swan", "2026-01-01", answers={question["id"]: "yes"})
    assert "both teams" in str(season.play(match, 422, Lion="Lion 1", Swan="Lion 1"))
    season.play(match, Swan="Swan 2", Lion="Lion 1")
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-01"), ("Swan", "2026-01-01", None)}


def test_a_report_that_was_sent_before_a_transfer_is_settled_after_it(api, season):
    match = api.matches(season.first)[1]
    path = f"/captains/{season.code('Lion')}/fixtures/{match['id']}/card"
    (report,) = api.send("PUT", path, season.card(match, Lion="Lion 1"))["cards"]
    season.transfer("Lion 1", "Swan", "2026-01-06")
    settled = api.send("POST", f"/matches/{match['id']}/settlement", {"card": report["id"]})
    assert ["Lion 1"] in settled["final"]["legs"][0]["sides"]


def test_a_captain_is_offered_the_squad_of_each_fixture_s_day(api, season):
    season.transfer("Lion 1", "Swan", "2026-01-10")
    offered = {
        each["date"]: [
            team
            for team, squad in zip(each["teams"], each["squads"], strict=True)
            if any(player["name"] == "Lion 1" for player in squad)
        ]
        for each in api.get(f"/captains/{season.code('Swan')}/fixtures")["items"]
    }
    assert offered == {"2026-01-05": ["Lion"], "2026-01-12": ["Swan"], "2026-02-04": ["Swan"]}


def test_old_legs_stay_with_the_old_club(api, season):
    Player.objects.filter(name="Lion 1").update(club="Lion")
    before, after = api.matches(season.first)
    season.play(before, Lion="Lion 1")
    season.transfer("Lion 1", "Swan", "2026-01-10")
    season.play(after, Swan="Swan 1", Lion="Lion 2")
    season.play(after, Lion="Lion 2", Swan="Lion 1")
    assert Player.objects.get(name="Lion 1").club == "Swan"
    clubs = {row["name"]: (row["won"], row["lost"]) for row in api.table(season.first, "by=club")}
    assert clubs == {"Lion": (1, 0), "Swan": (0, 1)}


def test_a_transfer_is_repeated_moved_earlier_and_undone(api, season):
    for day in ("2026-01-10", "2026-01-10", "2026-01-08"):
        season.transfer("Lion 1", "Swan", day)
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-08"), ("Swan", "2026-01-08", None)}
    season.api = api.confirming
    season.transfer("Lion 1", "Lion", "2026-01-08")
    assert season.stays("Lion 1") == {("Lion", None, None)}


def test_a_player_comes_back_later_and_is_not_theirs_in_between(api, season):
    season.transfer("Lion 1", "Swan", "2026-01-10")
    season.transfer("Lion 1", "Lion", "2026-02-01")
    season.play(api.matches(season.first)[1], 422, Lion="Lion 1")
    season.play(season.cup_tie("Lion"), Lion="Lion 1")


def test_transfers_that_cannot_be_meant_are_refused(season):
    for player, to, day, cause in (
        ("Nobody", "Swan", "2026-01-10", "not among these players"),
        ("Oak", "Swan", "2026-01-10", "is a team"),
        ("Lion 1", "Lion 2", "2026-01-10", "not in this season"),
        ("Lion 1", "Lion", "2026-01-10", "already in the squad"),
        ("Oak", None, "2026-01-10", "in no squad"),
        ("Lion 1", "Swan", "1066-10-14", "not in the years"),
    ):
        assert cause in str(season.transfer(player, to, day, 422))
    assert not Registration.objects.exclude(joined=None, left=None).exists()


def test_the_next_season_has_the_last_squads_without_dates_or_links(season):
    season.code("Lion")
    season.transfer("Lion 1", "Oak", "2026-01-10")
    season.transfer("Lion 2", None, "2026-01-10")
    season.api.send("PATCH", f"/tournaments/{season.first}", {"time": "20:00"})
    new = season.make_next()
    assert new.tournaments.get(division=1).time == time(20)
    teams = {str(team): team for team in new.teams.all()}
    assert [each.name for each in teams["Lion"].squad] == [f"Lion {n}" for n in range(3, 7)]
    moved = teams["Oak"].registrations.get(player__name="Lion 1")
    assert (moved.joined, teams["Lion"].venue, teams["Lion"].captain_code) == (None, "Lion", "")


def test_the_page_transfers_a_player(season, visit):
    path = f"/tournaments/{season.cup}/teams/{id_of('Lion')}/"
    typed = {"player": id_of("Lion 1"), "to": id_of("Oak"), "date": "10/01/2026"}
    press(visit("organiser").get(f"{path}transfer/"), "Save the transfer", **typed)
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-10"), ("Oak", "2026-01-10", None)}


def test_the_old_team_s_page_corrects_a_transfer_to_the_wrong_team(season, visit):
    season.transfer("Lion 1", "Oak", "2026-01-10")
    form = visit("organiser").get(f"/tournaments/{season.first}/teams/{id_of('Lion')}/transfer/")
    typed = {"player": id_of("Lion 1"), "to": id_of("Swan"), "date": "2026-01-10"}
    press(press(form, "Save the transfer", **typed), "Transfer anyway")
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-10"), ("Swan", "2026-01-10", None)}


def add(team, name, choice):
    """Type the name into the team's new players, and return the choices that were offered."""
    entrant = Entrant.objects.filter(player__name=team).earliest("pk")
    with (
        questions.answered_by(questions.Caller({}, is_at_a_page=True)),
        pytest.raises(questions.Unanswered) as asked,
    ):
        change_squad(entrant, [], [PlayerRef(name)])
    (question,) = asked.value.questions
    (key,) = (key for key, label in question.choices.items() if choice in label)
    with questions.answered_by(questions.Caller({question.field_name: key}, is_at_a_page=True)):
        change_squad(entrant, [], [PlayerRef(name)])
    return list(question.choices.values())


def test_adding_a_player_of_another_squad_offers_a_transfer(league, season):
    offered = add("Swan", "Lion 1", "moves")
    assert offered == ["Lion 1 of Lion, who moves to Swan from today", "Someone else"]
    today = league.today.isoformat()
    assert season.stays("Lion 1") == {("Lion", None, today), ("Swan", today, None)}


def test_a_player_of_two_divisions_plays_for_either_in_the_cup_but_not_for_both(api, season):
    add("Oak", "Lion 1", "stays")
    tie = season.cup_tie("Lion")
    assert sorted(tie["sides"]) == [["Lion"], ["Oak"]]
    assert "both teams" in str(season.play(tie, 422, Lion="Lion 1", Oak="Lion 1"))
    season.play(tie, Oak="Lion 1")
    refusal = api.send("POST", f"/tournaments/{season.first}/entrants", {"entrants": ["Oak"]}, 422)
    assert "Lion 1 is in the squad of Lion" in str(refusal)


def test_a_transfer_from_one_squad_leaves_the_player_s_second_squad(league, season):
    add("Oak", "Lion 1", "stays")
    add("Swan", "Lion 1", "of Lion, who moves")
    assert {name for name, _joined, left in season.stays("Lion 1") if not left} == {"Oak", "Swan"}


def test_both_namesakes_are_told_apart_by_their_teams(season):
    add("Swan", "Lion 1", "Someone else")
    both = Player.objects.filter(name="Lion 1").order_by("pk")
    assert list(map(str, both)) == ["Lion 1 (Lion)", "Lion 1 (Swan)"]


def test_a_name_is_taken_out_for_good_only_if_no_card_has_it_or_may_have_it(api, league, season):
    lion = Entrant.objects.get(tournament=season.first, player__name="Lion")
    change_squad(lion, [id_of("Lion 3")], [])
    for match in [*api.matches(season.first), season.cup_tie("Lion")]:
        season.play(match, Lion="Lion 1")
    api.put(season.cup_tie("Swan"), scores=[1, 0])
    season.play(season.cup_tie("Lion"), Lion="Lion 1")
    change_squad(lion, [id_of("Lion 1"), id_of("Lion 2")], [])
    left = {("Lion", None, league.today.isoformat())}
    assert [season.stays(f"Lion {n}") for n in (1, 2, 3)] == [left, set(), left]
    api.send("DELETE", f"/leagues/club/players/{id_of('Lion 1')}", status=409)
    assert api.client.delete(f"/api/v1/leagues/club/players/{id_of('Lion 3')}").status_code == 204


def test_two_spellings_are_merged_unless_they_were_rivals_at_one_time(api, season):
    merge = {"keep": "Lion 1", "drop": "Swan 1"}
    assert "two people in First" in str(api.send("POST", "/leagues/club/merges", merge, 409))
    season.transfer("Lion 1", None, "2026-01-10")
    Registration.objects.filter(player__name="Swan 1").update(joined=date(2026, 1, 10))
    api.send("POST", "/leagues/club/merges", merge)
    assert season.stays("Lion 1") == {("Lion", None, "2026-01-10"), ("Swan", "2026-01-10", None)}
    api.send("POST", "/leagues/club/merges", {"keep": "Oak 1", "drop": "Oak 2"})
    assert Registration.objects.filter(player__name="Oak 1").count() == 1


def test_a_teams_page_gives_no_place_that_rests_on_another_teams_legs(api, season, client):
    before, after = api.matches(season.first)
    season.transfer("Lion 1", "Swan", "2026-01-12")
    season.play(before, Lion="Lion 1", Swan="Swan 2")
    season.play(after, Swan="Lion 1")
    page = client.get(f"/tournaments/{season.first}/teams/{id_of('Swan')}/")
    shown = [(player.name, row.played, row.rank) for player, row in page.context["squad"]]
    assert shown[:2] == [("Lion 1", 1, 0), ("Swan 2", 1, 2)]
    assert "Has also played for another team" in page.text
