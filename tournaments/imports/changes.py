"""Finds how a file changes a tournament. Nothing is written here."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from analytics.files.export import Person
from tournaments import games
from tournaments.errors import Conflict, Invalid
from tournaments.imports import targets, versions
from tournaments.imports.batches import Batch, TournamentRows
from tournaments.imports.matching import Line, Matcher, pair_rows
from tournaments.imports.stored_matches import Stored
from tournaments.imports.versions import VOID, Version
from tournaments.models import Penalty, Sanction, Tournament

IdsOf = Callable[[tuple[Person, ...]], tuple[int, ...]]


@dataclass(frozen=True)
class Policy:
    """Says what an import may do beyond its defaults, which lose and double nothing."""

    replace: bool = False  # Remove the matches that have left the file.
    overwrite: bool = False  # Take the file's version where the site has changed a match too.
    overwrite_matches: Collection[int] = ()  # Do so for these matches only.
    skip_repeats: bool = True

    def overwrites(self, old: Stored) -> bool:
        return self.overwrite or old.match in self.overwrite_matches


class Change(NamedTuple):
    """Holds a row, its stored match, and that match as it will be."""

    line: Line
    old: Stored
    new: Stored


class PenaltyCounts(NamedTuple):
    """Counts penalties and sanctions together, as a report shows them."""

    added: int
    absent: int
    lifted: int


@dataclass
class Changes:
    """Lists the changes to one tournament. `tournament` is None if it is new."""

    part: TournamentRows
    tournament: Tournament | None
    added: list[Line] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    conflicts: list[Change] = field(default_factory=list)  # Both the site and the file changed.
    absent: list[Stored] = field(default_factory=list)  # They have left the file.
    removed: list[Stored] = field(default_factory=list)  # Those of `absent` that go.
    unchanged: int = 0
    matched: set[int] = field(default_factory=set)
    bases: list[tuple[Version, int]] = field(default_factory=list)  # To remember, by match.
    penalties: list[Penalty] = field(default_factory=list)
    absent_penalties: list[Penalty] = field(default_factory=list)
    lifted: list[Penalty] = field(default_factory=list)
    pairs: list[tuple[Line, Stored]] = field(default_factory=list)  # Rows with their matches.
    # These three are of stored matches. A row that is added brings its own sanctions.
    sanctions: list[Sanction] = field(default_factory=list)
    absent_sanctions: list[Sanction] = field(default_factory=list)
    lifted_sanctions: list[Sanction] = field(default_factory=list)

    @property
    def penalty_counts(self) -> PenaltyCounts:
        with_new_matches = sum(len(line.row.sanctions) for line in self.added)
        return PenaltyCounts(
            added=len(self.penalties) + len(self.sanctions) + with_new_matches,
            absent=len(self.absent_penalties) + len(self.absent_sanctions),
            lifted=len(self.lifted) + len(self.lifted_sanctions),
        )

    @property
    def counts(self) -> dict[str, int]:
        """Count the matches, byes and fixtures."""
        return {
            "added": len(self.added),
            "changed": len(self.changed),
            "removed": len(self.removed),
            "unchanged": self.unchanged,
        }


def lines_of(part: TournamentRows, ids_of: IdsOf, *, is_export: bool) -> list[Line]:
    lines = []
    for row in part.rows:
        sides = tuple(map(ids_of, row.sides))
        if len(set().union(*sides)) < sum(map(len, sides)):
            raise Invalid(f"{row.place}: " + _("one player is named twice."))
        outcome, detail = versions.outcome_of(row.figures), versions.digest(row.figures.record)
        due = row.day if row.is_fixture else None
        version = Version(outcome, detail, row.day, row.time, row.venue, row.round, due, is_export)
        lines.append(Line(row, sides, version))
    return lines


def compare(
    changes: Changes,
    lines: list[Line],
    stored: list[Stored],
    names: Mapping[int, str],
    policy: Policy,
) -> None:
    """Merge the rows into the tournament's matches, and list those that have left the file."""
    is_export = any(line.version.is_from_export for line in lines[:1])
    # A match that was logged on the site is nobody's row. A row like it is a repeat.
    matcher = Matcher(lines, (old for old in stored if old.base or old.is_fixture or is_export))
    changes.pairs = pairs = pair_rows(matcher, names, is_whole=policy.replace)
    for line, old in pairs:
        _merge(changes, _turned(line, old), old, policy)
    left = set(map(id, matcher.lines))
    changes.added = [line for line in lines if id(line) in left]
    changes.matched = {old.match for _line, old in pairs}
    # A file of results says nothing about open fixtures, nor a schedule about results.
    kinds = {line.row.is_fixture for line in lines}
    changes.absent = [
        old
        for old in stored
        if old.base and old.match not in changes.matched and old.site.outcome != VOID
        if (not (old.base.outcome or old.is_bye)) in kinds
    ]


def choose_removals(changes: Changes, skipped: Collection[int], policy: Policy) -> None:
    """Remove absent matches only when told to. A skipped row of these players is not absent."""
    changes.absent = [
        old for old in changes.absent if not any(pk in skipped for s in old.sides for pk in s)
    ]
    changes.lifted = changes.absent_penalties if policy.replace else []
    changes.lifted_sanctions = changes.absent_sanctions if policy.replace else []
    changes.removed = [
        old
        for old in changes.absent
        if old.match in policy.overwrite_matches
        or (policy.replace and (policy.overwrite or not is_edited(old)))
    ]


def is_edited(old: Stored) -> bool:
    return versions.is_edited(old.base or Version(), old.site)


