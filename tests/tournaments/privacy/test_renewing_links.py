"""Somebody who loses a role can no longer use the secret links that it showed them."""

import pytest
from django.test import Client

from tests.tournaments.club import Api, confirmed
from tests.tournaments.pages import forms, press
from tournaments.accounts import users
from tournaments.leagues import members
from tournaments.models import Membership, Role

TO_DO = [
    "Share the new sign-up link of Open night.",
    "Print the table codes of Singles again.",
    "Give the captains of Pubs their new links.",
    "Send the players of Gus – Hal the new links to their seats.",
]


def statuses(codes):
    return {Client().get(f"/{at}/{code}/").status_code for at in codes for code in codes[at]}


def address(user):
    return f"/leagues/club/members/{user.memberships.get().pk}"


@pytest.mark.parametrize(("method", "body"), [("DELETE", None), ("PATCH", {"role": "scorer"})])
def test_the_api_renews_every_link_and_says_what_to_do(api, links, person, method, body):
    old = links.codes()
    renewed = api.send(method, f"{address(person('organiser'))}?confirm=true", body)["renewed"]
    assert [each["to_do"] for each in renewed] == TO_DO
    assert (statuses(old), statuses(links.codes())) == ({404}, {200})
    owner = Client()
    owner.force_login(person("owner"))
    assert {owner.get(each["url"]).status_code for each in renewed} == {200}
    card = f"/captains/{old['captains'][0]}/fixtures/{api.matches(links.pubs)[0]['id']}/card"
    Api().send("PUT", card, {"scores": [1, 0]}, 404)


def test_the_page_asks_first_and_then_links_to_what_must_be_printed(links, person, visit):
    old, action = links.codes(), f"{address(person('organiser'))}/"
    page = visit("owner").get("/leagues/club/members/")
    page = next(form for form in forms(page) if form.action == action).send("Save", role="")
    assert f"<br>• {TO_DO[1]}<br>" in page.text
    assert links.codes() == old
    page = press(page, "Go on")
    assert f'<a href="/tournaments/{links.running}/print/cards/">{TO_DO[1]}</a>' in page.text
    assert statuses(old) == {404}


def test_an_account_that_sat_in_a_seat_is_not_shown_its_new_link(league, links, person, visit):
    browser, old = visit("organiser"), links.codes()["rooms"][0]
    browser.get(f"/rooms/{old}/")
    assert f'href="/rooms/{old}' in browser.get("/play/").text
    with confirmed():
        members.set_role(league, person("organiser"), None)
    assert 'href="/rooms/' not in browser.get("/play/").text


@pytest.mark.parametrize(
    ("before", "after"), [("scorer", "player"), ("owner", "organiser"), ("player", "organiser")]
)
def test_no_link_changes_if_nobody_loses_sight_of_one(api, links, person, before, after):
    old = links.codes()
    assert api.send("PATCH", address(person(before)), {"role": after}) == {"renewed": []}
    assert (links.codes(), person_role(before)) == (old, Role[after.upper()])


def person_role(name):
    return Membership.objects.get(user__username=f"the-{name}").role


def test_a_removed_player_cannot_come_back_by_the_link_for_a_class(api, league, organiser, visit):
    link, student = members.invite(league, Role.PLAYER, organiser, reusable=True), visit("outsider")
    student.post(link)
    pk = api.get("/leagues/club/members")["items"][1]["id"]
    (renewal,) = api.send("DELETE", f"/leagues/club/members/{pk}?confirm=true")["renewed"]
    assert renewal["kind"] == "class"
    assert student.post(link).status_code == 404


def test_only_an_owner_removes_an_organiser_and_the_last_owner_stays(api, organiser, person):
    Api(person("organiser")).send("DELETE", address(organiser), status=403)
    Api(person("organiser")).send("PATCH", address(person("player")), {"role": "owner"}, 403)
    api.send("DELETE", address(organiser), status=409)


@pytest.mark.parametrize(
    ("path", "form"),
    [
        ("membership/{role}/change/", {"league": "{league}", "user": "{user}", "role": "10"}),
        ("membership/{role}/delete/", {"post": "yes"}),
        ("membership/", {"action": "delete_selected", "_selected_action": "{role}", "post": "yes"}),
        ("user/{user}/change/", {"username": "no-longer-active"}),
        ("user/{user}/delete/", {"post": "yes"}),
    ],
)
def test_the_admin_renews_them_too(league, links, person, path, form):
    user, old, browser = person("organiser"), links.codes(), Client()
    ids = {"league": league.pk, "user": user.pk, "role": user.memberships.get().pk}
    browser.force_login(users.ensure_owner())
    form = {name: value.format(**ids) for name, value in form.items()}
    page = browser.post(f"/admin/tournaments/{path.format(**ids)}", form, follow=True)
    assert TO_DO[1] in page.text
    assert statuses(old) == {404}
