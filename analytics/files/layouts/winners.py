"""Reads matches that have a winner and no scores. Each counts as 1–0."""

import re
from collections.abc import Iterator
from dataclasses import replace

from analytics.files.fixtures import may_hold_scores
from analytics.files.header import Header
from analytics.files.headings import HOME, LOSER, THEM, WINNER, Kind
from analytics.files.layout import Guess, Layout, Sureness, details
from analytics.files.model import Columns
from analytics.files.outcome import holds_outcomes
from analytics.files.places import are_places
from analytics.files.score_columns import scores_of
from analytics.files.side_columns import find_sides, given_sides
from analytics.names import plain
from analytics.translation import _

_WON = re.compile(r"\b(who |quien )?(won( by)?|victor|gan[oa]|ganaron|ganan)\b|^w(?=\W*\d?$)")
_OUTCOME = re.compile(r"result(ado)?|res|outcome|w/l(/d)?|won|win")
_LOST = re.compile(
    r"\b(who |quien )?(lost|beaten|defeated|perdio|pierden?|perdieron)\b|^l(?=\W*\d?$)"
)


class _Winners(Layout):
    name = "winners"

    def as_columns(self, given: Columns) -> Columns:
        winner = given.winner if self.winner is None else self.headings[self.winner]
        return replace(super().as_columns(given), scores=None, winner=winner, layout="winners")

    def notes(self) -> Iterator[str]:
        yield from super().notes()
        column = self.named(self.sides[0] if self.winner is None else [self.winner])
        yield _("There are no scores: the side under {column} wins each match 1–0.", column=column)


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.scores:
        return None
    header = header.reworded([_in_known_words(header, i) for i in range(len(header.names))])
    marked = [i for i, each in enumerate(header.meanings) if each.marks == (WINNER,)]
    has_losers = any(LOSER in each.marks for each in header.meanings)
    if columns.winner:
        marked, has_losers = [header.index(columns.winner, "--winner")], False
    aside = () if has_losers else tuple(marked)
    sides = (
        given_sides(header, columns.sides)
        if columns.sides
        else find_sides(header, aside, scored=False)
    )
    used = sum(sides, ())
    about = details(header, columns, used)
    order = sorted(sides, key=lambda side: sides[side] != WINNER)
    says_so = sides[order[0]] == WINNER or are_places(header, order)
    if says_so or (columns.winner == "" and columns.sides):
        about["winner"] = None
    if columns.layout != "winners":
        unused = [*used, *(i for i in about.values() if isinstance(i, int))]
        has_scores = any(map(header.holds_figures, scores_of(header, sides)))
        if has_scores or (not says_so and may_hold_scores(header, unused)):
            return None
        if not says_so and about["winner"] is None:
            is_a_list = HOME in sides.values() or about["venue"] is not None
            if not columns.sides or is_a_list or header.of_kind(Kind.SCORE):
                return None
    if about["winner"] is None and len(order) != 2 and not says_so:
        return None
    layout = _Winners(
        header.names, tuple(order), (), **about, winner_first=about["winner"] is None, wins_by=1
    )
    # Otherwise a column headed "Result" would be read as scores, and every row would be bad.
    in_words = layout.winner is not None and _OUTCOME.fullmatch(plain(header.names[layout.winner]))
    return Guess(Sureness.CERTAIN if in_words else Sureness.PROBABLE, layout)


def _in_known_words(header: Header, index: int) -> str:
    text = plain(header.written[index][:80]).strip("¿?")
    has_opponents = any(THEM in each.marks for each in header.meanings)
    if has_opponents and _OUTCOME.fullmatch(text) and holds_outcomes(header.cells(index)):
        return "winner"
    known = _LOST.sub("loser", _WON.sub("winner", text))
    return known if known != text and header.holds_names(index) else header.written[index]
