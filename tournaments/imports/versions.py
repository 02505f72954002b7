"""Merges three versions of one match: the last file's, this file's and the site's."""

import datetime
import hashlib
import json
from typing import NamedTuple

from tournaments.results.figures import Figures

VOID = ("void",)
SITE_DETAIL = "site"  # The `detail` of a match with hands, legs or a report that no file gave.


class Version(NamedTuple):
    """Holds what a row, or the site, says of a match. An empty field of a row says nothing.

    `outcome` has a text for each side, and is empty until the match is played. `detail` is the
    digest of a record. `due` is the last date that a file gave without a score.
    """

    outcome: tuple[str, ...] = ()
    detail: str = ""
    day: datetime.date | None = None
    time: datetime.time | None = None
    venue: str = ""
    round: int | None = None
    due: datetime.date | None = None
    is_from_export: bool = False

    def as_text(self) -> str:
        """Return it as `Match.file_row` stores it."""
        outcome, detail, day, time, venue, number, due, is_from_export = self
        when = [each and each.isoformat() for each in (day, time, due)]
        return json.dumps([outcome, detail, *when, venue, number, is_from_export])

    @classmethod
    def from_text(cls, text: str) -> "Version":
        outcome, detail, day, time, due, venue, number, is_from_export = json.loads(text)
        day, due = (each and datetime.date.fromisoformat(each) for each in (day, due))
        time = time and datetime.time.fromisoformat(time)
        return cls(tuple(outcome), detail, day, time, venue, number, due, is_from_export)


class Merged(NamedTuple):
    """Holds the match as it will stand, and the row that the next file is compared with."""

    new: Version
    base: Version
    has_conflict: bool


def outcome_of(figures: Figures) -> tuple[str, ...]:
    if not (figures.games or figures.forfeits):
        return tuple(map(str, figures.scores))
    return tuple(
        f"{score} {[game[side] for game in figures.games]}{'F' * (side in figures.forfeits)}"
        for side, score in enumerate(figures.scores)
    )


def digest(record: str) -> str:
    return record and hashlib.sha256(record.encode()).hexdigest()[:16]


def merge(base: Version, site: Version, row: Version, *, overwrite: bool) -> Merged:
    """Apply what only the file changed. Where both changed, the site stands unless `overwrite`.

    A field in conflict keeps its base, so that the next import finds the conflict again.
    """
    if row == base:
        return Merged(site, base, False)
    base = base._replace(
        round=row.round or base.round, due=row.due or base.due, is_from_export=row.is_from_export
    )
    if site.outcome and not row.outcome:  # A schedule says nothing about a match that is over.
        return Merged(site, base, False)
    new, has_conflict = site, False
    for names in (("outcome", "detail"), ("day",), ("time",), ("venue",)):
        given = {name: getattr(row, name) for name in names}
        stated = [(name, value) for name, value in given.items() if value]
        if all(getattr(base, name) == value for name, value in stated):
            continue
        if any(getattr(site, name) != value for name, value in stated):
            if any(getattr(site, name) != getattr(base, name) for name in names):
                has_conflict = True
                if not overwrite:
                    continue
            new = new._replace(**given)
        base = base._replace(**given)
    return Merged(new, base, has_conflict)


def is_edited(base: Version, site: Version) -> bool:
    """Say whether the site has changed the result, or anything else that a file stated."""
    stated = [name for name in ("day", "time", "venue") if getattr(base, name)]
    return any(getattr(site, n) != getattr(base, n) for n in ("outcome", "detail", *stated))
