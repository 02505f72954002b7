"""Reads a row for each match, with columns for its sides and its scores."""

from dataclasses import replace

from analytics.files.fixtures import may_hold_scores
from analytics.files.header import Group, Header, NotUnderstood
from analytics.files.headings import AWAY, THEM, WINNER, Kind
from analytics.files.layout import Guess, Layout, Sureness, details
from analytics.files.model import Columns, quoted
from analytics.files.places import are_ranked
from analytics.files.score_columns import by_mark, find_scores
from analytics.files.side_columns import Sides, find_sides, given_sides
from analytics.translation import _


class _FixtureList(Layout):
    def as_columns(self, given: Columns) -> Columns:
        return replace(super().as_columns(given), layout="match-rows")


def guess(header: Header, columns: Columns) -> Guess:
    return Guess(Sureness.LIKELY, find(header, columns))


def find(header: Header, columns: Columns) -> Layout:
    names = columns.scores.split(",") if columns.scores else []
    given = tuple(header.index(name, "--scores") for name in names)
    sides = given_sides(header, columns.sides) if columns.sides else find_sides(header, given)
    scores = given or find_scores(header, sides)
    if len(scores) not in (1, len(sides)):
        raise header.error(
            _(
                "There are {sides} sides but {scores} score columns.",
                sides=len(sides),
                scores=len(scores),
            ),
            " Give --sides and --scores in the same order.",
        )
    if not columns.sides and len(scores) == 1:
        _refuse_away_first(header, sides)
    elif not columns.sides and given:
        sides = _in_order_of(header, given, sides)
    used = [*sum(sides, ()), *scores]
    if twice := [index for index in used if used.count(index) > 1]:
        raise header.error(
            _("The column {column} is named twice.", column=quoted(header.names[twice[0]]))
        )
    about = details(header, columns, used)
    first_won = columns.winner != "" and (
        next(iter(sides.values())) == WINNER or are_ranked(header, list(sides), scores)
    )
    if first_won and not columns.winner:
        about["winner"] = None
    return Layout(header.names, tuple(sides), scores, **about, winner_first=first_won)


def find_list_layout(header: Header, columns: Columns) -> Layout:
    """Find the columns of a fixture list that has none for scores."""
    sides = given_sides(header, columns.sides) if columns.sides else find_sides(header, ())
    about = details(header, columns, sum(sides, ()))
    day, rounds = about["date"], header.of_kind(Kind.ROUND)
    used = [*sum(sides, ()), *rounds, *([] if day is None else [day])]
    names_winner = any(WINNER in each.marks for each in header.meanings)
    if day is None or columns.scores or names_winner or may_hold_scores(header, used):
        raise NotUnderstood(_("The columns of the scores were not found."))
    if not columns.sides and all(header.holds_scores(side[0]) for side in sides):
        if THEM in sides.values():
            raise NotUnderstood(_("The columns of the sides were not found."))
        cause = _("The sides are numbers, so they may be scores whose sides are not named")
        raise header.choice(cause, [header.reading(sides=sides)])
    return _FixtureList(header.names, tuple(sides), (), **about)


def _refuse_away_first(header: Header, sides: Sides) -> None:
    if sides[min(sides)] == AWAY:
        raise header.choice(
            _("The away side stands first, so either side's score could be written first"),
            (header.reading(sides=order) for order in (sorted(sides, key=min), sides)),
        )


def _in_order_of(header: Header, scores: Group, sides: Sides) -> Sides:
    """Put the sides that were found in the order of the scores that were given."""
    side_of = {mark: side for side, mark in sides.items()}
    marks = by_mark(header, scores)
    order = (
        [side_of[mark] for mark in marks]
        if marks.keys() == side_of.keys()
        else sorted(sides, key=min)
    )
    return {side: sides[side] for side in order}
