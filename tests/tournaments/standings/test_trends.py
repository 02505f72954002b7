import re
from datetime import date
from random import Random

import pytest
from django.core.cache import cache

from tests.tournaments.club import names, refit
from tests.tournaments.rankings.test_dashboards import ladder, log
from tournaments.models import League, Match, Result, StoredTable, Tournament
from tournaments.standings import stored_results, tables, trends
from tournaments.standings.counting import Scope


def shown(pk=None, by="player", stage=""):
    """Return each name's form, as initials, and the places that it gained."""
    scope = Scope(League.objects.get(), None, pk and Tournament.objects.get(pk=pk), stage)
    rows, found = tables.for_page(scope, by).rows, tables.trends_of(scope, by)
    of_rows = {row.name: found.of(row) for row in rows}
    return {name: ("".join(o[0] for o in form), up) for name, (form, up) in of_rows.items()}


def ranks(api, pk):
    return {row["name"]: row["rank"] for row in api.table(pk)}


def enter(api, matches, dice):
    for match in matches:
        api.put(match, scores=dice.sample([100, dice.randrange(99)], 2))


@pytest.mark.parametrize("small", [1_000, 2], ids=["counted", "stored"])
@pytest.mark.parametrize("order", [["points", "difference"], ["points", "buchholz"]])
def test_a_move_is_from_the_table_as_it_stood_after_the_round_before(
    api, monkeypatch, small, order
):
    monkeypatch.setattr(tables, "SMALL", small)
    dice, pk = Random(1), api.start(names(7), format="swiss", rounds=4, order=order)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "P1", "points": 1, "reason": "x"})
    for _round in range(2):
        enter(api, api.matches(pk, "ready"), dice)
        before = ranks(api, pk)
        api.next_round(pk)
    enter(api, api.matches(pk, "ready"), dice)
    refit()
    assert StoredTable.objects.exists() == (small == 2)
    moves = {name: before[name] - rank for name, rank in ranks(api, pk).items()}
    assert any(moves.values())
    assert {name: up for name, (_form, up) in shown(pk, "side").items()} == moves
    assert sum(len(form) for form, _up in shown(pk, "side").values()) == 18  # No bye is in it.


def test_form_is_the_last_five_by_the_day_played_and_a_newcomer_has_no_arrow(api, client):
    pk = ladder(api)
    log(api, pk, "Ben", "Ana", "2024-03-09")
    log(api, pk, "Cleo", "Ana", "2024-03-09")
    for day in (1, 2):
        log(api, pk, "Ana", "Ben", f"2024-03-0{day}", scores=[5, 4])
    log(api, pk, "Ana", "Ben", "2024-03-03", scores=[4, 4])
    log(api, pk, "Ben", "Ana", "2024-03-04", scores=[5, 4])
    expected = {"Ben": ("lldww", 1), "Ana": ("wdlll", -1), "Cleo": ("w", 0)}
    assert shown() == shown(pk) == expected
    page = client.get("/leagues/club/").text
    assert "Table, by points" in page
    assert 'aria-label="Up 1 place">▲1' in page
    assert 'aria-label="Win, Draw, Loss, Loss, Loss"' in page
    assert "places gained or lost on Sat 9 Mar 2024" in page


def test_a_postponed_match_is_the_latest_whatever_its_round(api):
    pk = api.start(names(4))
    postponed, *others = api.matches(pk)
    enter(api, others, Random(3))
    for number in (1, 2, 3):
        Result.objects.filter(match__round=number).update(played_on=date(2024, 3, number))
    before = ranks(api, pk)
    loser = max((0, 1), key=lambda side: before[postponed["sides"][side][0]])
    api.put(postponed, scores=[500, 0] if loser == 0 else [0, 500])
    moves = {name: before[name] - rank for name, rank in ranks(api, pk).items()}
    assert any(moves.values())
    assert {name: up for name, (_form, up) in shown(pk).items()} == moves
    assert shown(pk)[postponed["sides"][loser][0]][0][-1] == "w"


def test_the_bye_of_a_round_that_is_only_paired_leaves_the_arrows(api):
    dice, pk = Random(2), api.start(names(7), format="swiss", rounds=4)
    enter(api, api.matches(pk, "ready"), dice)
    before = ranks(api, pk)
    api.next_round(pk)
    enter(api, api.matches(pk, "ready"), dice)
    api.next_round(pk)
    moves = {name: before[name] - rank for name, rank in ranks(api, pk).items()}
    assert {name: up for name, (_form, up) in shown(pk).items()} == moves


def test_a_knockout_has_form_and_no_arrows(api, client):
    pk = api.start(names(8), format="single-elimination")
    api.play_out(pk)
    assert shown(pk)["P1"] == ("www", 0)
    assert not any(up for _form, up in shown(pk).values())
    assert "Table, by the round reached" in client.get(f"/tournaments/{pk}/").text


