"""A form that has both a file and pasted text asks which is meant."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.club import FIRST, HEAVIEST, RECORDS
from tests.tournaments.pages import asked, press
from tournaments.models import Bundle

RECORD = (RECORDS / "block-match.dom").read_text()


def stored_source():
    return ZipFile(BytesIO(Bundle.objects.get().data)).read("bot.py").decode()


def test_a_record_pasted_after_a_refused_file(api, visit):
    (match,) = api.matches(api.start(rules={"target": 40}))
    page = visit("scorer").get(f"/matches/{match['id']}/")
    page = press(page, "Save the result", record_file=SimpleUploadedFile("old.dom", b"nonsense"))
    page = press(page, "Save the result", record=RECORD)
    assert "both a file and pasted text" in asked(page)[0]
    assert "Use old.dom" in press(page, "Go back").text
    press(page, "The pasted text")
    assert api.again(match)["status"] == "finished"


@pytest.mark.parametrize(("button", "stored"), [("pasted text", HEAVIEST), ("old.py", FIRST)])
def test_a_bot_pasted_after_a_kept_file(visit, button, stored):
    page = visit("player").get("/bots/new/")
    page = press(page, "Submit", name="", file=SimpleUploadedFile("old.py", FIRST.encode()))
    press(press(page, "Submit", name="mine", source=HEAVIEST), button)
    assert stored_source() == stored


def test_the_example_that_the_form_offers_is_not_pasted_text(visit):
    page = visit("player").get("/bots/new/")
    page = press(page, "Submit", name="mine", file=SimpleUploadedFile("mine.py", FIRST.encode()))
    assert not asked(page)
    assert stored_source() == FIRST
