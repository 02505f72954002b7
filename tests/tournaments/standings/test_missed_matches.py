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
