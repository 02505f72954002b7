"""Teams of four: entering them, seating them, their table and their substitutes."""

import pytest

from tests.tournaments.club import refit
from tests.tournaments.events.test_substitutes import column, match_of, play_round, substitute
from tests.tournaments.pages import press
from tests.tournaments.worker import work
from tournaments.models import Entrant, Player, RotatingMember


def team(letter, size=4):
    return {"name": f"Team {letter}", "players": [f"{letter}{n}" for n in range(1, size + 1)]}


TEAMS = [team("A", 5), *map(team, "BCD")]
OPEN = {"format": "rotating", "game": "partners", "rounds": 3}


def sheets(api, pk):
    return api.get(f"/tournaments/{pk}/rotating-teams")["items"]


def are_apart(api, pk):
    tables = [[name for side in match["sides"] for name in side] for match in api.matches(pk)]
    return all(len({name[0] for name in table}) == len(table) for table in tables)


@pytest.mark.parametrize("pairing", ["standing", "schedule"])
def test_a_reserve_takes_the_seats_and_the_team_has_the_results_of_both(api, pairing, visit):
    pk = api.start(TEAMS, **OPEN, pairing=pairing)
    play_round(api, pk)
    api.next_round(pk)
    seat = match_of(api, pk, "A1")["id"]
    assert substitute(api, pk, "A1", "A5")["round"] == 2
    assert match_of(api, pk, "A5")["id"] == seat
    play_round(api, pk)
    api.next_round(pk)
    substitute(api, pk, "A2", "A1")
    play_round(api, pk)
    assert api.status(pk) == "finished"
    assert are_apart(api, pk)
    assert [column(api, pk, "player")[f"A{n}"] for n in range(1, 6)] == [2, 2, 3, 3, 2]
    assert column(api, pk, "team") == {f"Team {letter}": 12 for letter in "ABCD"}
    assert sheets(api, pk)[0]["bench"] == ["A2"]
    assert not Player.objects.filter(name__startswith="Team").exists()
    page = visit("nobody").get(f"/tournaments/{pk}/?by=team")
    assert page.context["table"][0].name == "Team A"
    assert "Withdrawn" not in page.text
    assert (
        "1,Team A,12"
        in visit("nobody").get(f"/api/v1/tournaments/{pk}/exports/standings.csv?by=team").text
    )


@pytest.mark.parametrize("by", ["team", "club"])
def test_a_sanction_and_a_penalty_cost_only_that_players_group(api, by):
    with_clubs = [
        each | {"players": [{"name": name, "club": each["name"]} for name in each["players"]]}
        for each in TEAMS
    ]
    pk = api.start(with_clubs, **OPEN)
    play_round(api, pk)
    scored, points = column(api, pk, by, "for"), column(api, pk, by, "points")
    body = {"name": "A1", "reason": "Signalling"}
    match = match_of(api, pk, "A1", "finished")
    api.send("POST", f"/matches/{match['id']}/sanctions", body | {"points": 40})
    api.send("POST", f"/tournaments/{pk}/penalties", body | {"points": 1})
    assert column(api, pk, by, "for") == scored | {"Team A": 4 * 200 - 40}
    assert column(api, pk, by, "points") == points | {"Team A": 4 * 2 - 1}


def test_a_black_carded_starter_is_replaced_and_cannot_come_back(api):
    pk = api.start(TEAMS, **OPEN, pairing="schedule")
    black = {"name": "A1", "reason": "Abuse", "card": "black"}
    api.send("POST", f"/matches/{match_of(api, pk, 'A1')['id']}/sanctions", black)
    assert substitute(api, pk, "A1", "A5")["round"] == 2
    assert "black card" in str(substitute(api, pk, "A2", "A1", 422))
    assert "not a starter" in str(substitute(api, pk, "A1", "A6", 409))
    play_round(api, pk)
    api.next_round(pk)
    assert len(api.matches(pk, "ready")) == 4
    assert match_of(api, pk, "A5")
    assert are_apart(api, pk)


