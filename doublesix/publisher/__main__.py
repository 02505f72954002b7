"""The publishing process. It does what is due, or with `last` all that is behind, and ends."""

import sys

from django.conf import settings
from filelock import FileLock

from doublesix import site

if __name__ == "__main__":
    site.set_up()
    site.warm_up()
    from tournaments.publishing.web import publisher

    with FileLock(settings.DATA_FOLDER / "publishing" / "publisher.lock"):
        if sys.argv[1:] == ["last"]:
            publisher.catch_up()
        else:
            publisher.do_what_is_due()
