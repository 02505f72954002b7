"""Reads a best-of that has a column, or a column for each side, for each of its games."""

import re
from collections import defaultdict
from dataclasses import replace

from analytics.files.header import Group, Header, written
from analytics.files.headings import Kind, meaning
from analytics.files.layout import Guess, Layout, Sureness
from analytics.files.layouts import match_rows
from analytics.files.model import Columns, ResultsFileError
from analytics.names import plain
from analytics.translation import _

_WORD = r"(?:game|set|leg|frame|match|juego|jogo|partid[ao]|manga|chico)"
_GAME = re.compile(rf"(?:{_WORD}|(?<![a-z])g)\W*(\d+)")
_ORDINAL = re.compile(rf"^(\d+)(?:st|nd|rd|th|er|r?[ao]|d[ao]|[.°])?\W*{_WORD}")


class _Games(Layout):
    name = "games"

    def as_columns(self, given: Columns) -> Columns:
        by_side = written(self.headings, zip(*self.games, strict=True))
        return replace(super().as_columns(given), scores=by_side)


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.scores:
        return _given(header, columns, columns.scores)
    found = _game_columns(header)
    others = [
        "?" if each.kind is Kind.SCORE else cell
        for cell, each in zip(header.written, header.meanings, strict=True)
    ]
    for index in (index for game in found for index in game):
        others[index] = "?"
    if len(found) < 2 or not any(header.holds_scores(i, 2 // len(found[0]) or 1) for i in found[0]):
        return None
    each = [
        match_rows.find(header.reworded([game.get(i, c) for i, c in enumerate(others)]), columns)
        for game in found
    ]
    if len({(layout.sides, len(layout.scores)) for layout in each}) > 1:
        return None
    layout = replace(_Games(**vars(each[0])), games=tuple(layout.scores for layout in each))
    return Guess(_sureness(header, columns, layout), layout)


def _game_columns(header: Header) -> list[dict[int, str]]:
    """Return each game's columns, with the headings that they would have if it were the match."""
    found: defaultdict[int, dict[int, str]] = defaultdict(dict)
    for index, cell in enumerate(header.written):
        text = re.sub(r"\.\d$", "", plain(cell[:80]).replace("_", " "))
        if (number := _GAME.search(text) or _ORDINAL.search(text)) and not header.holds_names(
            index
        ):
            rest = f"{text[: number.start()]} {text[number.end() :]}".strip()
            heading = rest if meaning(rest).kind is Kind.SCORE else f"score {rest}"
            if meaning(heading).kind is Kind.SCORE:
                found[int(number[1])][index] = heading
    unnamed = header.of_kind(Kind.UNNAMED)
    games = [found[number] for number in sorted(found)]
    span_two = games and all(len(game) == 1 and min(game) + 1 in unnamed for game in games)
    if span_two and header.holds_scores(min(games[0]) + 1):
        return [{min(game): "score", min(game) + 1: "score"} for game in games]
    return games


def _sureness(header: Header, columns: Columns, layout: Layout) -> Sureness:
    """Give way to other scores, such as the games won, unless those only add up the points."""
    in_games = sum(layout.games, ())
    cells = ["?" if index in in_games else cell for index, cell in enumerate(header.written)]
    try:
        other = match_rows.find(header.reworded(cells), columns)
    except ResultsFileError:
        return Sureness.CERTAIN
    count = len(layout.sides)
    totals = header.scores(other.scores, count)
    sums = [
        tuple(sum(row[side::count]) for side in range(count))
        for row in header.scores(in_games, count, together=len(layout.scores) == 1)
    ]
    adds_up = 2 * len([row for row in totals if row in sums]) >= len(totals)
    return Sureness.CERTAIN if adds_up else Sureness.POSSIBLE


def _given(header: Header, columns: Columns, flag: str) -> Guess | None:
    groups: list[Group] = [
        tuple(header.index(name, "--scores") for name in side.split("+"))
        for side in flag.split(",")
    ]
    if "+" not in flag:
        if len(groups) < 2 or not header.holds_scores(groups[0][0], 2):
            return None
        groups = [sum(groups, ())]
    if len(set(map(len, groups))) > 1 or len(set(sum(groups, ()))) < len(sum(groups, ())):
        raise header.error(_("Each side needs a column of its own for every game."))
    games = tuple(zip(*groups, strict=True))
    later = sum(games[1:], ())
    rest = header.reworded(["?" if i in later else cell for i, cell in enumerate(header.written)])
    first = match_rows.find(rest, replace(columns, scores=written(header.names, games[0])))
    return Guess(Sureness.CERTAIN, replace(_Games(**vars(first)), games=games))
