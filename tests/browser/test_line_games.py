from playwright.sync_api import expect

from tests.browser.steps import PHONE, new_tournament, scroll_to_chart, sign_in
from tests.browser.test_match_night import add_hand, send


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_form_follows_the_game(new_page, site):
    page = new_page(**PHONE)
    new_tournament(page, site)
    page.get_by_text("House rules and more").click()
    page.get_by_label("Set of tiles").select_option("Double-six")
    page.get_by_label("Game", exact=True).select_option("mexican-train")
    expect(page.locator("[data-rule]:visible")).to_have_count(6)
    expect(page.get_by_label("Set of tiles")).to_have_value("")
    page.get_by_label("Hands to play").fill("3")
    page.get_by_label("Game", exact=True).select_option("dominican")
    expect(page.get_by_label("capicúa")).to_have_attribute("placeholder", "As usual: 25")
    page.get_by_label("capicúa").fill("30")
    assert fits(page)
    page.get_by_role("button", name="Create the tournament").click()
    expect(page.locator("#summary")).to_contain_text("(capicúa): 30")
    expect(page.locator("#summary")).not_to_contain_text("Hands")
    page.goto(f"{site.url}/bots/")
    assert fits(page)


def test_a_phone_keeps_to_61_and_wipes_at_six_love(new_page, site):
    phone = new_page(**PHONE)
    for game in ("fives-and-threes", "jamaican"):
        site.start_tournament(name=game, format="round-robin", game=game, entrants=["Ana", "Ben"])
    sign_in(phone, site.sign_in_link)

    def sit_down(pk):
        phone.goto(f"{site.url}/tournaments/{pk}/print/cards/")
        phone.goto(phone.locator(".table-codes a").first.text_content())

    sit_down(1)
    add_hand(phone, 0, 58)
    add_hand(phone, 0, 4)
    expect(phone.locator("[data-too-many]")).to_be_visible()
    phone.locator(".pads input").nth(1).fill("7")
    add_hand(phone, 0, 3)
    expect(phone.locator("[data-total]")).to_have_text(["61", "7"])
    expect(phone.locator("[data-too-many]")).to_be_hidden()

    sit_down(2)
    for side, points in ((0, 1), (0, 2), (1, 1)):
        add_hand(phone, side, points)
    expect(phone.locator("#sheet tbody tr").first.locator("td")).to_have_text(["3.", "-3", "0"])
    for _ in range(6):
        add_hand(phone, 1, 1)
    send(phone)
    expect(phone.locator("#sheet [role=status]")).to_have_text("Sent to the desk.")


def test_a_costly_move_is_shown_on_the_table(page, site, tmp_path):
    record = tmp_path / "night.dom"
    game = ["--game", "fives", "--rule", "target=60", "--matches", 1, "--seed", 1]
    site.run("play", "random", "heavy", *game, "--record", record)
    site.run("import", record, "--league", "Club", "--public")
    page.goto(f"{site.url}/matches/1/")
    page.get_by_role("button", name="Review the moves").click()
    page.locator("#costliest a").first.click(timeout=60_000)
    expect(page.locator("#table .ghost")).to_be_in_viewport()
    expect(page.locator("#caption")).to_contain_text(f"add up to {page.inner_text('#count b')} ")
    page.set_viewport_size({"width": 360, "height": 700})
    expect(page.locator("#table .ghost")).to_have_count(1)
    scroll_to_chart(page)
    page.wait_for_function("() => document.querySelector('#outlook .main-svg')?.clientWidth < 360")
    assert fits(page)
    page.keyboard.press("Home")
    expect(page.locator("#table .ghost")).to_have_count(0)
