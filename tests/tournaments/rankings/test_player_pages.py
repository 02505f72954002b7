import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.tournaments.club import names, refit
from tests.tournaments.rankings.test_dashboards import ladder, log, rows
from tournaments.leagues import manage
from tournaments.models import League, Player, Rating
from tournaments.rankings.web import player_views


def pk_of(name):
    return Player.objects.get(name=name).pk


def page_of(name, rest=""):
    return f"/players/{pk_of(name)}/{rest}"


def listed(page):
    return [
        (
            each.outcome,
            [str(partner) for partner in each.partners],
            each.score,
            [(str(side.players[0]), side.score) for side in each.opponents],
        )
        for each in page.context["matches"]
    ]


def test_the_latest_matches_and_form_show_before_any_rating(api, client):
    pk = ladder(api)
    log(api, pk, "<b>Ben", "Ana", "2024-03-09", scores=[9, 2])
    for day in range(1, 6):
        log(api, pk, "Ana", "Cleo", f"2024-03-0{day}", scores=[day, 2])
    page = client.get(page_of("Ana"))
    assert page.context["outcomes"] == ["drawn", "won", "won", "won", "lost"]
    assert listed(page)[:2] == [("lost", [], 2, [("<b>Ben", 9)]), ("won", [], 5, [("Cleo", 2)])]
    assert "&lt;b&gt;Ben" in page.text
    assert "<b>Ben" not in page.text


def test_a_player_without_matches_has_a_page(api, client):
    api.create()
    for rest in ("", "matches/"):
        assert "No matches yet." in client.get(page_of("Ana", rest)).text


def test_a_forfeit_has_no_score_and_the_lowest_score_may_win(api, client):
    pk = ladder(api, rules={"wins": "lowest"})
    log(api, pk, "Ana", "Ben", scores=[3, 40])
    log(api, pk, "Ana", "Ben", "2024-03-02", forfeit=[0])
    assert listed(client.get(page_of("Ana"))) == [
        ("lost", [], None, [("Ben", None)]),
        ("won", [], 3, [("Ben", 40)]),
    ]


def test_a_head_to_head_lists_the_matches_against_each_other_and_as_partners(api, client):
    pk = ladder(api)
    log(api, pk, ["Ana", "Ben"], ["Cleo", "Dov"], "2024-03-01")
    log(api, pk, ["Ben", "Cleo"], ["Ana", "Dov"], "2024-03-02")
    log(api, pk, ["Ana", "Eve"], ["Cleo", "Dov"], "2024-03-03")
    refit()
    for rest in ("", "matches/"):
        assert listed(client.get(page_of("Ana", f"{rest}?with={pk_of('Ben')}"))) == [
            ("lost", ["Dov"], 4, [("Ben", 9)]),
            ("won", ["Ben"], 9, [("Cleo", 4)]),
        ]
    apart = client.get(page_of("Ben", f"matches/?with={pk_of('Eve')}"))
    assert "They have not played in the same match." in apart.text


def test_only_a_player_of_the_same_league_can_be_compared(api, client, organiser):
    log(api, ladder(api), "Ana", "Ben")
    other = manage.create_league("Other", organiser)
    stranger = Player.objects.create(league=other, name="Stranger")
    for wanted in (stranger.pk, pk_of("Ana"), "x", "9" * 30):
        assert client.get(page_of("Ana", f"matches/?with={wanted}")).status_code == 404
        page = client.get(page_of("Ana", f"?with={wanted}"))
        assert (page.status_code, page.context["other"]) == (200, None)
    League.objects.update(is_public=False)
    assert client.get(page_of("Ana", "matches/")).status_code == 404


def test_all_matches_are_paged(api, client, monkeypatch):
    monkeypatch.setattr(player_views, "MATCHES_A_PAGE", 2)
    pk = ladder(api)
    for score in (5, 6, 7):
        log(api, pk, "Ana", "Ben", scores=[score, 0])
    pages = [client.get(page_of("Ana", f"matches/?page={number}")) for number in (1, 2)]
    assert [[each.score for each in page.context["matches"]] for page in pages] == [[7, 6], [5]]


