"""Finds how a file differs from the tournaments that it names. Nothing is written here."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from analytics.files.export import Person
from analytics.names import name_key
from tournaments import games
from tournaments.errors import Conflict, Invalid
from tournaments.events.listed import has_list
from tournaments.imports import fixtures
from tournaments.imports.batches import Batch, MatchRow, TournamentRows
from tournaments.imports.directions import directed
from tournaments.imports.fixtures import FixtureChanges
from tournaments.imports.stored_matches import DayAndSides, Ids, Stored, Version, stored_matches
from tournaments.models import League, Penalty, Tournament
from tournaments.results.figures import Figures

IdsOf = Callable[[tuple[Person, ...]], tuple[int, ...]]


class Change(NamedTuple):
    """Holds a row, its stored match, and that match as it will be after the import."""

    row: MatchRow
    old: Stored
    new: Version
    keeps_figures: bool


@dataclass
class Changes:
    """Lists the changes to one tournament. `tournament` is None if it is new."""

    part: TournamentRows
    tournament: Tournament | None
    added: list[tuple[MatchRow, Ids]] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    removed: list[Stored] = field(default_factory=list)
    unchanged: int = 0
    matched: set[int] = field(default_factory=set)  # The changed, removed and unchanged matches.
    penalties: list[Penalty] = field(default_factory=list)
    lifted: list[Penalty] = field(default_factory=list)
    fixtures: FixtureChanges | None = None  # If the file or the tournament has a fixture list.

    @property
    def counts(self) -> dict[str, int]:
        """Count the matches, byes and fixtures."""
        listed = self.fixtures or FixtureChanges()
        return {
            "added": len(self.added) + len(listed.added),
            "changed": len(self.changed) + len(listed.moved),
            "removed": len(self.removed) + len(listed.dropped),
            "unchanged": self.unchanged + listed.unchanged,
        }

    @property
    def replaces_all(self) -> bool:
        """Say whether no match would stay, which suggests another file with the same name."""
        if self.removed and not (self.unchanged or self.changed):
            return True
        counts = self.counts
        return bool(counts["removed"]) and not (counts["unchanged"] or counts["changed"])

    @property
    def lost_corrections(self) -> int:
        """Count the scores that were corrected on the site, and that the file replaces."""
        replaced = [each.old for each in self.changed if each.new.scores != each.old.now.scores]
        gone = (*replaced, *self.removed)
        return sum(1 for old in gone if old.now.scores not in ([], list(old.figures.scores)))


def compare(league: League, batch: Batch, ids_of: IdsOf) -> Iterator[Changes]:
    for part, tournament in _tournaments(league, batch):
        changes = Changes(directed(part, tournament), tournament)
        stored = stored_matches(tournament, for_export=batch.is_export) if tournament else []
        _compare_matches(changes, stored, ids_of)
        if batch.is_export:
            compare_penalties(changes, ids_of)
        else:
            _compare_fixtures(changes, ids_of)
        if tournament and not takes_imports(tournament) and not changes.fixtures:
            if changes.added or changes.changed or changes.penalties or not batch.is_export:
                message = _("“%s” is paired on the site. Import under another name.")
                raise Conflict(message % tournament)
            changes.removed, changes.lifted = [], []
        yield changes


def _compare_fixtures(changes: Changes, ids_of: IdsOf) -> None:
    """Find the changes to a fixture list. A new result may be that of a stored fixture."""
    tournament = changes.tournament
    due = [(row, _meeting(row, ids_of).sides) for row in changes.part.fixtures]
    if tournament and not takes_imports(tournament):
        if not fixtures.takes_list(tournament, bool(due)):
            return
        fixtures.check_teams(tournament, changes.added + due)
    elif not (due or (tournament and has_list(tournament))):
        return
    changes.fixtures = fixtures.compare(tournament, changes.added, due)
    for row, old in changes.fixtures.played:
        changes.matched.add(old.match)
        if list(row.figures.scores) == old.now.scores:  # The site's result may have a card.
            changes.unchanged += 1
        else:
            new = old.now._replace(day=row.day or old.now.day, scores=list(row.figures.scores))
            changes.changed.append(Change(row, old, new, keeps_figures=False))
    played = {id(row) for row, _old in changes.fixtures.played}
    changes.added = [(row, sides) for row, sides in changes.added if id(row) not in played]


def takes_imports(tournament: Tournament) -> bool:
    return tournament.is_ladder and not tournament.is_for_bots


def _tournaments(
    league: League, batch: Batch
) -> Iterator[tuple[TournamentRows, Tournament | None]]:
    """Find each part's tournament by name. Namesakes go by id if all ids fit, or else in order."""
    known: defaultdict[str, list[Tournament]] = defaultdict(list)
    for tournament in league.tournaments.order_by("pk"):
        known[name_key(tournament.name)].append(tournament)
    named: defaultdict[str, list[TournamentRows]] = defaultdict(list)
    for part in sorted(batch.parts, key=lambda part: part.event.id or 0):
        if not part.teams:
            named[name_key(part.event.name)].append(part)
    for key, parts in named.items():
        by_id: dict[int | None, Tournament] = {each.pk: each for each in known[key]}
        if all(part.event.id in by_id for part in parts):
            yield from ((part, by_id[part.event.id]) for part in parts)
        else:
            in_order = iter(list(filter(takes_imports, known[key])) or known[key])
            yield from ((part, next(in_order, None)) for part in parts)


