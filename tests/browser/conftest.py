import pytest

from tests.browser.steps import sign_in
from tests.programs import Site


@pytest.fixture(scope="module")
def shared_site(tmp_path_factory):
    """One site with no workers, for all the tests of a file."""
    running = Site(tmp_path_factory.mktemp("site")).serve("--workers", "0")
    yield running
    running.stop()
    assert "Traceback" not in running.log


@pytest.fixture(scope="module")
def owner(browser, shared_site):
    """The cookies of that site's owner."""
    with browser.new_context() as context:
        sign_in(context.new_page(), shared_site.sign_in_link)
        return context.storage_state()
