import pytest
from django.test import Client

from analytics.results import MatchResult, Side, Wins
from analytics.summaries.streaks import Streaks, streaks_of, winning_margin
from tests.tournaments.club import refit
from tests.tournaments.leagues.front import card, import_file, log, words
from tournaments.models import League, Player
from tournaments.rankings import honours

HONOURS = "/leagues/club/honours/"


def roll():
    """The roll, which must be the same before the worker has run and after."""

    def read():
        found = honours.current(League.objects.get(slug="club")).honours
        return [(str(e.tournament or e.season), e.place, e.player.name) for e in found]

    before = read()
    refit()
    assert read() == before
    return before


def match(one, other, **more):
    return MatchResult((Side(("a",), one), Side(("b",), other)), **more)


def test_a_draw_ends_a_run_and_a_walkover_neither_ends_it_nor_adds_to_it():
    walkover = MatchResult((Side(("a",), 0), Side(("b",), 0, forfeited=True)))
    results = [match(2, 1), walkover, match(2, 1), match(1, 1), match(2, 1)]
    assert streaks_of(results)["a"] == Streaks(played=4, longest=2, current=1)
    assert winning_margin(walkover) == 0


def test_a_margin_is_over_the_next_best_whichever_score_wins():
    sides = tuple(Side((str(score),), score) for score in (10, 25, 90))
    assert winning_margin(MatchResult(sides)) == 65
    assert winning_margin(MatchResult(sides, wins=Wins.LOWEST)) == 15


def test_both_of_a_pair_are_champions_until_the_final_is_corrected(api):
    pk = api.start([["Ana", "Ben"], ["Caro", "Dani"]], format="single-elimination", game="partners")
    assert roll() == []
    api.play_out(pk)
    assert roll() == [("Cup", 1, "Ana"), ("Cup", 1, "Ben"), ("Cup", 2, "Caro"), ("Cup", 2, "Dani")]
    assert "Champion: Ana, Ben Runner-up: Caro, Dani" in card("roll", HONOURS)
    (final,) = api.matches(pk)
    api.put(final, scores=final["scores"][::-1], revision=final["revision"], reason="Swapped")
    assert [each.place for each in honours.of_player(Player.objects.get(name="Ana"))] == [2]
    assert "Champion: Caro, Dani" in card("roll", HONOURS)
    assert roll()[0] == ("Cup", 1, "Caro")


def test_a_shared_title_has_no_runner_up(api):
    pk = api.start()
    api.put(api.matches(pk)[0], scores=[100, 100])
    assert roll() == [("Cup", 1, "Ana"), ("Cup", 1, "Ben")]


def test_a_season_has_champions_only_once_the_next_has_begun(api, league):
    api.play_out(api.start(season="Spring"))
    assert ("Spring", 1, "Ana") not in roll()
    spring = league.seasons.get().get_absolute_url()
    assert card("leads", spring).startswith("Leads Ana")
    api.play_out(api.start(["Ben", "Caro"], season="Autumn", name="Shield"))
    assert [each for each in roll() if each[0] in ("Spring", "Autumn")] == [
        ("Spring", 1, "Ana"),
        ("Spring", 2, "Ben"),
    ]
    assert card("leads", spring).startswith("Champions Ana")


def test_a_merged_player_keeps_the_titles_of_both_names(api):
    api.play_out(api.start(["Ana", "Zoe"]))
    api.play_out(api.start(["Chela", "Zoe"], name="Shield"))
    refit()
    api.confirming.send("POST", "/leagues/club/merges", {"keep": "Ana", "drop": "Chela"})
    page = words(Client().get(HONOURS).text)
    assert "Most tournaments won 2 Ana" in page
    assert "Chela" not in page
    assert [name for _event, place, name in roll() if place == 1] == ["Ana", "Ana"]


def test_a_file_that_may_grow_crowns_nobody(api):
    import_file(api, b"a,b,score_a,score_b\nAna,Ben,100,20\n")
    assert roll() == []
    assert "Widest win 80 Ana 100 – Ben 20" in words(Client().get(HONOURS).text)


@pytest.mark.parametrize("has_worker", [False, True])
def test_each_game_has_its_own_records(api, has_worker):
    block, draw = (api.start([], format="ladder", game=g, name=g) for g in ("block", "draw"))
    for day, (winner, loser) in enumerate(["AB", "AB", "AC", "BA", "BC"], 1):
        log(api, block, winner, loser, day, [100, 10 * day])
    log(api, draw, "C", "A", 9, [100, 99])
    if has_worker:
        refit()
    of_block, of_draw = words(Client().get(HONOURS).text).split("Records: ")[1:]
    assert "Most matches 4 A, B Longest run of wins 3 A" in of_block
    assert "still going 2 B Widest win 90 A 100 – B 10" in of_block
    assert "Widest win 1 C 100 – A 99" in of_draw


def test_a_large_league_shows_no_outdated_roll_while_it_waits(api, monkeypatch):
    monkeypatch.setattr("tournaments.standings.tables.SMALL", 1)
    pk = api.start(["Ana", "Ben", "Caro"])
    api.play_out(pk)
    assert "being counted" in Client().get(HONOURS).text
    refit()
    assert "Champion: Ana Runner-up: Ben" in card("roll", HONOURS)
    api.send("PATCH", f"/tournaments/{pk}", {"name": "Shield"})
    assert "Cup" not in Client().get(HONOURS).text
