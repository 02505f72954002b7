"""What makes a sample league look like a club: a description, a contact and a drawn logo."""

from io import BytesIO

from PIL import Image, ImageDraw

from tournaments.leagues import logos
from tournaments.models import League

_SIDE = 576
_GOLD, _IVORY, _INK = "#ffd166", "#fffaf0", "#14352a"
# The places of the pips, in steps from the middle of a half. Each has another opposite it.
_PIPS = {3: [(0, 0), (1, 1)], 5: [(0, 0), (1, 1), (1, -1)], 6: [(1, 1), (1, 0), (1, -1)]}


def dress(league: League, description: str, contact: str, tile: tuple[int, int]) -> None:
    """Mark the league as sample data, and give it a logo that shows `tile`."""
    League.objects.filter(pk=league.pk).update(
        is_sample=True, description=description, contact=contact
    )
    logos.set_logo(league, _logo(tile))


def _logo(tile: tuple[int, int]) -> bytes:
    picture = Image.new("RGB", (_SIDE, _SIDE), _GOLD)
    pen, middle, half = ImageDraw.Draw(picture), _SIDE // 2, _SIDE // 3
    left, right = middle - half // 2, middle + half // 2
    pen.rounded_rectangle((left, middle - half, right, middle + half), 28, _IVORY, _INK, 10)
    pen.line((left, middle, right, middle), _INK, 8)
    step = half // 4
    for count, centre in zip(tile, (middle - half // 2, middle + half // 2), strict=True):
        for across, down in _PIPS[count]:
            for reach in (step, -step):
                pen.circle((middle + across * reach, centre + down * reach), 18, _INK)
    tilted = picture.rotate(-20, Image.Resampling.BICUBIC, fillcolor=_GOLD)
    tilted.save(encoded := BytesIO(), "PNG")
    return encoded.getvalue()
