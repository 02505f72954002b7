import pytest

from tests.tournaments.pages import press
from tournaments.models import Season


def table(api, query=""):
    rows = api.get(f"/leagues/club/standings?season={Season.objects.get().pk}&{query}")["items"]
    return [(row["rank"], row["name"], row["points"]) for row in rows]


def test_places_earn_points_when_shared_and_in_pairs(api, visit):
    assert api.send("PATCH", "/leagues/club", {"place_points": [100, 80, 65]})["place_points"]
    api.play_out(api.start(list("ABCDE"), format="single-elimination", season="2026"))
    api.play_out(api.start([["B", "E"], ["C", "F"]], game="partners", season="2026"))
    api.put(api.matches(api.start(list("DEF"), season="2026"))[0], scores=[100, 0])
    assert table(api) == [
        (1, "B", 180), (2, "C", 145), (3, "A", 100), (3, "E", 100), (5, "F", 80), (6, "D", 65),
    ]  # fmt: skip
    assert (1, "B + E", 100) in table(api, "by=side")
    query = f"?season={Season.objects.get().pk}"
    assert "80 <small>(2)</small>" in visit("nobody").get(f"/leagues/club/{query}").text
    sheet = visit("nobody").get(f"/leagues/club/standings.csv{query}").text.splitlines()
    assert sheet[0].endswith("points,tournaments")
    assert sheet[1] == "1,B,3,2,0,1,250,200,50,180,2"
    api.send("PATCH", "/leagues/club", {"name": "Renamed"})
    assert table(api)[0] == (1, "B", 180)
    api.send("PATCH", "/leagues/club", {"place_points": []})
    assert table(api)[0][2] < 10


@pytest.mark.parametrize(
    ("typed", "words"),
    [("10 x", "“x” is not a number"), ("10, 20", "Place 2 cannot"), ("nan", "each from 0 to")],
)
def test_wrong_points_are_refused(visit, typed, words):
    page = visit("owner").get("/leagues/club/settings/")
    assert words in press(page, "Save", place_points=typed).text


def test_the_settings_keep_the_points(api, visit):
    owner = visit("owner")
    press(owner.get("/leagues/club/settings/"), "Save", place_points="10, 7.5, 5")
    press(owner.get("/leagues/club/settings/"), "Save")
    assert api.get("/leagues/club")["place_points"] == [10, 7.5, 5]
