"""Signing up by a link: who is meant, what a stranger may be told, and where to sit."""

import pytest
from django.test import Client

from tests.tournaments.pages import asked, press
from tournaments.hall import arrivals
from tournaments.models import Player, Tournament

MARIA = {"name": "María Lopez", "club": "North", "number": "DNI-12345678Z"}


class Event:
    def __init__(self, api, **plan):
        self.pk = api.create([], format="swiss", **plan)["id"]
        self.open()

    def open(self):
        arrivals.set_sign_up(Tournament.objects.get(pk=self.pk), is_open=True)
        self.link = f"/join/{Tournament.objects.get(pk=self.pk).sign_up_code}/"

    def sign_up(self, name, phone=None, **more):
        return press((phone or Client()).get(self.link), "Sign me up", name=name, **more)

    def entrants(self):
        return [str(each) for each in Tournament.objects.get(pk=self.pk).entrants.all()]


@pytest.fixture
def event(api):
    return Event(api)


def make_private(api):
    api.send("PATCH", "/leagues/club", {"public": False})


def answers(page):
    return list(page.context["questions"][0].choices.values())


def type_answer(page, text):
    return press(page, "Continue", **{page.context["questions"][0].field_name: text})


def test_a_second_john_brown_is_told_of_the_first_and_asked_what_tells_them_apart(event):
    event.sign_up("John Brown")
    page = event.sign_up("John Brown", number="17")
    assert "has already signed up for this event" in asked(page)[0]
    assert answers(page) == ["I signed up earlier, as John Brown", "Someone else, who is new here"]
    page = type_answer(press(page, "Someone else"), "Junior")
    assert "John Brown (Junior) is signed up" in page.text
    assert event.entrants() == ["John Brown", "John Brown (Junior)"]
    assert [each.number for each in Player.objects.order_by("pk")] == ["", "17"]


def test_an_addition_that_is_taken_is_asked_for_again(event):
    event.sign_up("John Brown")
    type_answer(press(event.sign_up("John Brown"), "Someone else"), "Junior")
    page = type_answer(press(event.sign_up("John Brown"), "Someone else"), "junior")
    type_answer(page, "Leeds")
    assert event.entrants()[2] == "John Brown (junior) (Leeds)"


def test_next_month_either_of_them_can_type_the_plain_name(api, event):
    event.sign_up("John Brown")
    type_answer(press(event.sign_up("John Brown", number="17"), "Someone else"), "Junior")
    later = Event(api)
    assert answers(later.sign_up("John Brown"))[:2] == [
        "I have played here before, as John Brown",
        "I have played here before, as John Brown (Junior)",
    ]
    later.sign_up("John Brown", number="17")
    assert later.entrants() == ["John Brown (Junior)"]


def test_a_shared_tablet_still_asks(event):
    tablet = event.sign_up("John Brown").client
    assert "Signed up from this phone: John Brown." in tablet.get(event.link).text
    assert "Was that you?" in asked(event.sign_up("John Brown", tablet))[0]


def test_the_first_of_two_is_told_how_he_is_listed_now(event):
    first = event.sign_up("José García")
    press(event.sign_up("José García", club="Sur"), "Someone else")
    seen = {"Seen-Revision": first.wsgi_request.followed.version}
    update = first.client.get(first.wsgi_request.path, headers=seen)
    assert "look for “José García (#1)”" in update.text


def test_a_public_league_offers_a_look_alike_without_the_number(api, event):
    api.create([MARIA, "Ben"])
    page = event.sign_up("María Lopes")
    assert answers(page)[0] == "I have played here before, as María Lopez, North"
    assert "DNI" not in page.text


def test_a_private_league_quotes_only_what_was_typed(api, event):
    api.create([MARIA, "Ben"])
    make_private(api)
    page = event.sign_up("Maria Lopez")
    assert answers(page)[0] == "I have played here before, as Maria Lopez"
    assert not any(secret in page.text for secret in ("María", "North", "DNI"))
    press(page, "I have played")
    assert "Lopez" not in event.sign_up("María Lopes").text
    assert event.entrants() == ["María Lopez", "María Lopes"]


