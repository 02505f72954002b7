import resource
from contextlib import ExitStack

import pytest

from tests.phones import Phones

LAUNCHER = """import resource, sys
from doublesix import site
site.set_up()
from doublesix.server import application, connections, lanes, turns
{}
from doublesix.cli import main
sys.exit(main())"""


@pytest.fixture
def start(new_site):
    """Starts a site after running some Python in it. Returns the site, and phones for it."""
    limits = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(limits[0], 8192), limits[1]))
    sites = []

    def start(set_up="", **settings):
        sites.append(site := new_site(**settings))
        site.launcher = ["-c", LAUNCHER.format(set_up)]
        return site, stack.enter_context(Phones(site.serve("--workers", "0").url))

    with ExitStack() as stack:
        yield start
    resource.setrlimit(resource.RLIMIT_NOFILE, limits)
    assert [site.log for site in sites] == [""] * len(sites)
