from tests.tournaments.teams.pubs import play, team


def clubs(api, pk):
    return [(row["name"], row["played"], row["points"]) for row in api.table(pk, "by=club")]


def test_a_club_has_the_sums_of_its_players(api, visit):
    club_of = {"A": "Sur", "B": "Norte", "C": "norte", "D": None}
    pk = api.start([{"name": name, "club": club} for name, club in club_of.items()])
    api.play_out(pk)
    api.send("POST", f"/tournaments/{pk}/penalties", {"name": "C", "points": 1, "reason": "Late"})
    assert clubs(api, pk) == [("Sur", 3, 6), ("Norte", 6, 5)]
    reader = visit("nobody")
    assert "By club" in reader.get(f"/tournaments/{pk}/").text
    assert 'class="name">Norte' in reader.get(f"/tournaments/{pk}/?by=club").text
    assert "2,Norte,6,3,0,3" in reader.get(f"/tournaments/{pk}/standings.csv?by=club").text


def test_without_clubs_there_is_no_such_table(api, visit):
    pk = api.start()
    assert clubs(api, pk) == []
    assert "By club" not in visit("nobody").get(f"/tournaments/{pk}/?by=club").text


def test_legs_count_for_the_players_club_or_else_for_the_teams(api):
    lion = team("Lion") | {"club": "Red"}
    lion["players"][0] = {"name": "Lion 1", "club": "Guests"}
    pk = api.start([lion, team("Swan") | {"club": "White"}], card=[1, 1, 2])
    play(api, pk, [1, 1, 2], "Lion", 2, "Swan")
    assert clubs(api, pk) == [("White", 4, 4), ("Guests", 1, 2), ("Red", 3, 2)]
