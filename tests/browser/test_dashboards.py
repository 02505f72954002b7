import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.browser.steps import scroll_to_chart, sign_in
from tests.programs import Site
from tournaments.rankings.web.views import TITLES

NAME = "<b>=1+1</b>"
LEAGUE = "/leagues/sample-domino-club"


@pytest.fixture(scope="module")
def demo(tmp_path_factory, browser):
    """The sample league, with one of its best players renamed. Also that player's id."""
    site = Site(tmp_path_factory.mktemp("dashboards"))
    try:
        site.serve("--demo")
        site.tokens["organiser"] = site.run("user", "owner").stdout.strip()
        players = site.api("GET", f"{LEAGUE}/players")["items"]
        pk = next(player["id"] for player in players if player["name"] == "Kestrel")
        with browser.new_context() as owner:
            page = owner.new_page()
            sign_in(page, site.sign_in_link)
            page.goto(f"{site.url}{LEAGUE}/players/{pk}/edit/")
            page.get_by_label("Name").fill(NAME)
            page.keyboard.press("Enter")
            expect(page.get_by_role("rowheader", name=NAME)).to_be_visible()
        yield site, pk
    finally:
        site.stop()
    assert "Traceback" not in site.log


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1200, "light")])
def test_every_chart_is_drawn_with_names_as_typed(demo, new_page, width, scheme):
    site, pk = demo
    page = new_page(viewport={"width": width, "height": 800}, color_scheme=scheme)
    events = {
        each["name"]: each["id"] for each in site.api("GET", f"{LEAGUE}/tournaments")["items"]
    }
    nights = site.matches(events["Club nights 1"])
    match = next(each for each in nights if pk in each["player_ids"][0])
    charts = {f"{LEAGUE}/dashboards/{name}/": 3 if name == "more" else 1 for name in TITLES} | {
        f"/tournaments/{events['Partners trophy']}/chances/": 2,
        f"/players/{pk}/": 3,
        f"/players/{pk}/?with={pk + 1}": 5,
        f"/matches/{match['id']}/": 1,
    }
    for path, count in charts.items():
        page.goto(site.url + path)
        scroll_to_chart(page)
        expect(page.locator(".plot:has(.trace, .hm)")).to_have_count(count)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        if not path.endswith(("more/", "partnerships/")):
            assert NAME in "".join(page.locator(".plot text").all_text_contents()), path


def test_a_reader_filters_by_season_and_takes_the_numbers(demo, page):
    page.goto(f"{demo[0].url}{LEAGUE}/dashboards/")
    page.get_by_label("Season").select_option(label="Season 1")
    page.get_by_role("button", name="Show").click()
    expect(page.get_by_text("Partners: from 108 matches.")).to_be_visible()
    expect(page.locator("#ranking-plot .ytick")).to_have_count(12)
    with page.expect_download() as download:
        page.get_by_role("link", name="CSV").click()
    assert f",{NAME}," in download.value.path().read_text("utf-8")
    page.get_by_role("link", name=NAME).click()
    expect(page.get_by_role("heading", level=1)).to_have_text(NAME)
    expect(page.get_by_text("Partners: from 108 matches.")).to_be_visible()


def test_on_a_phone_the_filter_folds_away_and_twelve_players_fit(demo, new_page):
    page = new_page(viewport={"width": 360, "height": 700})
    page.goto(f"{demo[0].url}{LEAGUE}/dashboards/head-to-head/")
    expect(page.get_by_label("Season")).to_be_hidden()
    scroll_to_chart(page)
    expect(page.locator(".plot .xtick")).to_have_count(12)
    box = page.locator(".plot").bounding_box()
    assert box["x"] + box["width"] <= 360
    page.get_by_text("Filter: Partners · All time").click()
    expect(page.get_by_label("Season")).to_be_visible()


def test_a_chart_downloads_as_a_picture_with_a_background(demo, page):
    page.goto(f"{demo[0].url}{LEAGUE}/dashboards/race/")
    page.get_by_text("Share", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download a picture").click()
    with Image.open(download.value.path()) as picture:
        assert (download.value.suggested_filename, picture.width) == ("race.png", 1600)
        assert picture.convert("RGBA").getchannel("A").getextrema() == (255, 255)
        assert len(picture.getcolors(1_000_000)) > 50
