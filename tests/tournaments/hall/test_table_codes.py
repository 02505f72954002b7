import pytest
from django.test import Client

from tests.tournaments.club import names
from tests.tournaments.pages import press
from tournaments.hall.table_codes import revoke_code, table_codes
from tournaments.models import League, Result, Tournament


@pytest.fixture
def pk(api):
    return api.start(names(4), format="swiss")


@pytest.fixture
def card(pk):
    return table_codes(Tournament.objects.get())[0].get_absolute_url()


@pytest.fixture
def match(api, pk):
    return api.matches(pk)[0]


@pytest.fixture
def send(card, match):
    def post(lines, sender="phone", **sheet):
        sheet = {"match": match["id"], "revision": 0, "sender": sender, "lines": lines} | sheet
        phone = Client(enforce_csrf_checks=True)
        return phone.post(f"{card}sheet/", sheet, content_type="application/json").status_code

    return post


def test_sending_twice_is_one_result_that_counts_only_when_confirmed(api, pk, match, send):
    assert send([[60, 0], [45, 0]]) == send([[60, 0], [45, 0]]) == 200
    assert Result.objects.count() == 1
    assert (api.again(match)["status"], api.table(pk)[0]["played"]) == ("submitted", 0)
    api.next_round(pk, 409)


def test_phones_that_disagree_make_a_dispute_until_one_gives_way(api, match, send):
    send([[100, 0]])
    send([[0, 100]], "other")
    assert api.again(match)["status"] == "disputed"
    send([[40, 0], [60, 0]], "other")
    assert api.again(match)["status"] == "submitted"


def test_an_older_sheet_that_arrives_late_does_not_replace_a_newer(send):
    assert send([[0, 105]], sequence=3) == 200
    assert send([[105, 0]], sequence=1) == 409
    assert Result.objects.get().scores == [0, 105]


def test_a_card_cannot_change_a_confirmed_result(api, match, send):
    send([[40, 0], [60, 0]])
    confirmed = api.put(match, scores=[100, 0])
    assert confirmed["hands"] == [[40, 0], [60, 0]]
    assert send([[40, 0], [60, 0]]) == 200
    assert send([[0, 100]]) == send([[0, 100]], revision=1) == 409
    assert api.again(match) == confirmed


def test_a_card_serves_its_own_table_in_every_round(api, pk, card, send, client):
    assert send([[100, 0]], match=api.matches(pk)[1]["id"]) == 409
    api.play_out(pk)
    api.next_round(pk)
    assert client.get(card).context["match"].pk == api.matches(pk, "ready")[0]["id"]
    assert send([[1, 100]]) == 409
    assert len(api.matches(pk, "ready")) == 2


def test_a_sheet_kept_from_before_a_swap_is_refused(api, pk, send):
    one, other = (match["sides"][0][0] for match in api.matches(pk))
    api.send("POST", f"/tournaments/{pk}/swaps", {"players": [one, other]})
    assert send([[100, 0]]) == 409


def test_a_revoked_card_stops_working(pk, card, send, visit):
    League.objects.update(is_public=False)
    assert visit("nobody").get(card).status_code == 200
    assert "P3" in visit("nobody").get(f"{card}seats/").text
    visit("organiser").post(f"/tournaments/{pk}/hall/revoke/", {"table": "1"})
    assert visit("nobody").get(card).status_code == send([[100, 0]]) == 404


@pytest.mark.parametrize("lines", [[], [[1]], [[1, -1]], [["1", 2]], "x"])
def test_a_bad_sheet_is_refused(send, lines):
    assert send(lines) == 422


def test_players_sign_up_by_link_and_those_checked_in_start(api, visit):
    pk, organiser = api.create([], format="swiss")["id"], visit("organiser")
    page = organiser.post(f"/tournaments/{pk}/hall/sign-up/", {"open": ""}, follow=True)
    link = page.context["join_url"]
    for name in ("Ana", "Ben", "Cleo"):
        assert "is signed up" in visit("nobody").post(link, {"name": name}, follow=True).text
    ana, ben, cleo = Tournament.objects.get().entrants.all()
    check_in = f"/tournaments/{pk}/hall/check-in/{{}}/".format
    for entrant in (ana, cleo):
        organiser.post(check_in(entrant.pk), {"present": ""})
    api.send("PATCH", f"/tournaments/{pk}", {"rounds": 2})
    api.next_round(pk)
    assert "has closed" in visit("nobody").post(link, {"name": "Dev"}).text
    assert [sorted(match["sides"]) for match in api.matches(pk)] == [[["Ana"], ["Cleo"]]]
    organiser.post(check_in(ben.pk), {"present": ""})
    api.play_out(pk)
    api.next_round(pk)
    assert "Ben" in str(api.matches(pk)[1:])


def test_links_that_have_ended_say_so(api, pk, card, visit):
    League.objects.update(is_public=False)
    assert f'<a href="{card}">' in visit("nobody").get(f"{card}seats/").text
    revoke_code(Tournament.objects.get(), 1)
    assert "This code no longer works" in visit("nobody").get(card).text
    assert "Sign-up has closed" in visit("nobody").get("/join/closed/").text


def test_a_latecomer_is_told_why_they_have_no_seat(api, pk, client):
    api.send("POST", f"/tournaments/{pk}/entrants", {"entrants": ["Late"]})
    page = client.get(f"/tournaments/{pk}/seats/")
    assert list(map(str, page.context["unseated"])) == ["Late"]
    assert "Entered, with no match in this round" in page.text


def test_checking_out_after_the_start_asks_and_then_withdraws(api, pk, visit):
    page = visit("organiser").get(f"/tournaments/{pk}/hall/")
    assert "4 of 4 here" in page.text
    page = press(page, "Check out")
    assert "P1 will be withdrawn" in page.text
    assert "3 of 4 here" in press(page, "Withdraw").text
    api.play_out(pk)
    api.next_round(pk)
    assert "P1" not in str([match["sides"] for match in api.matches(pk) if match["round"] == 2])
