import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.browser.sample_pages import readers_pages
from tests.browser.steps import sign_in

pytestmark = pytest.mark.thorough

LEAGUE = "/leagues/sample-domino-club"
LONG_NAMES = [f"María de los Ángeles Echevarría-Castellanos{number}" for number in range(9)]


def main_pages(page, site):
    pk = site.start_tournament(format="rotating", game="partners", entrants=LONG_NAMES)
    bracket = site.start_tournament(format="double-elimination", entrants=LONG_NAMES)
    page.goto(f"{site.url}/tournaments/{pk}/print/cards/")
    card = page.locator(".table-codes a").first.text_content().removeprefix(site.url)
    return [
        *readers_pages(site).values(),
        *("/me/", "/account/delete/"),
        *("/account/", "/sign-up/", "/status/", "/bots/new/", "/bots/tidy/"),
        *(f"{LEAGUE}/{name}" for name in ("tournaments/new/", "import/")),
        *(f"{LEAGUE}/{name}/" for name in ("players", "members", "settings")),
        *(f"/tournaments/{pk}/{name}" for name in ("", "desk/", "hall/", "seats/", "organise/")),
        *(f"/tournaments/{pk}/{name}/" for name in ("wall", "chances", "print/sheets")),
        *(f"/tournaments/{bracket}/", f"/matches/{site.matches(pk)[0]['id']}/", card),
        "/matches/1/replay/",
    ]


def axe_faults(page, **options):
    found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False, **options})
    return [
        (page.url, fault["id"], fault["nodes"][0]["html"])
        for fault in found.response["violations"]
        if fault["impact"] in ("serious", "critical")
    ]


def test_no_page_has_a_serious_fault_or_scrolls_sideways(new_site, new_page):
    """The markup is the same in both languages, themes and widths, so most rules run once."""
    site, faults = new_site().serve("--demo"), []
    phone = {"width": 360, "height": 740}
    english = new_page(viewport=phone, locale="en", color_scheme="light")
    sign_in(english, site.sign_in_link)
    signed_in = english.context.storage_state()
    spanish = new_page(viewport=phone, locale="es", color_scheme="dark", storage_state=signed_in)
    laptop = new_page(viewport={"width": 1280, "height": 800}, storage_state=signed_in)
    of_layout = {"runOnly": ["color-contrast", "scrollable-region-focusable", "link-in-text-block"]}
    for path in main_pages(english, site):
        for page, options in ((english, {}), (spanish, of_layout), (laptop, of_layout)):
            assert page.goto(site.url + path).status == 200
            if page.evaluate("document.documentElement.scrollWidth > innerWidth"):
                faults.append((path, "scrolls sideways"))
            faults += axe_faults(page, **options)
    assert not faults
