"""Draws a hand as SVG, for a notebook. Half a tile is 2 units square."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from engine.hand import Hand
from engine.match_rules import SEATS
from engine.tiles import tiles_in
from tournaments.replay.chains import links_of
from tournaments.replay.pips import PIPS
from tournaments.replay.table import SHAPES, lay_out, lay_out_around_engine

_PIXELS = 13
_HEADING = 3
_LABEL = 8


def draw(hand: Hand, heading: str) -> str:
    """Draw the table as a replay lays it out, with each seat's tiles below it."""
    table = _laid_out(hand)
    parts = [_text(1, 1.5, heading), f'<g transform="translate(0 {_HEADING})">']
    parts += [*_table(table, hand), "</g>"]
    width, y = table["width"], _HEADING + table["height"] + 1.5
    in_a_row = int((width - _LABEL) // 4.5)
    for seat, held in enumerate(hand.held):
        tiles = tiles_in(held)
        parts.append(_text(1, y, f"Seat {seat} ({SEATS[seat]})"))
        for at, tile in enumerate(tiles):
            row, column = divmod(at, in_a_row)
            parts.append(_tile(tile.high, tile.low, _LABEL + 2 + 4.5 * column, y + 2.5 * row))
        y += 3 + 2.5 * (max(len(tiles) - 1, 0) // in_a_row)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="0 0 {width} {y}" '
        f'width="{width * _PIXELS}" height="{y * _PIXELS}" font-family="sans-serif" '
        f'font-size="1.1"><title>{heading}</title>'
        f'<rect width="{width}" height="{y}" rx="1" fill="#1d5c45"/>{"".join(parts)}</svg>'
    )


def _laid_out(hand: Hand) -> dict[str, Any]:
    if hand.layout.centre:
        return lay_out_around_engine(hand, SHAPES["wide"])
    return asdict(lay_out(links_of(hand), SHAPES["wide"]))


def _table(table: dict[str, Any], hand: Hand) -> Iterator[str]:
    hub = table.get("hub")
    if hub:
        marked: Any = hand.layout.signs().get("marked", ())
        yield _tile(hub["number"], hub["number"], hub["x"], hub["y"], 90)
        for badge in hub["badges"]:
            name = badge["name"]
            yield _text(badge["x"] - 1, badge["y"], f"{name}*" if name in marked else name)
    for tile in table["tiles"]:
        yield _tile(tile["near"], tile["far"], tile["x"], tile["y"], tile["angle"])
        if tile["train"] and not hub:
            yield _text(tile["x"] - 3, tile["y"], tile["train"])


def _tile(near: int, far: int, x: float, y: float, angle: int = 0) -> str:
    pips = "".join(
        f'<circle cx="{centre + across:g}" cy="{down}" r="{radius}"/>'
        for centre, number in ((-1, near), (1, far))
        for across, down, radius in PIPS[number]
    )
    return (
        f'<g transform="translate({x} {y}) rotate({angle})">'
        '<rect x="-1.95" y="-.95" width="3.9" height="1.9" rx=".3" fill="#fffdf5"/>'
        f'<path d="M0-.75v1.5" stroke="#888" stroke-width=".08"/>{pips}</g>'
    )


def _text(x: float, y: float, words: str) -> str:
    return f'<text x="{x}" y="{y + 0.4}" fill="#fff">{words}</text>'
