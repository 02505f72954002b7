"""Works out all that importing a file would do, and asks what is in doubt. Nothing is written."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from tournaments import questions
from tournaments.imports import changes, sanctions, targets, team_leagues
from tournaments.imports.batches import Batch, TournamentRows
from tournaments.imports.changes import Changes, Policy
from tournaments.imports.directions import directed
from tournaments.imports.names import Names
from tournaments.imports.repeats import LeagueMatches, Overlap
from tournaments.models import League, Tournament

_MOST_WARNINGS = 20


@dataclass(frozen=True)
class ImportReport:
    """Says what an import did, or would do."""

    changes: list[Changes]
    names: Names
    matches: LeagueMatches
    overlap: Overlap
    warnings: list[str]

    @property
    def counts(self) -> dict[str, int]:
        kinds = ("added", "changed", "removed", "unchanged")
        return {kind: sum(each.counts[kind] for each in self.changes) for kind in kinds}

    @property
    def fingerprint(self) -> str:
        """Return a digest of all that the import may touch, whatever it is told to overwrite."""
        touched = [
            (
                each.tournament and each.tournament.pk,
                (len(each.added), each.penalty_counts.added, each.penalty_counts.absent),
                sorted({c.old.match: c.old.site for c in each.changed + each.conflicts}.items()),
                [(old.match, old.site) for old in each.absent],
            )
            for each in self.changes
        ]
        return hashlib.sha256(repr(touched).encode()).hexdigest()


def plan(league: League, batch: Batch, policy: Policy = Policy()) -> ImportReport:  # noqa: B008
    matches, names = LeagueMatches(league), Names(league, batch)
    found = _find_targets(matches, batch, names, policy)
    names.settle([tournament for _part, tournament in found if tournament], matches)
    parts = [_compare(part, to, batch, names, matches, policy) for part, to in found]
    overlap = _leave_out_repeats(parts, matches, names, policy)
    for part in parts:
        changes.check_that_it_takes(part, batch)
        changes.choose_removals(part, names.skipped, policy)
    warnings = list(islice(_warnings(overlap, policy), _MOST_WARNINGS))
    warnings += islice(names.warnings(), _MOST_WARNINGS)
    if batch.scoring is not None and not league.scoring.items() <= batch.scoring.items():
        warnings.append(_("The league's own table keeps its scoring, which is not the file's."))
    for each in parts if batch.is_export and not policy.overwrite else ():
        if each.tournament and each.tournament.scoring != each.part.event.scoring:
            warnings.append(_("“%s” keeps its scoring, which is not the file's.") % each.tournament)
    parts += team_leagues.compare(league, batch, names.ids_of, warnings)
    return ImportReport(parts, names, matches, overlap, warnings)


def _leave_out_repeats(
    parts: list[Changes], matches: LeagueMatches, names: Names, policy: Policy
) -> Overlap:
    added = [line for part in parts for line in part.added]
    own = [part.tournament for part in parts]
    matched = {pk for part in parts for pk in part.matched}
    others = [
        old
        for old in matches.near(added)
        if old.match not in matched and not (old.base and old.tournament in own)
    ]
    season = parts[0].part.event.season if parts else ""
    overlap = matches.without_chance(matches.overlap(added, others), season)
    if policy.skip_repeats:
        rows = sum(len(part.part.rows) for part in parts)
        # If most of the file is like a night that the league has, it may be a correction of that.
        is_alike = 2 * (len(overlap.repeats) + len(overlap.same_day)) > rows
        overlap = matches.settle(overlap, matches.tournaments if is_alike else own, names.by_id)
        repeated = {id(line) for line, _old in overlap.repeats}
        for part in parts:
            part.added = [line for line in part.added if id(line) not in repeated]
    return overlap


def _find_targets(
    matches: LeagueMatches, batch: Batch, names: Names, policy: Policy
) -> list[tuple[TournamentRows, Tournament | None]]:
    """Find each part's tournament. Divisions may share one, and an export's tournaments may not."""
    found: list[tuple[TournamentRows, Tournament | None]] = []
    for part in sorted(batch.parts, key=lambda part: part.event.id or 0):
        if part.teams:
            continue
        taken = [tournament for _part, tournament in found]
        free = [each for each in matches.tournaments if not (batch.is_export and each in taken)]
        lines = changes.lines_of(part, names.ids_of, is_export=batch.is_export) if free else []
        tournament = targets.find_target(
            matches,
            free,
            batch,
            part,
            lines,
            by_content=policy.skip_repeats,
            replaces=policy.replace,
        )
        if tournament and tournament in taken:
            first = found[taken.index(tournament)][0]
            both = replace(
                first, rows=first.rows + part.rows, entrants=first.entrants + part.entrants
            )
            found[taken.index(tournament)] = both, tournament
        else:
            found.append((part, tournament))
    return found


def _compare(
    part: TournamentRows,
    tournament: Tournament | None,
    batch: Batch,
    names: Names,
    matches: LeagueMatches,
    policy: Policy,
) -> Changes:
    if tournament and batch.reading.recalls_lowest_wins:  # The tournament knows best.
        part = replace(part, lowest_wins=False)
    found = Changes(directed(part, tournament), tournament)
    lines = changes.lines_of(found.part, names.ids_of, is_export=batch.is_export)
    changes.compare(found, lines, matches.of(tournament) if tournament else [], names.by_id, policy)
    if batch.is_export:
        changes.compare_penalties(found, names.ids_of)
        sanctions.compare(found, names.ids_of)
    elif tournament and tournament.sources.filter(headings__isnull=True).exists():
        _confirm_reading(found, batch)
    return found


def _confirm_reading(found: Changes, batch: Batch) -> None:
    """Ask before most scores change, where it is not known how the last file was read."""
    count = sum(bool(old.scores) and new.scores != old.scores for _line, old, new in found.changed)
    if count > 1 and 2 * count > len(found.matched) and not batch.reading.columns.scores:
        text = _(
            "This file changes %(count)d scores of “%(name)s”. If you chose its columns last time, "
            "choose them again: they were not kept."
        )
        questions.confirm(text % {"count": count, "name": found.tournament}, _("Change the scores"))


def _warnings(overlap: Overlap, policy: Policy) -> Iterator[str]:
    for name, number in Counter(old.tournament for _line, old in overlap.repeats).items():
        if policy.skip_repeats:
            message = ngettext(
                "%(count)d match of this file is already in “%(name)s”, so it is left out.",
                "%(count)d matches of this file are already in “%(name)s”, so they are left out.",
                number,
            )
        else:
            message = ngettext(
                "%(count)d match of this file is already in “%(name)s”, so it counts twice.",
                "%(count)d matches of this file are already in “%(name)s”, so they count twice.",
                number,
            )
        yield message % {"count": number, "name": name}
    message = _(
        "%(place)s is added as another match, but “%(name)s” has the same players on the same "
        "day, with the score %(scores)s."
    )
    for line, old in overlap.same_day:
        if old.scores:
            scores = "–".join(str(old.scores[old.sides.index(side)]) for side in line.sides)
            yield message % {"place": line.row.place, "name": old.tournament, "scores": scores}
