"""Notices matches that a sheet lists more than once: for each side, or for each leg."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from itertools import groupby

from analytics.files.doubts.evidence import RARE, Evidence, chance_of_equal, is_a_pattern
from analytics.files.headings import THEM, meaning
from analytics.files.model import Columns, doubt
from analytics.files.row_kinds import meeting, occasion, outcome
from analytics.files.table import CheckedRow
from analytics.translation import _

_Groups = list[list[CheckedRow]]
_UNCOMMON, _COMMON, _LIKELY = 0.15, 0.2, 0.3


def check(evidence: Evidence) -> None:
    if evidence.columns.row_is:
        return
    meetings: defaultdict[Hashable, list[CheckedRow]] = defaultdict(list)
    for match in evidence.matches:
        meetings[occasion(match, evidence.days), meeting(match)].append(match)
    _check_mirrors(evidence, list(meetings.values()))
    runs = groupby(evidence.matches, key=lambda match: (match.date, match.sides))
    for groups in (list(meetings.values()), [list(run) for _key, run in runs]):
        _check_copies(evidence, groups)


def _check_mirrors(evidence: Evidence, meetings: _Groups) -> None:
    """Stop if sides that meet both ways round have the same result each way, too often."""
    chance = chance_of_equal([rows[0].scores for rows in meetings], in_any_order=True)
    chances, mirrored = [], []
    for rows in meetings:
        views: defaultdict[Hashable, list[CheckedRow]] = defaultdict(list)
        for match in rows:
            views[tuple(match.sides)].append(match)
        if len(views) > 1:
            *_rest, fewer, more = sorted(views.values(), key=len)
            one, other = Counter(map(outcome, fewer)), Counter(map(outcome, more))
            chances.append(min(1, chance * len(more) / len(fewer)))
            if one == other or (chance < 0.05 and one <= other):
                twin = next(match for match in more if outcome(match) == outcome(fewer[0]))
                mirrored.append(sorted([fewer[0].row, twin.row]))
    rare = RARE
    if evidence.matches[0].date or all(second - first == 1 for first, second in mirrored):
        rare = _UNCOMMON
    if chance > _COMMON:
        rare /= 10
    if THEM in meaning(evidence.layout.headings[evidence.layout.sides[-1][0]]).marks:
        rare = _LIKELY  # "Player" and "Opponent" are how each side would list its own matches.
    if is_a_pattern(len(mirrored), chances, rare):
        first, second = min(mirrored)
        cause = _(
            "Rows {first} and {second} have the same sides and scores, the other way round. A "
            "match may be listed once for each side.",
            first=first,
            second=second,
        )
        raise doubt(cause, [Columns(row_is="report"), Columns(row_is="match")])


def _check_copies(evidence: Evidence, groups: _Groups) -> None:
    """Stop if most rows come in groups, and the score does not change within a group."""
    several = [rows for rows in groups if len(rows) > 1]
    equal = [rows for rows in several if len(set(map(outcome, rows))) == 1]
    if 2 * sum(map(len, equal)) < len(evidence.matches) or 5 * len(equal) < 4 * len(several):
        return
    details_differ = all(_details_differ(evidence, rows) for rows in equal)
    is_numbered = details_differ or all(rows[0].round != rows[1].round for rows in equal)
    adds_up = is_numbered and all(len(rows) == sum(rows[0].scores) for rows in equal)
    chance = chance_of_equal([rows[0].scores for rows in groups])
    tries, hits = (sum(len(rows) - 1 for rows in each) for each in (several, equal))
    rare = RARE / 10 if chance > _COMMON and not details_differ else RARE
    is_unlikely = is_a_pattern(hits, [chance] * tries, rare)
    if adds_up or (
        is_unlikely and (details_differ or len({outcome(rows[0]) for rows in equal}) > 1)
    ):
        cause = _(
            "Rows {first} and {second} have the same sides and scores, and so do most other rows. "
            "They may be the legs of one match, or copies.",
            first=equal[0][0].row,
            second=equal[0][1].row,
        )
        # A winner that changes from row to row is a leg's, and not the match's.
        winner = "" if evidence.table.disputed else None
        raise doubt(cause, [Columns(row_is="copy", winner=winner), Columns(row_is="match")])


def _details_differ(evidence: Evidence, rows: list[CheckedRow]) -> bool:
    cells = list(map(evidence.cells, rows))
    return any(len({row[index] for row in cells}) > 1 for index in evidence.unused)