def test_a_pair_has_one_form_and_a_club_has_none(api, client):
    pairs = [[{"name": name, "club": "Sur"} for name in pair] for pair in ("AB", "CD")]
    pk = api.start(pairs, game="partners", matches_per_pair=2)
    api.play_out(pk)
    assert shown(pk, "side") == {"A + B": ("ww", 0), "C + D": ("ll", 0)}
    assert 'aria-label="Win, Win"' in client.get(f"/tournaments/{pk}/").text
    assert "form-guide" not in client.get(f"/tournaments/{pk}/?by=club").text


def test_a_group_s_form_leaves_out_the_knockout(api, client):
    pk = api.start(names(6), groups=2, qualifiers=1)
    api.play_out(pk)
    stage = Match.objects.filter(seats__player__name="P1", key="").first().stage
    assert (shown(pk, "side", stage)["P1"][0], shown(pk, "side")["P1"][0]) == ("ww", "www")
    page = client.get(f"/tournaments/{pk}/").text
    assert 'aria-label="Win, Win"' in page
    assert 'aria-label="Win, Win, Win"' in page


@pytest.mark.parametrize("by", ["player", "side"])
@pytest.mark.parametrize("forfeits", [False, True])
def test_a_stored_table_has_the_trends_of_a_counted_one(api, monkeypatch, by, forfeits):
    dice, pk = Random(4), ladder(api, rules={"wins": "lowest"}, order=["for"])
    for number in range(16):
        a, b, c, d = dice.sample(names(5), 4)
        scores = {"scores": [dice.randrange(10 + 9 * number) for _side in range(2)]}
        result = {"forfeit": [0]} if forfeits and number % 5 == 0 else scores
        log(api, pk, [a, b], [c, d], f"2024-03-0{number // 4 + 1}", **result)
    counted = shown(pk, by)
    assert any(up for _form, up in counted.values())
    monkeypatch.setattr(tables, "SMALL", 2)
    cache.clear()
    refit()
    assert shown(pk, by) == counted


def test_a_large_table_s_page_counts_nothing_and_shows_no_stale_form(api, client, monkeypatch):
    monkeypatch.setattr(tables, "SMALL", 2)
    pk = ladder(api)
    for day in (1, 2, 3):
        log(api, pk, "Ana", "Ben", f"2024-03-0{day}")
    log(api, pk, "Cleo", "Dov", "2024-03-03")
    refit()
    log(api, pk, "Dov", "Cleo", "2024-03-03")
    with monkeypatch.context() as patch:
        patch.setattr(stored_results, "played", lambda matches: pytest.fail("It read them all."))
        assert 'aria-label="Win, Win, Win"' in client.get(f"/tournaments/{pk}/").text
        assert shown(pk)["Cleo"] == ("", 0)
    refit()
    assert shown(pk)["Cleo"] == ("wl", 0)


def test_a_table_that_was_stored_without_trends_gets_them_from_the_next_refit(api, monkeypatch):
    monkeypatch.setattr(tables, "SMALL", 2)
    pk = api.start(names(3))
    api.play_out(pk)
    refit()
    StoredTable.objects.update(trend={})
    assert shown(pk)["P1"] == ("", 0)
    api.create(name="Another")
    refit()
    assert shown(pk)["P1"][0] == "ww"


def test_the_earlier_table_is_counted_once_a_round_and_again_after_a_correction(
    api, client, monkeypatch
):
    counts, count = [], trends.standings
    monkeypatch.setattr(trends, "standings", lambda *a, **k: counts.append(1) or count(*a, **k))
    dice, pk = Random(1), api.start(names(6), format="swiss", rounds=3)
    enter(api, api.matches(pk, "ready"), dice)
    api.next_round(pk)
    for match in api.matches(pk, "ready"):
        enter(api, [match], dice)
        client.get(f"/tournaments/{pk}/")
    assert len(counts) == 1
    api.put(api.matches(pk)[0], scores=[0, 150], revision=1, reason="Misread")
    client.get(f"/tournaments/{pk}/")
    assert len(counts) == 2


def test_a_phone_keeps_every_column_that_decided_a_place(api, client):
    pk = ladder(api, order=["win-rate", "points", "difference", "for"])
    log(api, pk, "Ana", "Ben", scores=[9, 4])
    log(api, pk, "Cleo", "Dov", scores=[8, 3])
    page = client.get(f"/tournaments/{pk}/").text
    kept = set(re.findall(r'<td class="([\w-]+)(?: decides)?">', page))
    assert kept == {"win-rate", "for", "played", "points"}
    assert "Table, by “Share of matches won”" in page
