import pytest

FITS = """label => {
    const text = document.createRange();
    text.selectNode(label.lastChild);
    const [line, ...more] = text.getClientRects(), box = label.getBoundingClientRect();
    return !more.length && line.left >= box.left && line.right <= box.right && box.right <= 320;
}"""


@pytest.mark.parametrize(("locale", "word"), [("en-GB", "Won"), ("es", "Ganó")])
def test_won_fits_its_button_on_the_narrowest_phone(site, new_page, locale, word):
    pk = site.start_tournament(entrants=["Lion", "Swan"], card=[1])
    code = site.api("GET", f"/tournaments/{pk}/team-links")["items"][0]["code"]
    page = new_page(viewport={"width": 320, "height": 640}, locale=locale)
    page.goto(f"{site.url}/captains/{code}/fixtures/{site.matches(pk)[0]['id']}/")
    for side in (0, 1):
        button = page.locator(".outcome label").nth(side)
        button.click()  # It is bold once it is chosen.
        assert button.inner_text() == word
        assert button.evaluate(FITS)
