"""Reading a league's front page, and giving it something to say."""

import re
from html import unescape
from io import BytesIO
from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.utils.html import strip_tags
from PIL import Image

from tests.tournaments.worker import work


def words(html):
    return " ".join(unescape(strip_tags(html)).split())


def card(name, path="/leagues/club/"):
    """The words of a section, as a visitor sees them."""
    page = Client().get(path).text
    return words(re.search(rf'<section[^>]* id="{name}">(.*?)</section>', page, re.DOTALL)[1])


def log(api, pk, winner, loser, day=1, scores=(100, 50), **more):
    body = {"sides": [winner, loser], "scores": scores, "played_at": f"2025-03-{day:02}T12:00:00Z"}
    return api.send("POST", f"/tournaments/{pk}/matches", body | more)


def import_file(api, data, slug="club"):
    file = SimpleUploadedFile("results.csv", data)
    pk = api.client.post(f"/api/v1/leagues/{slug}/imports", {"file": file}).json()["id"]
    work()
    api.confirming.send("POST", f"/leagues/{slug}/imports/{pk}/confirmation", {})
    work()


def noise(side=400, format="PNG", mode="RGBA", **options):
    """A picture that cannot be compressed."""
    picture = Image.frombytes(mode, (side, side), Random(1).randbytes(side * side * len(mode)))
    picture.save(file := BytesIO(), format, **options)
    return file.getvalue()
