"""A player finds themselves on a phone, and the organiser agrees."""

from playwright.sync_api import expect

from tests.browser.steps import PHONE, sign_in

PASSWORD = "a long enough phrase"


def test_from_this_is_me_to_my_next_seat_and_on_to_deleting_the_account(site, new_page):
    owner, phone = new_page(**PHONE), new_page(**PHONE)
    sign_in(owner, site.sign_in_link)
    expect(owner.get_by_role("link", name="New league")).to_be_in_viewport(ratio=1)
    pk = site.start_tournament(entrants=["Ana", "Ben", "Cleo", "Dev"])
    first, second, _third = (each for each in site.matches(pk) if ["Ana"] in each["sides"])
    site.api("PUT", f"/matches/{first['id']}/result", {"scores": [100, 40]})

    phone.goto(f"{site.url}/players/{first['player_ids'][first['sides'].index(['Ana'])][0]}/")
    phone.get_by_role("link", name="This is me").click()
    phone.get_by_role("link", name="Sign up").click()
    phone.get_by_label("Username").fill("ana")
    for field in phone.get_by_label("Password").all():
        field.fill(PASSWORD)
    phone.get_by_role("button", name="Create the account").click()
    phone.get_by_role("button", name="This is me").click()
    expect(phone.get_by_text("You have asked to be Ana")).to_be_visible()

    owner.goto(f"{site.url}/leagues/{site.api('GET', f'/tournaments/{pk}')['league']}/members/")
    owner.get_by_role("button", name="Yes").click()
    expect(owner.get_by_text("“ana” is now Ana.")).to_be_visible()

    phone.reload()
    seat = phone.locator(f".glance a[href='/matches/{second['id']}/']")
    expect(seat).to_contain_text(f"Table {second['table']}")
    expect(seat).to_be_in_viewport(ratio=1)
    expect(phone.locator(".appearances li")).to_have_count(1)
    assert phone.evaluate("document.documentElement.scrollWidth") <= 360

    phone.get_by_role("link", name="Your account").click()
    phone.get_by_role("link", name="Delete my account").click()
    phone.get_by_label("Password").fill(PASSWORD)
    phone.get_by_role("button", name="Delete my account").click()
    expect(phone.get_by_text("Your account has been deleted.")).to_be_visible()
    expect(phone.get_by_role("link", name="Sign in")).to_be_visible()
