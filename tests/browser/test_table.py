"""A newcomer's first match, friends finding each other, and the table on small screens."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import PHONE, allow_network_errors
from tests.browser.test_accessibility import axe_faults
from tests.browser.test_play import PLAYABLE, links_to, move, open_room, wait_for_turn
from tests.programs import wait_for


def test_a_newcomers_first_match(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    page.clock.install()
    rules = {"target": 45, "hand-size": 2}
    room = {"game": "partners", "seats": ["person", *["tidy"] * 3], "rules": rules}
    [link] = links_to(site, page.request.post(f"{site.url}/api/v1/rooms", data=room).json())
    page.goto(link)
    expect(page.locator("#players bdi")).to_have_text(["Kit", "Sia", "Max"])
    page.get_by_role("button", name="Rules").tap()
    expect(page.get_by_role("dialog")).to_contain_text("The first to reach 45 wins")
    expect(page.get_by_role("dialog").get_by_role("img", name="6-6")).to_be_visible()
    assert not axe_faults(page)
    page.get_by_role("button", name="Close").tap()

    wait_for_turn(page)
    while not page.locator("#next-hand").is_visible():
        move(page)
        wait_for_turn(page)
    ending = page.locator("#caption").text_content()
    assert "All the pips that are left come to" in ending
    page.reload()
    expect(page.locator("#caption")).to_have_text(ending)
    page.get_by_role("button", name="Next hand").tap()
    page.reload()
    expect(page.locator("#hand-number")).to_have_text("2")
    page.get_by_role("link", name="Hand 1").tap()
    page.wait_for_url("**/replay/#*hand=1*")

    page.goto(f"{site.url}/play/")
    page.locator("#remembered").get_by_role("link", name="Partners").tap()
    wait_for_turn(page)
    while not page.locator("#verdict").is_visible():
        move(page)
        wait_for_turn(page)
    theirs, ours = map(int, page.locator("#players .score b").all_text_contents()[:2])
    verdict = "You and Sia win!" if ours > theirs else "Kit and Max win."
    expect(page.locator("#verdict")).to_have_text(verdict)
    page.goto(f"{site.url}/play/")
    page.get_by_role("button", name="Forget").tap()
    page.reload()
    expect(page.locator("#remembered")).to_be_hidden()


def test_a_friend_comes_gives_a_name_and_asks_for_a_rematch(new_site, new_page):
    site, host, friend = new_site().serve(), new_page(**PHONE), new_page(**PHONE)
    links = open_room(site, "draw", ["person", "person"], lead="any", target=1, **{"hand-size": 2})
    host.goto(links[0])
    expect(host.locator(PLAYABLE)).to_have_count(2)
    host.get_by_role("button", name="Make a new link").tap()
    expect(host.get_by_text("The old one no longer works")).to_be_visible()
    expect(host.locator(PLAYABLE)).to_have_count(2)
    assert not axe_faults(host)
    friend.goto(host.locator("#invitations code").text_content())
    expect(host.locator("#announcement")).to_have_text("Player B is at the table.")
    expect(host.locator("#invitations code")).to_have_count(0)
    friend.get_by_label("Your name").fill("<i>Ben")
    friend.get_by_role("button", name="Use this name").tap()
    expect(host.locator("#players bdi")).to_have_text("<i>Ben")

    table = friend.locator("#room")
    address = table.get_attribute("data-moves-url").replace("moves", "resignation")
    token = table.get_attribute("data-token")
    friend.request.post(site.url + address, headers={"Authorization": f"Bearer {token}"})
    expect(host.locator("#verdict")).to_have_text("<i>Ben resigned. You win!")
    friend.get_by_role("button", name="Rematch").tap()
    expect(host.locator("#rematch-news")).to_have_text("<i>Ben wants a rematch.")


def test_a_room_that_is_gone_is_forgotten(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    match = site.matches(site.start_tournament(entrants=["Ana", "Ben"]))[0]["id"]
    page.goto(site.api("POST", f"/matches/{match}/room")["seats"][0]["url"])
    expect(page.locator("#rack button")).to_have_count(7)
    page.goto(f"{site.url}/play/")
    expect(page.locator("#remembered li")).to_contain_text("Ana")
    site.api("DELETE", f"/matches/{match}/room")
    page.reload()
    wait_for(lambda: "room " not in page.evaluate("Object.keys(localStorage).join()"))
    expect(page.locator("#remembered")).to_be_hidden()
    allow_network_errors(page)


def test_drawing_is_not_the_main_button_while_a_tile_fits(new_site, new_page):
    site, page = new_site().serve(), new_page(**PHONE)
    page.clock.install()
    [link] = open_room(site, "draw", ["person", "tidy"])
    page.goto(link)
    draw = page.get_by_role("button", name="Draw a tile")
    wait_for_turn(page)
    while not (draw.count() and page.locator(PLAYABLE).count()):
        move(page)
        wait_for_turn(page)
    expect(draw).to_have_class("aside")
    page.locator("#rack [aria-disabled=true]").first.tap(force=True)
    expect(page.locator("#prompt")).to_contain_text("fits no open end")


@pytest.mark.parametrize(("width", "height"), [(375, 553), (667, 375)])
def test_the_table_fits_a_small_screen(new_site, new_page, width, height):
    site = new_site().serve()
    page = new_page(**PHONE | {"viewport": {"width": width, "height": height}})
    page.clock.install()
    for game, rules in (("partners", {}), ("mexican-train", {"hand-size": 20})):
        seats, clock = ["person", *["tidy"] * 3], {"seconds": 600, "reserve": 600}
        room = {"game": game, "seats": seats, "rules": rules, "clock": clock}
        page.goto(links_to(site, site.api("POST", "/rooms", room))[0])
        wait_for_turn(page)
        for part in ("#show-rules", "#players", "#table", "#clock", "#prompt", "#rack"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
        assert page.locator("#table").bounding_box()["height"] >= 120
        assert not page.evaluate("document.documentElement.scrollWidth > innerWidth")


def test_house_rules_keep_what_was_typed_and_a_friends_table_fits_either_way_up(new_site, new_page):
    site, host = new_site().serve(), new_page(**PHONE)
    host.goto(f"{site.url}/play/")
    host.get_by_text("Play with friends or anyone").tap()
    host.get_by_label("Your name").fill("Eva")
    host.get_by_label("Seats for friends").select_option("1")
    host.locator("#house-rules summary").tap()
    host.locator("#house-rules").get_by_role("link", name="Partners").tap()
    host.locator("[name=rule-target]").fill("77")
    host.get_by_role("button", name="Start with these rules").tap()

    friend = new_page(**PHONE | {"viewport": {"width": 375, "height": 553}})
    friend.goto(host.locator("#invitations code").text_content())
    expect(friend.locator("#players .ours")).to_contain_text("Eva")
    expect(friend.locator(".facts")).to_contain_text("77")
    for width, height in ((375, 553), (667, 375), (375, 553)):
        friend.set_viewport_size({"width": width, "height": height})
        for part in ("#show-rules", ".partner", ".nearest", "#give-name", "#rack"):
            expect(friend.locator(part)).to_be_in_viewport(ratio=0.99)
