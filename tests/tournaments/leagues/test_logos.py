from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from tests.tournaments.leagues.front import noise
from tests.tournaments.pages import press
from tournaments.errors import Invalid
from tournaments.leagues import logos
from tournaments.models import League, Logo

SETTINGS = "/leagues/club/settings/"


def as_file(picture, format="PNG", **options):
    picture.save(file := BytesIO(), format, **options)
    return file.getvalue()


@pytest.mark.parametrize(("format", "mode"), [("PNG", "RGBA"), ("JPEG", "CMYK"), ("WEBP", "RGB")])
def test_any_picture_becomes_a_small_webp(format, mode):
    stored = logos.prepared(noise(200, format, mode))
    picture = Image.open(BytesIO(stored))
    assert picture.format == "WEBP"
    assert max(picture.size) <= 192
    assert len(stored) <= 20_000


def test_a_photograph_is_turned_upright_and_loses_its_metadata():
    exif = Image.Exif()
    exif[0x0112], exif[0x013B] = 6, "Photographer"
    stored = logos.prepared(as_file(Image.new("RGB", (400, 200)), "JPEG", exif=exif))
    assert Image.open(BytesIO(stored)).size == (96, 192)
    assert b"Photographer" not in stored


def test_sixteen_bit_grey_keeps_its_shade():
    stored = logos.prepared(as_file(Image.new("I;16", (20, 20), 0x8000)))
    assert Image.open(BytesIO(stored)).convert("L").getpixel((9, 9)) == pytest.approx(128, abs=3)


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: b"<svg/>", "PNG, JPEG or WebP"),
        (lambda: noise(9, "GIF", "L"), "PNG, JPEG or WebP"),
        (lambda: noise(100)[:5_000], "damaged"),
        (lambda: bytes(5_000_001), "5 MB"),
        (lambda: as_file(Image.new("1", (5_001, 5_000)))[:100], "25 megapixels"),
    ],
)
def test_a_refusal_says_why(make, reason):
    with pytest.raises(Invalid, match=reason):
        logos.prepared(make())


def test_a_refused_logo_changes_nothing_and_keeps_what_was_typed(visit):
    file = SimpleUploadedFile("logo.png", b"words")
    page = press(visit("owner").get(SETTINGS), "Save", logo=file, description="Tuesdays")
    assert "PNG, JPEG or WebP picture." in page.text
    assert "Tuesdays" in page.text
    assert League.objects.get().description == ""


def test_a_logo_is_as_private_as_its_league_and_stays_until_it_is_removed(api, visit):
    owner, visitor = visit("owner"), visit("nobody")
    page = press(owner.get(SETTINGS), "Save", logo=SimpleUploadedFile("logo.png", noise(50)))
    url = api.get("/leagues/club")["logo"]
    assert url in page.text
    assert visitor.get(url)["Content-Type"] == "image/webp"
    api.send("PATCH", "/leagues/club", {"public": False})
    press(owner.get(SETTINGS), "Save")
    assert (visitor.get(url).status_code, owner.get(url).status_code) == (404, 200)
    press(owner.get(SETTINGS), "Save", remove_logo="on")
    assert owner.get(url).status_code == 404
    assert not Logo.objects.exists()
