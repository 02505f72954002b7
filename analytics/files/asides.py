"""Tells a title, a total or a further row of headings from a match that has a fault."""

import re
from collections.abc import Iterable, Sequence

from analytics.files.headings import Kind, meaning
from analytics.files.layout import Layout
from analytics.files.scores import says_total

MATCH_IN_ONE_CELL = re.compile(r"([,;\t|]) ?\d{1,4} ?(\1|[-–:]) ?\d{1,4} ?(\1|$)")


def is_aside(
    row: list[str], layout: Layout, headings: Sequence[str], scores_above: Iterable[Sequence[int]]
) -> bool:
    """Say whether a row that could not be read was never meant as a match.

    `headings` are the cells that it may repeat, and `scores_above` the scores that it may add up.
    """
    cells = [cell for cell in row if cell.strip()]
    names = {row[index].strip() for side in layout.sides for index in side} - {""}
    score_text = "".join(row[index] for index in layout.scores).strip()
    has_figures = any(map(str.isdigit, score_text))
    if len(cells) == 1:
        if MATCH_IN_ONE_CELL.search(cells[0]):
            return False
        return any(map(str.isalpha, cells[0])) or not score_text
    if len(names) < 2 and says_total(cells):
        return True
    if not names:
        return not has_figures or _is_sum(score_text, list(scores_above))
    if names <= set(headings) and not has_figures:
        return True  # The lower half of merged headings.
    return (
        bool(layout.scores)
        and all(meaning(cell).kind is not Kind.OTHER for cell in cells)
        and all(meaning(row[index]).kind is Kind.SCORE for index in layout.scores)
    )


def _is_sum(score_text: str, scores: Sequence[Sequence[int]]) -> bool:
    totals = [sum(column) for column in zip(*scores, strict=False)]
    return len(scores) > 1 and score_text == "".join(map(str, totals))
