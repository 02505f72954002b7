"""A player who gave no name is spoken to, and is never "Player A" on their own pages."""

import pytest

from tests.tournaments.rooms.reviewed import played, reviewed
from tournaments.rooms import own_rooms, reviews


@pytest.mark.slow
def test_the_table_the_review_and_the_exercises_say_you(client, db):
    seat = reviewed(played())
    address, mistakes = seat.get_absolute_url(), reviews.mistakes_of(seat)
    assert mistakes
    assert client.get(f"{address}news/").json()["sides"] == ["You", "Kit"]
    assert own_rooms.of(seat).listed_sides[0].names == ["You"]
    pages = [client.get(f"{address}replay/"), client.get(f"{address}replay/?game=1&hand=1")]
    for number, mistake in enumerate(mistakes, 1):
        pages.append(client.get(f"{address}again/{number}/", {"move": mistake["best"]}))
    for page in pages:
        assert page.status_code == 200
        assert "Player A" not in page.text