def check_that_it_takes(changes: Changes, batch: Batch) -> None:
    """Refuse to change a tournament that the site pairs, except as a list of fixtures may."""
    tournament = changes.tournament
    if tournament is None or targets.takes_any_row(tournament):
        return
    if batch.is_export:
        changes.absent, changes.absent_penalties, changes.bases = [], [], []
        changes.absent_sanctions = []
        if not (changes.added or changes.changed or changes.penalty_counts.added):
            return
    elif targets.takes_list(tournament, has_fixtures=changes.part.has_fixtures):
        _check_teams(tournament, changes.added)
        return
    elif targets.takes_results(tournament):
        changes.added = [line for line in changes.added if line.sides[1:]]  # It has its own byes.
        _check_teams(tournament, changes.added)
        if not changes.added:
            return
        message = _("%(row)s: “%(name)s” is paired on the site, and has no such fixture.")
        raise Conflict(message % {"row": changes.added[0].row.place, "name": tournament})
    raise Conflict(_("“%s” is paired on the site. Import under another name.") % tournament)


def _check_teams(tournament: Tournament, lines: list[Line]) -> None:
    """Refuse a name that a round robin does not have, since it is probably misspelt."""
    entered = set(tournament.entrants.values_list("player", flat=True))
    for row, sides, _version in lines:
        if len(sides) > 2 or any(len(side) > 1 for side in sides):
            message = _("%(place)s: a fixture is between two teams, each with one name.")
            raise Invalid(message % {"place": row.place})
        for (person,), (pk,) in zip(row.sides, sides, strict=True):
            if entered and pk not in entered:
                message = _("%(place)s: “%(name)s” is not entered in %(tournament)s.")
                names = {"place": row.place, "name": person.name, "tournament": tournament}
                raise Invalid(message % names)


def _turned(line: Line, old: Stored) -> Line:
    """Put the row's sides in the match's order, unless the row says who is at home or who leads."""
    if line.sides == old.sides or set(line.sides) != set(old.sides) or line.version.detail:
        return line
    if line.row.is_fixture and old.is_open and old.base and not old.site.detail:
        return line
    row = line.row.in_order([line.sides.index(side) for side in old.sides])
    return Line(row, old.sides, line.version._replace(outcome=versions.outcome_of(row.figures)))


def _merge(changes: Changes, line: Line, old: Stored, policy: Policy) -> None:
    if old.struck_out and old.struck_out.outcome == line.version.outcome:
        changes.unchanged += 1
        return
    if old.is_bye:  # The site keeps no day for it.
        old = old._replace(site=old.site._replace(day=line.version.day or old.site.day))
    row, base = line.row, _base(line, old)
    merged = versions.merge(base, old.site, line.version, overwrite=policy.overwrites(old))
    details: dict[str, Any] = {}
    if merged.new != old.site:
        details["site"] = merged.new
    takes_result = merged.new[:2] != old.site[:2]
    if takes_result:
        details["scores"] = row.figures.scores
    if line.sides != old.sides:
        details["sides"] = line.sides
    if (
        row.round
        and row.round != old.round
        and (old.tournament.is_ladder or (old.base and old.base.due))
    ):
        details["round"] = row.round
    if old.tournament.is_ladder and not row.is_fixture:  # Otherwise the site decides the game.
        if row.depth not in (None, old.depth):
            details["depth"] = row.depth
        if takes_result or old.site.detail in ("", versions.SITE_DETAIL):  # A record has its own.
            details |= _other_game(line, old)
    change = Change(line, old, old._replace(**details) if details else old)
    if merged.has_conflict:
        changes.conflicts.append(change)
    if details:
        changes.changed.append(change)
    else:
        changes.unchanged += 1
    if merged.base != old.base and _is_remembered(line, old, has_changed=bool(details)):
        changes.bases.append((merged.base, old.match))


def _base(line: Line, old: Stored) -> Version:
    """Return what the file last said of the match, as far as that is known."""
    if line.version.is_from_export and old.revision <= 1:
        return old.site  # It has had one result, so that is what was exported.
    if old.base and (old.base.is_from_export or not line.version.is_from_export):
        return old.base
    # A result says when it was played, which is no change to the date that the site gave it.
    is_played_now = old.is_open and line.version.outcome
    return Version(day=old.date if is_played_now or old.date == line.version.day else None)


def _is_remembered(line: Line, old: Stored, *, has_changed: bool) -> bool:
    """Keep a spreadsheet's row over an export's, and leave the site's own matches its own."""
    if old.base:
        return old.base.is_from_export or not line.version.is_from_export
    return has_changed and not line.row.is_fixture


def _other_game(line: Line, old: Stored) -> dict[str, Any]:
    game = line.row.game or old.game
    rules = line.row.rules if line.version.detail else {**old.rules, **line.row.rules}
    if "wins" in rules and not games.lowest_wins(game, rules):
        rules = games.without_wins(rules)
    return {} if (game, rules) == (old.game, old.rules) else {"game": game, "rules": rules}


def compare_penalties(changes: Changes, ids_of: IdsOf) -> None:
    """Find the new and the absent penalties. A file never lifts one that was given on the site."""
    wanted: Counter[tuple[int, Decimal, str]] = Counter(
        (ids_of(row.sides[0])[0], points, reason) for row, points, reason in changes.part.penalties
    )
    for old in changes.tournament.penalties.all() if changes.tournament else ():
        # An export that was downloaded by somebody who is not a member gives no reasons.
        keys = ((old.player_id, old.points, reason) for reason in (old.reason, ""))
        if key := next((each for each in keys if wanted[each]), None):
            wanted[key] -= 1
        elif old.given_by_id is None:
            changes.absent_penalties.append(old)
    changes.penalties = [
        Penalty(player_id=player, points=points, reason=reason)
        for player, points, reason in wanted.elements()
    ]
