"""Averages' ranks, and the cross-table of teams."""

from tests.tournaments.teams.pubs import SOLIHULL, fixture, legs, play, team, walk_over


def cross_table(visit, pk):
    table = visit("nobody").get(f"/tournaments/{pk}/").context["cross_table"]
    return {row.name: [cell.text for cell in cells] for row, cells in table}


def test_equal_averages_share_a_rank_whether_a_winner_was_tapped_or_scores_were_typed(api, visit):
    pk = api.start([team("Lion"), team("Swan")], card=[1, 1, 1])
    match = fixture(api, pk, "Lion", "Swan")
    api.put(match, legs=legs(match, [1, 1, 1], {"Lion": [61, 1, 0], "Swan": [20, 0, 1]}))
    ranks = {row["name"]: row["rank"] for row in api.table(pk, "by=player") if row["played"]}
    assert ranks == {"Lion 1": 1, "Lion 2": 1, "Swan 3": 1, "Lion 3": 4, "Swan 1": 4, "Swan 2": 4}
    for order in ("points", "share"):
        page = visit("nobody").get(f"/tournaments/{pk}/averages/?order={order}")
        assert {name: row.rank for row, name, _team in page.context["rows"]} == ranks


def test_the_cross_table_has_both_meetings_and_a_walkovers_own_score(api, visit):
    teams = [team("Lion"), team("Swan")]
    pk = api.start(teams, card=SOLIHULL, walkover=[5, 4], matches_per_pair=2)
    play(api, pk, SOLIHULL, "Lion", 7, "Swan")
    walk_over(api, pk, "Lion", "Swan")
    assert cross_table(visit, pk) == {"Lion": ["", "7–2, 5–4"], "Swan": ["2–7, 4–5", ""]}


def test_the_cross_table_has_wins_and_losses_of_more_than_two_meetings(api, visit):
    api.play_out(pk := api.start(matches_per_pair=3))
    assert cross_table(visit, pk) == {"Ana": ["", "3–0"], "Ben": ["0–3", ""]}


def test_only_organisers_see_what_an_upgrade_chose_and_can_dismiss_it(api, league, visit):
    api.create([team("Lion"), team("Swan")], card=[1], season="2026")
    lion = league.teams.get(player__name="Lion")
    lion.differences.create(kind="venue", tournament="Cup", kept="Lion", other="Old Lion")
    words = "Its venue is Lion. In Cup it was Old Lion."
    assert words in visit("organiser").get("/leagues/club/").text
    for role in ("nobody", "scorer"):
        assert "Old Lion" not in visit(role).get("/leagues/club/").text
    assert api.client.delete("/api/v1/leagues/club/team-differences").status_code == 204
    assert "Old Lion" not in visit("organiser").get("/leagues/club/").text
