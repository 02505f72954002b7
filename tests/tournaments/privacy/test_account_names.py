"""An account's name may be an e-mail address, which no visitor is shown."""

from importlib import import_module

import pytest
from django.apps import apps

from tests.tournaments.bots.test_class_contests import student
from tests.tournaments.club import FIRST
from tests.tournaments.worker import work
from tournaments.bots import ladders, performance
from tournaments.models import Bot, Player, Rating, RoomSeat, User

ADDRESS = "mark@zq-mail.org"


@pytest.fixture
def mark(league):
    return student(ADDRESS)


def test_a_bots_author_is_shown_by_number_also_in_a_name_that_was_taken(mark, client, monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)
    number = f"#{User.objects.get(username=ADDRESS).pk}"
    assert f"and you as “Author {number}”" in mark.client.get("/bots/new/").text
    mark.upload(FIRST, name="tidy")
    work()
    bot = Bot.objects.get(owner__username=ADDRESS)
    assert bot.name == f"tidy ({number})"
    rating = Rating(player=Player.objects.get(bot__bot=bot), rating=1500, low=1400, high=1600)
    monkeypatch.setattr(performance, "ladder", lambda game: [rating])
    for path in ("/ladders/block/", f"/bots/{bot.slug}/", f"/bots/{bot.slug}/1/"):
        text = client.get(path).text
        assert (f"Author {number}" in text, "zq-mail" in text) == (True, False), path
    assert (
        "zq-mail"
        not in client.get("/api/v1/bots").text + client.get(f"/api/v1/bots/{bot.slug}").text
    )
    assert mark.client.get(f"/bots/new/?from={bot.slug}").context["form"]["name"].value() == "tidy"


def test_a_seat_in_a_room_is_not_named_after_an_address(mark):
    room = mark.send("POST", "/rooms", {"game": "block", "seats": ["person", "person"]})
    assert "zq-mail" not in str(room)
    guest = student("eve@zq-mail.org")
    guest.client.get(f"/rooms/{RoomSeat.objects.get(number=1).token}/")
    seats = RoomSeat.objects.order_by("number")
    assert [each.name for each in seats] == [f"#{each.user_id}" for each in seats]


def test_the_upgrade_takes_the_address_out_of_stored_names(mark, monkeypatch):
    monkeypatch.setattr(ladders, "_schedule", lambda tournament, fit: None)
    mark.upload(FIRST, name="tidy")
    work()
    mark.send("POST", "/rooms", {"game": "block", "seats": ["person", "person"]})
    bots, players = Bot.objects.exclude(owner=None), Player.objects.exclude(bot__bot__owner=None)

    def names():
        seat = RoomSeat.objects.get(number=0)
        return bots.get().name, bots.get().slug, players.get().name, players.get().key, seat.name

    new, old = names(), f"tidy ({ADDRESS})"
    bots.update(name=old, slug="tidy-markzq-mailorg")
    players.update(name=old, key=old)
    RoomSeat.objects.filter(number=0).update(name=ADDRESS)
    migration = import_module("tournaments.migrations.0018_names_without_addresses")
    migration.take_addresses_out_of_names(apps, None)
    assert names() == new
