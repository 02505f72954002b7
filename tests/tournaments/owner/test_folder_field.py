from pathlib import Path

import pytest
from django.core.exceptions import ValidationError

from tournaments.owner.web.fields import FolderField


@pytest.mark.parametrize("typed", ["/a b", ' "/a b" ', "'/a b'", "“/a b”", "‘/a b’", '" /a b"'])
def test_quotes_round_a_folder_are_dropped(typed):
    assert FolderField().clean(typed) == Path("/a b")


def test_a_folder_keeps_its_apostrophe_and_may_start_at_home():
    assert FolderField().clean("~/Players'") == Path.home() / "Players'"


@pytest.mark.parametrize("typed", [None, " ", '""'])
def test_a_blank_is_no_folder(typed):
    assert FolderField(required=False).clean(typed) is None
    with pytest.raises(ValidationError, match="required"):
        FolderField().clean(typed)