def test_each_leg_is_a_match_that_leads_to_its_fixture(api, client):
    teams = [{"name": name, "players": [f"{name} 1", f"{name} 2"]} for name in ("Bell", "Crown")]
    [match] = api.matches(api.start(teams, card=[1, 1, 1], card_score="points"))
    home, away = (side[0] for side in match["sides"])
    # A score that equals another player's id must not put the leg on their page.
    lure = pk_of(f"{home} 2")
    scores = [lure, lure + 100]
    legs = [{"sides": [[f"{home} 1"], [f"{away} {n}"]], "scores": scores} for n in (1, 2)]
    api.put(match, legs=[*legs, {"forfeit": [0]}])
    page = client.get(page_of(f"{home} 1"))
    assert listed(page) == [("lost", [], lure, [(f"{away} {n}", scores[1])]) for n in (2, 1)]
    assert f'href="/matches/{match["id"]}/"' in page.text
    assert listed(client.get(page_of(f"{home} 2"))) == []
    met = client.get(page_of(f"{away} 2", f"matches/?with={pk_of(f'{home} 1')}"))
    assert listed(met) == [("won", [], scores[1], [(f"{home} 1", lure)])]
    assert "/teams/" in client.get(page_of(home, "matches/")).url


def test_honours_come_first(api, client):
    api.play_out(api.start(names(3), name="Spring cup"))
    refit()
    assert "1 title" in (page := client.get(page_of("P1")).text)
    assert page.index("Champion") < page.index("Beside the league")
    assert "Runner-up" in client.get(page_of("P2")).text
    assert "Runner-up" not in client.get(page_of("P3")).text


@pytest.fixture
def regulars(api):
    pk = ladder(api)
    for _ in range(3):
        for winner, loser, points in (("Ana", "Ben", 30), ("Ana", "Cleo", 30), ("Ben", "Cleo", 12)):
            log(api, pk, winner, loser, hands=[[points, 0]])
    refit()


def test_each_figure_stands_beside_the_league_s(regulars, client):
    page = client.get(page_of("Ben"))
    [(_rating, stats, _change)] = page.context["figures"]
    assert [(each.key, each.value, each.average, each.percentile) for each in stats[1:]] == [
        ("wins", "50%", "50%", 50),
        ("scored", "6.0", "12.0", 50),
        ("conceded", "15.0", "12.0", 50),
    ]
    assert "League average: 12.0" in page.text
    assert client.get(page_of("Ana")).text.count("Better than 100% of the others") == 4
    assert rows(client.get(page_of("Ben", "?csv=points")))[1] == ["Ben", "6", "6.0", "15.0"]
    assert len(rows(client.get(page_of("Ben", "?csv=form")))) == 7
    assert client.get(page_of("Ben", "?csv=endings")).status_code == 404


def test_a_change_in_strength_has_its_interval(regulars, client):
    assert "Change in strength" not in client.get(page_of("Ana")).text
    Rating.objects.update(change=35.2, change_low=-80, change_high=150)
    assert "strength: +35 (95% interval: −80 to +150)" in client.get(page_of("Ana")).text


def test_a_rating_from_before_the_comparisons_still_shows(regulars, client):
    for rating in Rating.objects.all():
        del rating.profile["peers"]
        rating.save()
    page = client.get(page_of("Ben")).text
    assert "<b>15.0</b>" in page
    assert "League average" not in page


def test_more_matches_take_no_more_queries(api, client):
    pk = ladder(api)

    def counts_with(players):
        for number in range(players):
            log(api, pk, ["Ana", f"P{number}"], ["Ben", f"Q{number}"])
        refit()
        counts = []
        for rest in ("", "matches/", f"?with={pk_of('Ben')}", f"matches/?with={pk_of('Ben')}"):
            path = page_of("Ana", rest)
            with CaptureQueriesContext(connection) as queries:
                assert client.get(path).status_code == 200
            counts.append(len(queries))
        return counts

    assert counts_with(2) == counts_with(8)