def test_a_private_leagues_namesakes_give_their_club_unless_the_phone_knows_them(api, event):
    api.create([{"name": "Pedro", "club": club} for club in ("Norte", "Sur")])
    make_private(api)
    page = event.sign_up("Pedro")
    assert "Norte" not in page.text
    page = press(page, "already in this league")
    assert "Norte" not in page.text
    assert "does not tell us which" in type_answer(page, "Este").text
    phone = type_answer(press(event.sign_up("Pedro"), "already in this league"), "sur").client
    assert event.entrants() == ["Pedro (Sur)"]
    page = Event(api).sign_up("Pedro", phone)
    assert answers(page)[0] == "I have played here before, as Pedro (Sur)"
    assert "Norte" not in page.text


def test_a_phone_is_led_to_its_own_seat_alone_even_after_sign_up_closes(api, event):
    make_private(api)
    page = event.sign_up("Ana")
    path, phone = page.wsgi_request.path, page.client
    assert "Where do I sit?" in page.text
    assert event.link in page.text
    event.open()
    assert "/join/" not in phone.get(path).text
    for name in ("Ben", "Cleo", "Dev"):
        event.sign_up(name)
    arrivals.set_sign_up(Tournament.objects.get(), is_open=False)
    api.next_round(event.pk)
    own, other = sorted(api.matches(event.pk), key=lambda match: ["Ana"] not in match["sides"])
    text = phone.get(path).text
    assert f"<b>{own['table']}</b>" in text
    assert not any(name in text for (name,) in other["sides"])
    assert Client().get(path).status_code == 404
    assert (
        phone.get(f"/tournaments/{api.create(['Ana', 'Ben'])['id']}/seats/mine/").status_code == 404
    )


def test_a_phone_with_a_spoilt_cookie_is_led_to_everybodys_seats(event):
    page = event.sign_up("Ana")
    page.client.cookies["signed-up"] = "spoilt"
    assert page.client.get(page.wsgi_request.path).url == f"/tournaments/{event.pk}/seats/"


@pytest.mark.parametrize("typed", ["José García", "Jose Garcia"])
def test_in_a_private_league_each_of_two_namesakes_comes_back_as_himself(api, event, typed):
    api.create(["José García", "José García (Junior)"])
    make_private(api)
    page = press(event.sign_up(typed), "Another player of that name")
    assert "Junior" not in page.text
    type_answer(page, "junior")
    page = event.sign_up(typed)
    assert asked(page)[0].startswith("We already have a player")
    assert "Junior" not in page.text
    press(page, f"I have played here before, as {typed}, with no club and nothing added")
    assert event.entrants() == ["José García (Junior)", "José García"]
    assert Player.objects.count() == 2


@pytest.mark.parametrize("is_public", [True, False])
def test_a_club_written_another_way_does_not_double_a_player(api, event, is_public):
    api.create([MARIA, "Ben"])
    api.send("PATCH", "/leagues/club", {"public": is_public})
    event.sign_up("Sam Hill", club="Leeds")
    page = event.sign_up("Sam Hill", club="Leeds DC")
    assert "Was that you?" in asked(page)[0]
    press(page, "I signed up earlier")
    press(event.sign_up("María Lopez", club="North DC"), "I have played")
    assert event.entrants() == ["Sam Hill", "María Lopez"]
    assert Player.objects.count() == 3


def test_punctuation_in_a_number_does_not_matter(api, event):
    api.create([MARIA, "Ben"])
    event.sign_up("María Lopez", number="dni-12345678-Z")
    assert event.entrants() == ["María Lopez"]
    api.create([MARIA | {"number": "DNI 12.345.678 Z"}, "Ben"])
    assert [each.number for each in Player.objects.order_by("pk")] == [MARIA["number"], ""]


@pytest.mark.parametrize("is_known", [True, False])
def test_a_partner_of_the_same_name_is_never_the_one_who_signs_up(api, is_known):
    event = Event(api, game="partners")
    if is_known:
        api.create(["Tom Lee", "Ben"])
    page = event.sign_up("Tom Lee", partner="Tom Lee")
    if is_known:
        assert len(asked(page)) == 1
        page = press(page, "I have played")
    assert asked(page)[0].startswith("Your partner is not the only “Tom Lee”")
    type_answer(page, "Junior")
    assert event.entrants() == ["Tom Lee + Tom Lee (Junior)"]