def _compare_matches(changes: Changes, stored: list[Stored], ids_of: IdsOf) -> None:
    """Pair each row with a match, the most alike first. What is left is added or removed."""
    rows = [(row, _meeting(row, ids_of)) for row in changes.part.rows]
    olds = sorted(stored, key=lambda old: old.is_void)
    has_rounds = any(row.round for row in changes.part.rows)

    def pair_by(
        key: Callable[[DayAndSides, Figures, int | None], Hashable],
    ) -> list[tuple[MatchRow, Stored]]:
        free: defaultdict[Hashable, deque[Stored]] = defaultdict(deque)
        for old in olds if rows else ():
            free[key(old.meeting, old.figures, old.now.round if has_rounds else None)].append(old)
        pairs, left = [], []
        for row, meeting in rows:
            if free and (alike := free.get(key(meeting, row.figures, row.round))):
                pairs.append((row, alike.popleft()))
            else:
                left.append((row, meeting))
        taken = {old.match for _row, old in pairs}
        rows[:], olds[:] = left, [old for old in olds if old.match not in taken]
        return pairs

    pairs = pair_by(lambda meeting, figures, number: (meeting, _fingerprint(figures), number))
    pairs += pair_by(lambda meeting, figures, number: (meeting, _fingerprint(figures)))
    pairs += pair_by(lambda meeting, figures, number: meeting)
    rows_left, olds_left = rows.copy(), olds.copy()
    # These rows have a corrected date. Removing the date does not count as correcting it.
    moved = pair_by(
        lambda meeting, figures, number: (meeting.sides, _fingerprint(figures), not meeting.day)
    )
    if pairs or not _removable(olds):
        pairs += moved
    else:  # Nothing else fits, so this is another file, in which some scores are equal by chance.
        rows[:], olds[:] = rows_left, olds_left

    # The site decides the rounds and the game of a tournament that it paired.
    is_fixed = changes.tournament is not None and not takes_imports(changes.tournament)
    for row, old in pairs:
        change = _change(row, old, is_fixed=is_fixed)
        is_same_day = old.is_bye or row.day == old.meeting.day
        if change.keeps_figures and is_same_day and change.new == old.now:
            changes.unchanged += 1
        else:
            changes.changed.append(change)
    changes.added = [(row, meeting.sides) for row, meeting in rows]
    changes.removed = _removable(olds)
    changes.matched = {old.match for _row, old in pairs} | {old.match for old in changes.removed}


def _meeting(row: MatchRow, ids_of: IdsOf) -> DayAndSides:
    sides = tuple(map(ids_of, row.sides))
    if len(set().union(*sides)) < sum(map(len, sides)):
        raise Invalid(f"{row.place}: " + _("one player is named twice."))
    return DayAndSides(row.day if len(sides) > 1 else None, sides)


def _removable(olds: list[Stored]) -> list[Stored]:
    return [old for old in olds if old.is_imported and not old.is_void]


def _change(row: MatchRow, old: Stored, *, is_fixed: bool) -> Change:
    """Take from the row only what differs from its last import."""
    day, scores, number, game, rules = old.now
    keeps_figures = _fingerprint(row.figures) == _fingerprint(old.figures)
    if not keeps_figures:
        scores = list(row.figures.scores)
    if not old.is_bye and row.day != old.meeting.day:
        day = row.day
    if not is_fixed:
        number = row.round or number
        if not (keeps_figures and old.has_record):  # A record has its own game and rules.
            game = row.game or game
            rules = row.rules if row.figures.record else {**rules, **row.rules}
            if "wins" in rules and not games.lowest_wins(game, rules):
                rules = games.without_wins(rules)
    return Change(row, old, Version(day, scores, number, game, rules), keeps_figures)


def _fingerprint(figures: Figures) -> str:
    return repr([each or None for each in figures])


def compare_penalties(changes: Changes, ids_of: IdsOf) -> None:
    """Find the penalties to add and to lift. A file never lifts one that was given on the site."""
    wanted: Counter[tuple[int, Decimal, str]] = Counter(
        (ids_of(row.sides[0])[0], points, reason) for row, points, reason in changes.part.penalties
    )
    for old in changes.tournament.penalties.all() if changes.tournament else ():
        # An export that was downloaded by somebody who is not a member gives no reasons.
        keys = ((old.player_id, old.points, reason) for reason in (old.reason, ""))
        if key := next((each for each in keys if wanted[each]), None):
            wanted[key] -= 1
        elif old.given_by_id is None:
            changes.lifted.append(old)
    changes.penalties = [
        Penalty(player_id=player, points=points, reason=reason)
        for player, points, reason in wanted.elements()
    ]
