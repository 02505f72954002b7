"""Photographs the sample site, for a person to look at.

python -m tests.browser.pictures FOLDER [NAME...]   # contact sheets, of all pages or of some
python -m tests.browser.pictures --readme           # renews docs/screenshot.png

A sheet shows one page in both languages and both themes, on a phone and on a laptop.
"""

import argparse
import tempfile
from io import BytesIO
from itertools import product
from pathlib import Path

from django.conf import settings
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.sample_pages import readers_pages
from tests.programs import Site, launch_chromium

README_PICTURE = Path(__file__).parents[2] / "docs" / "screenshot.png"
LOOKS = list(product(("en", "es"), ("light", "dark")))
TALLEST, GAP = 1800, 16


def photograph(browser, url, width, language="en", theme="light", tallest=TALLEST):
    viewport = {"width": width, "height": tallest}
    with browser.new_context(viewport=viewport, locale=language, color_scheme=theme) as context:
        page = context.new_page()
        page.goto(url)
        if page.locator("[data-figure]").count():
            # Charts are drawn once one of them is in view.
            page.evaluate("document.querySelector('[data-figure]').scrollIntoView()")
            page.locator(".main-svg").first.wait_for()
            page.evaluate("scrollTo(0, 0)")
        height = min(tallest, page.evaluate("document.body.scrollHeight"))
        clip = {"x": 0, "y": 0, "width": width, "height": height}
        return Image.open(BytesIO(page.screenshot(clip=clip))).convert("RGB")


def side_by_side(pictures):
    width = sum(each.width + GAP for each in pictures) - GAP
    sheet, left = Image.new("RGB", (width, max(each.height for each in pictures)), "grey"), 0
    for each in pictures:
        sheet.paste(each, (left, 0))
        left += each.width + GAP
    return sheet


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("names", nargs="*")
    parser.add_argument("--readme", action="store_true")
    args = parser.parse_args()
    if not (args.folder or args.readme):
        parser.error("name a folder for the sheets, or give --readme")
    settings.configure()
    with tempfile.TemporaryDirectory() as data, sync_playwright() as playwright:
        site, browser = Site(data), launch_chromium(playwright)
        try:
            pages = readers_pages(site.serve("--demo"))
            if args.readme:
                picture = photograph(browser, site.url + pages["club"], 1280, tallest=1100)
                picture.save(README_PICTURE, optimize=True)
            if args.folder:
                args.folder.mkdir(parents=True, exist_ok=True)
                for name, width in product(args.names or pages, (360, 1280)):
                    url = site.url + pages[name]
                    sheet = side_by_side([photograph(browser, url, width, *look) for look in LOOKS])
                    sheet.save(args.folder / f"{name}-{width}.png")
        finally:
            site.stop()


if __name__ == "__main__":
    main()
