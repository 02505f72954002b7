"""Draws a picture: a grid, a result, a bracket, or only a name on felt."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments.rankings.lines import SideLine
from tournaments.web.sharing import canvas as c
from tournaments.web.sharing import grid_drawing
from tournaments.web.sharing.canvas import Canvas, Type
from tournaments.web.sharing.contents import Body, Bracket, Grid, Round, Score, Stage, score_text

_SLOT, _SIDE, _ROUND, _BETWEEN, _STAGE_HEAD = 92, 38, 330, 40, 60
_ROOM = c.PREVIEW_HEIGHT - c.HEADER - c.FOOTER


class Picture(NamedTuple):
    """All that a picture depends on, apart from the language and the logo."""

    title: str
    subtitle: str
    body: Body | None
    is_preview: bool


def png(picture: Picture, logo: bytes | None) -> bytes:
    body, remark = picture.body, ""
    if isinstance(body, Grid):
        canvas, remark = grid_drawing.draw(body, picture.is_preview)
    elif isinstance(body, Score):
        canvas = _score(body.sides)
    elif isinstance(body, Bracket):
        canvas = _bracket(body.stages, picture.is_preview)
    else:
        return _name_on_felt(picture, logo).png()
    canvas.frame(picture.title, picture.subtitle, logo, remark)
    return canvas.png()


def _name_on_felt(picture: Picture, logo: bytes | None) -> Canvas:
    canvas = Canvas(c.WIDTH, c.PREVIEW_HEIGHT, c.FELT)
    middle, room = c.WIDTH // 2, c.WIDTH - 2 * c.MARGIN
    canvas.crest(middle - 110, 90, 220, logo)
    canvas.write((middle, 400), picture.title, Type(72, True), c.ON_FELT, align="m", room=room)
    canvas.write((middle, 480), picture.subtitle, Type(34), c.ON_FELT_MUTED, align="m", room=room)
    return canvas


def _score(sides: list[SideLine]) -> Canvas:
    canvas, step = Canvas(c.WIDTH, c.PREVIEW_HEIGHT), _ROOM / len(sides)
    for number, side in enumerate(sides):
        top, right = c.HEADER + number * step, c.WIDTH - c.MARGIN
        y, colour = top + step / 2, c.INK if side.has_won else c.MUTED
        canvas.pen.rectangle((0, top, c.WIDTH, top + step), c.TINT if side.has_won else c.PANEL)
        canvas.pen.line((0, top, c.WIDTH, top), c.LINE, 2)
        name = Type(min(60, int(step * 0.6)), side.has_won)
        has_words = side.has_forfeited or side.is_sanctioned
        figure = name if has_words else Type(min(130, int(step * 0.7)), side.has_won)
        right -= int(canvas.write((right, y), score_text(side) or "–", figure, colour, align="r"))
        if side.has_won and not side.is_sanctioned:  # The higher score does not win every game.
            right -= 24 + int(canvas.write((right - 24, y), _("Winner"), Type(28), align="r"))
        canvas.write((c.MARGIN, y), side.name, name, colour, room=right - 2 * c.MARGIN)
    return canvas


def _bracket(stages: list[Stage], is_preview: bool) -> Canvas:
    if is_preview:
        stages = [_last_rounds(stages[0])]
    heights = [_STAGE_HEAD + _SLOT * max(len(r.matches) for r in s.rounds) + 16 for s in stages]
    across = max(len(stage.rounds) for stage in stages)
    width = max(c.WIDTH, 2 * c.MARGIN + across * (_ROUND + _BETWEEN) - _BETWEEN)
    heights = [_ROOM] if is_preview else heights
    canvas, top = Canvas(width, c.HEADER + sum(heights) + c.FOOTER), c.HEADER
    step = (width - 2 * c.MARGIN + _BETWEEN) / across
    for stage, height in zip(stages, heights, strict=True):
        for number, round in enumerate(stage.rounds):
            left, right = c.MARGIN + number * step, c.MARGIN + (number + 1) * step - _BETWEEN
            title = " · ".join(filter(None, (stage.title, round.title)))
            canvas.write((left, top + 34), title, Type(23, True), c.MUTED, room=right - left)
            _round(canvas, round, _Box(left, top + _STAGE_HEAD, right, top + height - 16))
        top += height
    return canvas


def _last_rounds(stage: Stage) -> Stage:
    """Keep what a preview has room for, which is the quarter-finals onwards."""
    rounds = [each._replace(matches=each.matches[:4]) for each in stage.rounds[-3:]]
    return stage._replace(rounds=rounds)


class _Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float


def _round(canvas: Canvas, round: Round, box: _Box) -> None:
    slot = (box.bottom - box.top) / len(round.matches)
    for number, sides in enumerate(round.matches):
        y = box.top + (number + 0.5) * slot
        if round.merges:
            turn, meets = box.right + _BETWEEN / 2, y + (-slot if number % 2 else slot) / 2
            corners = [(box.right, y), (turn, y), (turn, meets), (box.right + _BETWEEN, meets)]
            canvas.pen.line(corners, c.EDGE, 2)
        canvas.pen.rounded_rectangle((box.left, y - _SIDE, box.right, y + _SIDE), 8, c.PAGE, c.EDGE)
        for index, side in enumerate(sides):
            middle = y - _SIDE + (index + 0.5) * 2 * _SIDE / len(sides)
            type = Type(min(25, 2 * _SIDE // len(sides)), side.has_won)
            used = canvas.write((box.right - 12, middle), score_text(side), type, align="r")
            room = box.right - box.left - used - 36
            canvas.write((box.left + 12, middle), side.name, type, room=room)
