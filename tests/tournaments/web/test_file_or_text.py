"""A form that has both a file and pasted text asks which is meant."""

from io import BytesIO
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.tournaments.club import FIRST, HEAVIEST, RECORDS
from tests.tournaments.pages import asked, press
from tournaments.models import Bundle, KeptFile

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


@pytest.mark.slow
def test_a_bot_of_nearly_50_mb_outlasts_an_error_in_its_form(visit):
    weights = bytes(49 << 20)
    with ZipFile(upload := BytesIO(), "w") as archive:
        archive.writestr("bot.py", FIRST)
        archive.writestr("weights", weights)
    page = visit("player").get("/bots/new/")
    page = press(page, "Submit", name="", file=SimpleUploadedFile("big.zip", upload.getvalue()))
    press(page, "Submit", name="mine")
    assert ZipFile(BytesIO(Bundle.objects.get().data)).read("weights") == weights


def test_kept_files_have_a_limit_on_their_total_size(visit, settings, monkeypatch):
    settings.BOT_UPLOAD_BYTES = 100
    monkeypatch.setattr("tournaments.web.waiting_forms._MOST_KEPT_BYTES", 250)
    page = visit("player").get("/bots/new/")
    for name, size in ("small.py", 10), ("a.py", 100), ("b.py", 100), ("c.py", 100):
        press(page, "Submit", name="", file=SimpleUploadedFile(name, b"\0" * size))
    assert {file.name for file in KeptFile.objects.all()} == {"small.py", "b.py", "c.py"}
