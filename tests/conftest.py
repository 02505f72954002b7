import gc
import os
from datetime import UTC, datetime
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone, translation
from playwright.sync_api import expect, sync_playwright

from tests.programs import Postgres, Redis, Site, launch_chromium
from tournaments.web.middleware.static_files import StaticFiles

# Django's queries make many short-lived objects, and collecting them took a tenth of the time.
gc.set_threshold(50_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", f"CI skips nothing. {report.longrepr[-1]}"
    return report


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    # One process runs all of a file's browser tests, so their browser and shared site start once.
    for item in items:
        if "browser" in item.fixturenames:
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
    yield
    items.sort(key=lambda item: not item.get_closest_marker("longest"))


def pytest_terminal_summary(terminalreporter):
    terminalreporter.write_line(f"The in-process tests' database was {connection.vendor}.")


@pytest.fixture(scope="session", autouse=True)
def same_day():
    """In this process it is always the same day, so midnight never comes and no date grows old.

    Only the calendar stands still. Leases and deadlines go by the database's clock, which runs on.
    """
    noon = datetime(2026, 12, 31, 12, tzinfo=UTC)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(timezone, "localdate", partial(timezone.localdate, noon))
        patch.setattr("analytics.files.dates.today", noon.date)
        yield


@pytest.fixture(scope="session", autouse=True)
def static_files_are_listed_once():
    """Each test client loads the middleware anew, and WhiteNoise would list every file again."""
    listed = StaticFiles().files
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(StaticFiles, "add_files_from_finders", lambda self: self.files.update(listed))
        yield


@pytest.fixture(autouse=True)
def in_english():
    """A request in Spanish leaves that language active in this thread."""
    yield
    translation.deactivate()


@pytest.fixture
def new_site(tmp_path):
    """Makes sites, and stops whatever they started."""
    sites = []

    def make(**settings):
        sites.append(Site(tmp_path / f"site{len(sites)}", **settings))
        return sites[-1]

    yield make
    for site in sites:
        site.stop()


@pytest.fixture
def site(new_site):
    running = new_site().serve()
    yield running
    assert "Traceback" not in running.log


@pytest.fixture
def redis():
    server = Redis()
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as server:
        yield server


# By module: while Playwright's event loop runs, Django refuses the database to other tests.
@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield launch_chromium(playwright)


@pytest.fixture
def new_page(browser, new_site):  # So that the pages close before their site does.
    """Makes pages, each with its own cookies. A console error on any of them fails the test."""
    errors, contexts = [], []

    def make(**options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.errors = errors
        return page

    yield make
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def page(new_page):
    return new_page()
