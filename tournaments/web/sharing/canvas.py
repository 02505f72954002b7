"""The colours, the type and the frame that all pictures have."""

from functools import cache
from io import BytesIO
from typing import NamedTuple
from unicodedata import normalize

from font_source_sans_pro import SourceSansPro, SourceSansProBold
from PIL import Image, ImageDraw, ImageFont, ImageOps

# The light theme of `site.css`.
FELT, ON_FELT, ON_FELT_MUTED, SHINE = "#14352a", "#fffaf0", "#c5d4ca", "#ffd166"
PAGE, PANEL, INK, MUTED = "#f5f2ea", "#fffdf8", "#1d2420", "#5d665f"
LINE, EDGE, TINT, BAD_TINT = "#e0dbcd", "#767c75", "#e4f0e8", "#fbe9e3"
AHEAD, BEHIND = "#0b62a4", "#a34a00"

WIDTH, PREVIEW_HEIGHT = 1200, 630
MARGIN, HEADER, FOOTER = 44, 128, 52
_LOGO = 88


class Type(NamedTuple):
    size: int
    is_bold: bool = False

    def width(self, text: str) -> float:
        return _font(self).getlength(text)

    def shortened(self, text: str, room: float) -> str:
        """Cut from the middle, since what tells namesakes apart is at the end."""
        text = normalize("NFC", " ".join(text.split()))
        if self.width(text) <= room:
            return text
        for kept in range(int(len(text) * room / self.width(text)), 0, -1):
            end = kept * 2 // 5
            short = f"{text[: kept - end].rstrip()}…{text[len(text) - end :].lstrip()}"
            if self.width(short) <= room:
                return short
        return "…"


@cache
def _font(type: Type) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(SourceSansProBold if type.is_bold else SourceSansPro, type.size)


class Canvas:
    def __init__(self, width: int, height: int, ground: str = PANEL) -> None:
        self.width, self.height = width, height
        self._image = Image.new("RGB", (width, height), ground)
        self.pen = ImageDraw.Draw(self._image)

    def write(
        self,
        at: tuple[float, float],
        text: str,
        type: Type,
        colour: str = INK,
        *,
        align: str = "l",
        room: float = float("inf"),
    ) -> float:
        """Write a line whose middle is at that height, and return its width.

        `align` is "l", "m" or "r", for its left, middle or right.
        """
        text = type.shortened(text, room)
        self.pen.text(at, text, colour, _font(type), anchor=f"{align}m")
        return type.width(text)

    def crest(self, left: int, top: int, size: int, logo: bytes | None) -> None:
        """Draw the league's logo, or else the double six."""
        tile = Image.new("RGBA", (4 * size, 4 * size))  # Pillow's shapes have jagged edges.
        pen, unit = ImageDraw.Draw(tile), size / 8
        if logo:
            pen.rounded_rectangle((0, 0, 4 * size, 4 * size), 4 * unit, ON_FELT)
            inner = round(28 * unit)
            image = ImageOps.contain(Image.open(BytesIO(logo)).convert("RGBA"), (inner, inner))
            corner = (2 * size - image.width // 2, 2 * size - image.height // 2)
            tile.alpha_composite(image, corner)
        else:
            pen.rounded_rectangle((unit, 8 * unit, 31 * unit, 24 * unit), 3 * unit, ON_FELT)
            pen.line((16 * unit, 10 * unit, 16 * unit, 22 * unit), FELT, round(unit))
            for x in (4.7, 8.5, 12.3, 19.7, 23.5, 27.3):
                for y in (12.5, 19.5):
                    pen.circle((x * unit, y * unit), 1.4 * unit, FELT)
            tile = tile.rotate(30)
        tile = tile.reduce(4)
        self._image.paste(tile, (left, top), tile)

    def frame(self, title: str, subtitle: str, logo: bytes | None, remark: str = "") -> None:
        self.pen.rectangle((0, 0, self.width, HEADER), FELT)
        self.crest(MARGIN, (HEADER - _LOGO) // 2, _LOGO, logo)
        left = MARGIN + _LOGO + 24
        room = self.width - left - MARGIN
        self.write((left, 44), title, Type(46, True), ON_FELT, room=room)
        self.write((left, 92), subtitle, Type(28), ON_FELT_MUTED, room=room)
        self.pen.rectangle((0, self.height - FOOTER, self.width, self.height), FELT)
        middle = self.height - FOOTER / 2
        self.write((MARGIN, middle), remark, Type(24), ON_FELT_MUTED)
        self.write((self.width - MARGIN, middle), "Doublesix", Type(24, True), SHINE, align="r")

    def png(self) -> bytes:
        self._image.save(file := BytesIO(), "PNG")
        return file.getvalue()
