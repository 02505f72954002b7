"""A match that was not played never helps, and the pages say how it ranks."""

from tests.tournaments.club import names

TRAIN = {"format": "rotating", "game": "mexican-train", "table_size": 3, "rounds": 2}


def pages(client, pk):
    return [client.get(f"/tournaments/{pk}/{part}") for part in ("", "wall/")]


def test_a_forfeit_alone_at_a_table_of_three_gives_nobody_a_score(api, client):
    pk = api.start(names(6), order=["for"], **TRAIN)
    played, unplayed = api.matches(pk, "ready")
    api.put(unplayed, forfeit=[1])
    first = [[row["name"]] for row in api.table(pk) if row["rank"] == 1]
    assert first == sorted(unplayed["sides"][::2])
    api.put(played, scores=[100, 110, 150])
    assert [[row["name"]] for row in api.table(pk)[:2]] == played["sides"][:2]
    page, wall = pages(client, pk)
    for each in (page, wall):
        assert "A missed match ranks as the worst score, 150." in each.text
    assert wall.context["headings"] == ["Points scored", "Played"]


def test_a_table_in_the_order_of_its_figures_needs_no_note(api, client):
    pk = api.start(names(3), order=["for"], **TRAIN)
    api.put(api.matches(pk, "ready")[0], scores=[100, 110, 150])
    assert [each.context["order_note"] for each in pages(client, pk)] == ["", ""]


def test_an_entrant_with_no_match_is_last_where_the_highest_wins(api, client):
    pk = api.start(names(2), format="swiss", rounds=1)
    api.put(api.matches(pk)[0], scores=[100, 20])
    api.send("PATCH", f"/tournaments/{pk}", {"rounds": 2})
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    assert [row["difference"] for row in api.table(pk)] == [80, -80, 0]
    assert all("no match yet ranks below" in each.text for each in pages(client, pk))


def test_being_last_for_coming_late_does_not_earn_the_bye(api):
    pk = api.start(names(4), format="swiss", rounds=2)
    narrow, wide = api.matches(pk)
    api.put(narrow, scores=[100, 90])
    api.put(wide, scores=[100, 0])
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    api.next_round(pk)
    assert api.matches(pk, "bye")[0]["sides"] == [wide["sides"][1]]
