from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.browser.test_accessibility import axe_faults

EIGHT = [
    "Ana",
    "María de los Ángeles Echevarría",
    "<b>Cleo</b>",
    "Dev",
    "Eva",
    "Flor",
    "Gus",
    "Hugo",
]


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, game, names, seating=None):
    page.get_by_label("Game", exact=True).select_option(game)
    if seating:
        page.get_by_label("Who is playing").select_option(seating)
    for index, name in enumerate(names):
        page.locator("[name=player]").nth(index).fill(name)
    press(page, "Start the pad")


def write(page, *points, button="Add the hand"):
    for side, each in enumerate(points):
        page.locator(".score-sides input").nth(side).fill(str(each or ""))
    page.get_by_role("button", name=button).click()


def expect_totals(page, *totals):
    expect(page.locator(".score-sides b")).to_have_text([str(total) for total in totals])


def expect_usable(page):
    assert not axe_faults(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_an_evening_at_the_kitchen_table(new_page, site):
    page = new_page(viewport={"width": 360, "height": 740})
    verdict, alert = page.locator("[data-verdict]"), page.get_by_role("alert")
    page.goto(f"{site.url}/score/")
    expect_usable(page)

    # Exactly 61, with a reload and a second tab.
    start(page, "fives-and-threes", ["Ana", "ana"])
    expect(alert).to_contain_text("Two players are called")
    page.reload()
    page.get_by_label("Player 2").fill("Ben")
    press(page, "Start the pad")
    write(page, 58, 40)
    write(page, "x", 0)
    expect(alert).to_contain_text("The points for Ana")
    write(page, 4, 0)
    expect(alert).to_contain_text("must hit 61 exactly")
    page.reload()
    expect(page.get_by_label("Points for Ana")).to_have_value("4")
    tab = page.context.new_page()
    tab.goto(page.url)
    write(tab, 3, 2)
    tab.close()
    expect(verdict).to_have_text("Ana wins with 61.")
    expect(page.locator("#pad .primary:visible")).to_have_text("Save to a league")
    with page.expect_event("dialog") as warning:
        page.once("dialog", lambda dialog: dialog.dismiss())
        press(page, "Another match, same players")
    assert "will be lost" in warning.value.message
    expect_totals(page, 61, 42)
    page.on("dialog", lambda dialog: dialog.accept())
    press(page, "Another match, same players")
    expect_totals(page, 0, 0)
    expect(page.locator(".score-sides li").first).to_contain_text("Matches won: 1")
    press(page, "Back to the last match")
    page.get_by_role("button", name="Undo the last").dblclick()
    expect_totals(page, 58, 40)

    # Eight play Mexican Train by keyboard. The lowest wins, after one more hand if level.
    press(page, "New pad")
    start(page, "mexican-train", EIGHT, seating="8")
    page.get_by_label("Points for Ana").focus()
    page.keyboard.type("9\n12\n0\n0\n30\n41\n7\n118\n")
    expect(page.locator("[data-news]")).to_contain_text("<b>Cleo</b> 0, Dev 0")
    page.get_by_role("button", name="Change").click()
    page.get_by_label("Hands", exact=True).fill("1")
    press(page, "Keep the changes")
    expect(verdict).to_contain_text("another hand")
    expect_usable(page)
    write(page, 1, 1, 5, 0, 1, 1, 1, 1)
    expect(verdict).to_have_text("Dev wins with 0.")

    # Six-love, where correcting a hand takes a wipe away.
    press(page, "New pad")
    start(page, "jamaican", ["Ana", "Ben", "Cleo", "Dev"], seating="pairs")
    for hand in ((2, 0), (0, 1), (3, 0)):
        write(page, *hand)
    expect_totals(page, 3, 0)
    press(page, "Correct hand 2")
    write(page, 1, 0, button="Keep the correction")
    expect(verdict).to_have_text("Ana + Ben win with 6.")
    press(page, "Undo the last")
    for hand in ((0, 1), (0, 6)):
        write(page, *hand)

    # The pad waits while its scorer signs in.
    site.api("POST", "/leagues", {"name": "Kitchen"})
    page.get_by_role("link", name="Save to a league").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    sign_in(page, site.sign_in_link)
    page.goto(f"{site.url}/score/")
    page.get_by_role("link", name="Save to a league").click()
    expect(page.get_by_label("Kitchen · a new ladder")).to_be_checked()
    expect_usable(page)
    press(page, "Save the result")
    expect(page.get_by_text("This pad is saved in Kitchen.")).to_be_visible()
    expect(page.get_by_role("link", name="Save to another league")).to_be_visible()

    # A name is put right, and the league follows.
    page.get_by_role("button", name="Change").click()
    page.get_by_label("Pair 2: player").fill("Flor")
    press(page, "Keep the changes")
    expect(page.get_by_text("This pad is saved in Kitchen.")).to_be_hidden()
    expect(page.get_by_text("has changed since it was saved in Kitchen")).to_be_visible()
    expect(page.get_by_text("The pad is saved in")).to_have_count(0)
    expect_usable(page)
    page.get_by_role("link", name="Save to a league").click()
    press(page, "Save the result")
    press(page, "Correct the match")
    expect(page.get_by_text("This pad is saved in Kitchen.")).to_be_visible()
    page.get_by_role("link", name="See the match").click()
    expect(page.locator(".scoreboard .won")).to_contain_text("Flor + Dev")