def test_a_team_never_has_a_fifth_starter(api):
    pk = api.start([*TEAMS, "Solo"], **OPEN)
    substitute(api, pk, "B1", "B9")
    for name in ("A5", "B1"):
        refusal = api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": [name]}, 422)
        assert "has its four starters" in str(refusal)
    assert "in the team Team A" in str(substitute(api, pk, "B2", "A5", 422))
    assert "in no pair or team" in str(substitute(api, pk, "Solo", "A5", 409))
    api.send("POST", "/leagues/club/merges", {"keep": "A5", "drop": "Solo"}, 409)
    api.send("DELETE", f"/leagues/club/players/{Player.objects.get(name='A5').pk}", status=409)


@pytest.mark.parametrize(
    ("extra", "cause"),
    [
        (team("E", 3), "needs at least four players, and has 3"),
        (team("E") | {"name": "team a"}, "Two teams are called"),
        (team("A") | {"name": "Other"}, "A1 is in the team Team A already"),
        ({"name": "E", "players": ["E1", "E2", "E3", "E1"]}, "E1 is in the team E already"),
        ("A1", "entered twice"),
        ("A5", "has its four starters"),
    ],
)
def test_a_wrong_team_is_refused(api, extra, cause):
    assert cause in str(api.create([*TEAMS, extra], 422, **OPEN))


def test_before_the_start_the_first_reserve_moves_up(api):
    pk = api.create(TEAMS, **OPEN)["id"]
    api.withdraw(pk, "A2")
    assert sheets(api, pk)[0] == {
        "name": "Team A",
        "starters": ["A1", "A3", "A4", "A5"],
        "bench": [],
    }
    assert Entrant.objects.get(player__name="A5").seed == 2


def test_teams_are_pasted_on_one_line_or_with_a_line_for_each_player(api, visit):
    pk = api.create([], **OPEN)["id"]
    text = "Lara: Ana; Ben; Cy; Di; Ed\nZulia:\n  Flo; Sur; 7; f\n  Gus\n  Hal\n  Ivy\nJo"
    browser = visit("organiser")
    press(browser.get(f"/tournaments/{pk}/organise/"), "Add", entrants=text)
    assert sheets(api, pk) == [
        {"name": "Lara", "starters": ["Ana", "Ben", "Cy", "Di"], "bench": ["Ed"]},
        {"name": "Zulia", "starters": ["Flo", "Gus", "Hal", "Ivy"], "bench": []},
    ]
    assert Entrant.objects.count() == 9
    assert Player.objects.get(name="Flo").sex == "f"
    page = press(browser.get(f"/tournaments/{pk}/organise/"), "Add", entrants="Sucre:\nKim")
    assert "names a team" in page.text


@pytest.mark.slow
def test_removing_the_tournament_removes_its_teams(api, visit):
    pk = api.start(TEAMS, **OPEN)
    substitute(api, pk, "A1", "A5")
    refit()
    visit("organiser").post(f"/tournaments/{pk}/remove/")
    work()
    assert not RotatingMember.objects.exists()
    assert (
        api.client.delete(
            f"/api/v1/leagues/club/players/{Player.objects.get(name='A5').pk}"
        ).status_code
        == 204
    )


def test_a_download_says_who_is_in_each_team(api, client):
    pk = api.start(TEAMS, **OPEN)
    substitute(api, pk, "A1", "A5")
    path = f"/tournaments/{pk}/teams.csv"
    assert f'href="{path}' in client.get(f"/tournaments/{pk}/").text
    data = client.get(path).content
    assert data == client.get(f"/api/v1/tournaments/{pk}/exports/teams.csv").content
    headings, *rows = data.decode("utf-8-sig").splitlines()
    ids = dict(Player.objects.values_list("name", "pk"))
    assert (headings, len(rows)) == ("team,name,id,club,place", 17)
    assert rows[3:6] == [
        f"Team A,A5,{ids['A5']},,starter",
        f"Team A,A1,{ids['A1']},,bench",
        f"Team B,B1,{ids['B1']},,starter",
    ]
    without = api.start(["Ana", "Ben"])
    assert "teams.csv" not in client.get(f"/tournaments/{without}/").text
    assert client.get(f"/tournaments/{without}/teams.csv").status_code == 404
