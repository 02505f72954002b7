"""Published files hold nothing that a visitor may not see."""

import pytest

from tests.tournaments.privacy import test_every_route as markers
from tests.tournaments.privacy.test_every_route import values  # noqa: F401
from tests.tournaments.publishing.reading import faults
from tournaments.publishing.web import publisher


@pytest.mark.slow
@pytest.mark.usefixtures("values")
def test_no_published_file_holds_a_marker_or_a_secret_link(league, links):
    files = publisher.edition_of(league).files
    assert faults(files) == []
    own = (data.decode() for name, data in files.items() if not name.startswith("static/"))
    text = "\n".join(own).replace("\r\n ", "").lower()
    hidden = markers.NUMBERS | markers.NOTES | markers.EMAILS | markers.SANCTIONS
    hidden |= markers.CLAIMS | markers.LICENCES | {"watching"}
    hidden |= {code.lower() for of_kind in links.codes().values() for code in of_kind}
    assert {marker for marker in hidden | markers.NAMES if marker in text} == markers.NAMES
    assert not [kind for kind, pattern in markers.PERSONAL.items() if pattern.search(text)]
