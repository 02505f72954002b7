"""A league's page on a small phone."""

from playwright.sync_api import expect

from tests.browser.steps import sign_in
from tests.tournaments.club import names
from tests.tournaments.leagues.front import noise

_TRANSFERRED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type)).map((each) => each.transferSize)"""


def test_three_answers_fit_the_first_screen_in_under_100_kb(site, new_page):
    pk = site.start_tournament(entrants=names(12), season="2025", starts="2190-01-05")
    site.api("PUT", f"/matches/{site.matches(pk)[0]['id']}/result", {"scores": [100, 5]})
    url = f"{site.url}/leagues/{site.api('GET', f'/tournaments/{pk}')['league']}/"
    owner = new_page()
    sign_in(owner, site.sign_in_link)
    owner.goto(f"{url}settings/")
    owner.get_by_label("Description").fill("We play on Tuesdays, and everyone is welcome. " * 10)
    logo = {"name": "logo.png", "mimeType": "image/png", "buffer": noise(mode="RGB")}
    owner.get_by_label("Logo", exact=True).set_input_files(logo)
    owner.get_by_role("button", name="Save").click()
    expect(owner.locator("img.crest")).to_be_visible()
    owner.close()
    for locale in ("en", "es"):
        phone = new_page(viewport={"width": 360, "height": 640}, locale=locale)
        phone.goto(url)
        for answer in ("#last", "#leads", "#next"):
            expect(phone.locator(f"{answer} li").first).to_be_in_viewport(ratio=1)
        assert phone.evaluate("document.querySelector('img.crest').naturalWidth") > 0
        assert phone.evaluate("document.documentElement.scrollWidth") <= 360
        sizes = phone.evaluate(_TRANSFERRED)
        assert 30_000 < sum(sizes) < 100_000
