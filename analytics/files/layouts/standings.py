"""Recognises a table of standings or a cross-table, in order to say why it cannot be read."""

import re

from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import Kind
from analytics.files.layout import Guess, Sureness
from analytics.files.model import Columns
from analytics.names import name_key, plain
from analytics.translation import _

_OF_STANDINGS = re.compile(
    r"(rk|rank(ing)?|pos(ition|icion)?|place|puesto|clasificacion|pl?d?|played|mp|gp|w|won|wins|l"
    r"|lost|losses|d|drawn|draws|p?[jgep]|jugad[oa]s|ganad[oa]s|perdid[oa]s|pts|points|puntos|ptos"
    r"|total|g[fadc]|diff?)\.?"
)


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.sides or columns.match:
        return None
    keys = set(map(name_key, header.names))
    counts = sum(bool(_OF_STANDINGS.fullmatch(plain(name))) for name in header.names)
    needed = 2 if header.of_kind(Kind.DATE, Kind.OTHER) else 1
    all_names = all(any(map(str.isalpha, name)) for name in header.names)
    named = header.of_kind(Kind.PLAYER, Kind.TEAM)
    for index in filter(header.holds_names, range(len(header.names))):
        names = list(map(name_key, header.cells(index)))
        if len(set(names)) < max(len(names), 2):
            continue
        is_square = (
            all_names and index < 2 and 2 * len(keys.intersection(names)) > max(len(names), 2)
        )
        if not header.marks(index) and (is_square or (index in named and counts >= needed)):
            cause = _(
                "This is a table of standings or a cross-table, and not a list of matches. "
                "A row for each match is needed, with its sides and its scores."
            )
            return Guess(Sureness.FAIR, header.error(cause, kind=NotUnderstood))
    return None
