import json
import threading
import urllib.request
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from tests.browser.steps import PHONE, allow_network_errors, sign_in
from tests.tournaments.club import names


def open_hall(page, site, players):
    """Returns the address on each table's card."""
    site.start_tournament(format="rotating", game="partners", entrants=names(players), rounds=2)
    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/tournaments/1/print/cards/")
    return page.locator(".table-codes a").all_text_contents()


def add_hand(phone, side, points):
    phone.locator(".pads input").nth(side).fill(str(points))
    phone.get_by_role("button", name="Add the hand").tap()


def send(phone):
    phone.get_by_role("button", name="Send the result").tap()


def type_in(desk, *numbers):
    expect(desk.get_by_label("Table number")).to_be_focused()
    for number in numbers:
        desk.keyboard.type(f"{number}\n")


def test_two_rounds_from_phones_and_the_desk(new_page, site):
    desk, phone, rival, wall = new_page(), new_page(**PHONE), new_page(**PHONE), new_page()
    cards = open_hall(desk, site, 8)
    desk.goto(f"{site.url}/tournaments/1/desk/")
    desk.get_by_role("button", name="Start the clock").click()
    wall.goto(f"{site.url}/tournaments/1/wall/")
    expect(wall.get_by_role("timer")).to_contain_text("44:")

    # Table 1 makes a slip, reloads, and sends while the network is down.
    phone.goto(cards[0])
    for side, points in ((0, 120), (1, 77), (1, 999)):
        add_hand(phone, side, points)
    phone.get_by_role("button", name="Undo").tap()
    phone.locator(".pads input").first.fill("85")
    phone.reload()
    expect(phone.locator("[data-total]")).to_have_text(["120", "77"])
    for page in (phone, wall):
        page.context.set_offline(True)
    send(phone)
    expect(phone.get_by_text("No connection")).to_be_visible()
    expect(wall.get_by_text("Reconnecting")).to_be_visible()
    for page in (phone, wall):
        page.context.set_offline(False)
    expect(phone.get_by_text("Sent to the desk")).to_be_visible()
    send(phone)

    # Table 2 is typed at the desk, with a stray digit the first time.
    type_in(desk, 2, 2100, 95)
    expect(desk.get_by_role("alert")).to_contain_text("stray digit")
    desk.keyboard.press("ArrowDown")
    desk.keyboard.press("Escape")
    type_in(desk, 2, 210, 95)
    expect(desk.get_by_text("Stored at table 2")).to_be_visible()
    desk.get_by_role("button", name="Confirm 205–77").click()
    desk.get_by_role("button", name="Pair the next round").click()

    # The same card now has round 2, of which two phones give different accounts.
    expect(wall.get_by_text("Round 2")).to_be_visible()
    expect(wall.get_by_text("Reconnecting")).to_be_hidden()
    expect(phone.get_by_text("Round 2")).to_be_visible()
    expect(phone.locator("[data-total]")).to_have_text(["0", "0"])
    rival.goto(cards[0])
    for page, side in ((phone, 0), (rival, 1)):
        add_hand(page, side, 200)
        send(page)
    desk.locator("#conflicts").get_by_role("button", name="Confirm 0–200").click()
    expect(phone.get_by_text("The desk has confirmed this result")).to_be_visible()
    type_in(desk, 2, 130, 201)
    expect(wall.get_by_text("Finished")).to_be_visible()
    scores = [match["scores"] for match in site.matches(1)]
    assert scores == [[205, 77], [210, 95], [0, 200], [130, 201]]

    phone.get_by_role("link", name="Where do I sit?").tap()
    phone.get_by_label("Your name").fill("p7")
    expect(phone.locator(".place:visible")).to_have_count(1)
    allow_network_errors(desk)


def test_fifty_tables_sending_at_one_moment_give_fifty_results(page, site):
    cards, matches = open_hall(page, site, 200), site.matches(1)
    together = threading.Barrier(50)

    def post(card, match):
        sheet = {
            "match": match["id"],
            "revision": 0,
            "sender": "a",
            "lines": [[200, match["table"]]],
        }
        together.wait()
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with opener.open(f"{card}sheet/", json.dumps(sheet).encode()) as answer:
            return answer.status

    with ThreadPoolExecutor(50) as phones:
        assert list(phones.map(post, cards, matches)) == [200] * 50
    page.goto(f"{site.url}/tournaments/1/desk/")
    page.get_by_role("button", name="Confirm all that look right (50)").click()
    expect(page.get_by_role("button", name="Pair the next round")).to_be_visible()
    assert [match["scores"] for match in site.matches(1)] == [[200, n] for n in range(1, 51)]
