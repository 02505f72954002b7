import re
from pathlib import Path

from playwright.sync_api import expect

MANUAL = Path(__file__).parents[2] / "docs" / "ladder.md"


def test_the_manuals_bot_goes_from_a_file_to_a_rating(page, site, tmp_path):
    source = re.search(r"```python\n(.*?)```", MANUAL.read_text(), re.S)[1]
    assert len(source.splitlines()) == 5
    (tmp_path / "mine.py").write_text(source)
    page.goto(site.url)
    page.get_by_role("link", name="Bots", exact=True).click()
    page.get_by_role("link", name="Submit a bot").click()
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Username").fill("author")
    for field in page.get_by_label("Password").all():
        field.fill("a long enough phrase")
    page.get_by_role("button", name="Create the account").click()
    page.get_by_label("Name").fill("mine")
    page.get_by_label("A file").set_input_files(tmp_path / "mine.py")
    page.get_by_role("button", name="Submit").click()
    expect(page.locator("#rating")).to_contain_text(re.compile(r"95% interval: \d+–\d+"))
    page.get_by_role("link", name="Bots › Partners").click()
    expect(page.locator("#ladder-chart .ytick", has_text="mine")).to_be_visible()
