"""The race names the same leader as the table, and gives everyone the table's points."""

from analytics.figures import theme
from tests.tournaments.club import names, refit

RACE = "/leagues/club/dashboards/race/"


def race(client, query=""):
    (panel,) = client.get(RACE + query).context["panels"]
    ends = dict(zip(map(str, panel.columns[1:]), panel.rows[-1][1:], strict=True))
    return panel, ends


def table(api):
    rows = api.get("/leagues/club/standings?limit=100")["items"]
    return {row["name"]: row["points"] for row in rows}


def test_a_player_whose_only_result_is_a_bye_is_in_the_race(api, client):
    pk = api.start(names(3), format="swiss")
    api.put(api.matches(pk, "ready")[0], scores=[50, 50])
    refit()
    (resting,) = api.matches(pk, "bye")[0]["sides"][0]
    panel, ends = race(client)
    assert ends == table(api)
    assert len(ends) == 3
    assert panel.answer == f"{resting} leads on points, by 1."


def test_a_penalty_counts_in_the_race_as_in_the_table(api, client):
    pk = api.start()
    api.play_out(pk)
    refit()
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "Ana", "points": 3, "reason": "x"})
    panel, ends = race(client)
    assert ends == table(api) == {"Ben": 0, "Ana": -1}
    assert panel.answer == "Ben leads on points, by 1."


def test_only_the_leader_and_the_player_to_find_are_coloured(api, client, league):
    api.play_out(api.start(names(4)))
    refit()
    panel, _ends = race(client, f"?find={league.players.get(name='P3').pk}")
    colours = {line.hovertext: line.line.color for line in panel.figure.data}
    assert colours == {"P1": theme.GOLD, "P2": theme.GREY, "P3": theme.BLUE, "P4": theme.GREY}


def test_those_who_share_the_lead_are_named_and_coloured(api, client):
    api.put(api.matches(api.start())[0], scores=[50, 50])
    refit()
    panel, _ends = race(client)
    assert panel.answer == "Ana and Ben share the lead, on 1."
    assert theme.GOLD in str(panel.figure)
