"""Builds the preview of an uploaded file."""

from collections.abc import Iterator, Mapping
from datetime import date
from itertools import islice
from typing import Any

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field

from analytics import outcomes
from analytics.files import BadRow, Columns, Grid, ResultsFileError
from analytics.results import Wins
from tournaments import labels, questions
from tournaments.errors import Refusal
from tournaments.imports import batches, plans, targets
from tournaments.imports.batches import Batch, Destination, MatchRow
from tournaments.imports.changes import Change, is_edited
from tournaments.imports.choices import Choices
from tournaments.imports.sources import LeagueReader
from tournaments.imports.stored_matches import Stored
from tournaments.models import Upload

_SHOWN, _SHOWN_TO_CHOOSE = 10, 200


class ShownMatch(BaseModel):
    """Shows a match, or a bye if it has one side. `before` has the scores that are replaced."""

    day: date | None
    sides: list[str]
    scores: list[int]
    before: list[int] = []
    is_fixture: bool = Field(default=False, description="It is still to be played.")
    notes: list[str] = Field(default=[], description="What else changes, or where it already is.")
    match: int | None = Field(default=None, description="Its id, if it is stored already.")
    is_edited: bool = Field(default=False, description="The site has changed it since its import.")

    def __str__(self) -> str:
        sides, scores = " – ".join(self.sides), "–".join(map(str, self.scores))
        return "  ".join(filter(None, (str(self.day or ""), sides, scores, *self.notes)))


class Asked(BaseModel):
    id: str
    text: str
    choices: dict[str, str]
    on_confirm: str | None


class Counts(BaseModel):
    added: int
    changed: int
    removed: int
    unchanged: int


class Preview(BaseModel):
    """Shows what an import would do. A list holds its first ten, or 200 if there is a choice."""

    error: str = ""
    questions: list[Asked] = Field(default=[], description="Send `answers` to them with PATCH.")
    recalled: dict[str, Any] = Field(default={}, description="Choices kept from an earlier file.")
    readings: list[Columns] = Field(default=[], description="The ways to read an ambiguous file.")
    top: list[list[str]] = Field(default=[], description="The first rows, as they are in the file.")
    headings: list[str] = []
    grid: Grid = Field(default=Grid(), description="What each column was taken for.")
    bad_rows: list[BadRow] = Field(
        default=[], description="The rows that refuse the file, or that `skip_bad_rows` left out."
    )
    can_skip_bad_rows: bool = Field(default=False, description="There are other rows to import.")
    columns: Columns = Field(default=Columns(), description="How the file was read.")
    notes: list[str] = []
    warnings: list[str] = []
    tournaments: list[str] = []
    counts: Counts | None = None
    added: list[ShownMatch] = []
    changed: list[ShownMatch] = []
    removed: list[ShownMatch] = []
    conflicts: list[ShownMatch] = Field(
        default=[], description="Changed on the site and in the file. The site's version is shown."
    )
    conflict_count: int = 0
    absent: list[ShownMatch] = Field(
        default=[], description="Imported before, and not in the file."
    )
    absent_count: int = 0
    repeats: list[ShownMatch] = Field(
        default=[], description="New rows that the league already has as other matches."
    )
    repeat_count: int = 0
    earlier_tournament: str = Field(
        default="", description="The tournament that an earlier copy of this file seems to be in."
    )
    new_players: list[str] = []
    new_player_count: int = 0
    penalties_added: int = 0
    penalties_lifted: int = 0
    penalties_absent: int = 0
    needs_replace: bool = Field(
        default=False, description="The file has none of its tournament's earlier matches."
    )
    fingerprint: str = Field(default="", description="It changes when the import's effect does.")


def look_at(upload: Upload) -> tuple[Preview, Batch | None]:
    """Work out what importing the file would do now. A refused file gives no batch."""
    choices, preview = Choices(**upload.choices), Preview()
    try:
        batch = _read(upload, choices, preview)
        add_report(preview, plans.plan(upload.league, batch, choices.policy))
        return preview, batch
    except ResultsFileError as error:
        preview.error, preview.can_skip_bad_rows = error.cause, "--skip-bad-rows" in error.advice
        for name in ("readings", "top", "headings", "grid", "bad_rows"):
            setattr(preview, name, getattr(error, name))
    except questions.Unanswered as unanswered:
        preview.questions = [Asked(**each.as_json()) for each in unanswered.questions]
        preview.error = " ".join(each.text for each in unanswered.questions)
    except Refusal as refusal:
        preview.error = str(refusal)
    return preview, None


def _read(upload: Upload, choices: Choices, preview: Preview) -> Batch:
    to, data = Destination(choices.tournament, choices.season, choices.game), bytes(upload.data)
    if batches.holds_records(upload.name):
        return batches.from_record_file(data, upload.name, to, choices.encoding)
    reader = LeagueReader(upload.league, data, upload.name, choices.columns, to)
    try:
        found, batch = reader.read(fresh=choices.fresh, guess_split=choices.guess_split)
    finally:
        preview.recalled = reader.recalled_in_use
    for name in ("grid", "bad_rows", "top", "headings", "columns", "notes", "warnings"):
        setattr(preview, name, getattr(found, name))
    return batch


def add_report(preview: Preview, report: plans.ImportReport) -> None:
    parts, repeats, names = report.changes, report.overlap.repeats, report.names.by_id
    preview.counts, preview.fingerprint = Counts(**report.counts), report.fingerprint
    preview.warnings += report.warnings
    preview.tournaments = [str(part.tournament or part.part.event.name) for part in parts]
    preview.new_players = [player.name for player in report.names.new[:_SHOWN]]
    preview.new_player_count = len(report.names.new)
    preview.penalties_added = sum(part.penalty_counts.added for part in parts)
    preview.penalties_lifted = sum(part.penalty_counts.lifted for part in parts)
    preview.penalties_absent = sum(part.penalty_counts.absent for part in parts)
    preview.needs_replace = any(part.absent and not part.matched for part in parts)
    preview.added = _first(_row(line.row) for part in parts for line in part.added)
    preview.changed = _first(_changed(each, names) for part in parts for each in part.changed)
    preview.removed = _first(_stored(old, names) for part in parts for old in part.removed)
    conflicts = [each for part in parts for each in part.conflicts]
    preview.conflicts = [_conflict(each, names) for each in conflicts[:_SHOWN_TO_CHOOSE]]
    absent = sorted((old for part in parts for old in part.absent), key=is_edited, reverse=True)
    shown = max(_SHOWN, sum(map(is_edited, absent[:_SHOWN_TO_CHOOSE])))
    preview.absent = [_stored(old, names) for old in absent[:shown]]
    preview.conflict_count, preview.absent_count = len(conflicts), len(absent)
    preview.repeats = _first(_row(line.row, str(old.tournament)) for line, old in repeats)
    preview.repeat_count = len(repeats)
    earlier = {old.tournament for _line, old in repeats if old.base}
    if len(earlier) == len(parts) == 1 and not parts[0].tournament:
        preview.earlier_tournament = "".join(map(str, filter(targets.takes_any_row, earlier)))


def _first(matches: Iterator[ShownMatch]) -> list[ShownMatch]:
    return list(islice(matches, _SHOWN))


def _row(row: MatchRow, *notes: str) -> ShownMatch:
    return ShownMatch(
        day=row.day,
        sides=row.side_names,
        scores=list(row.figures.scores),
        is_fixture=row.is_fixture,
        notes=[
            *_how_decided(row),
            *filter(None, [f"{row.time:%H:%M}" if row.time else "", row.venue]),
            *notes,
        ],
    )


def _how_decided(row: MatchRow) -> list[str]:
    """Say what decides the match, where its total scores do not."""
    gone = [person.name for side in row.figures.forfeits for person in row.sides[side]]
    notes = [_("%(name)s forfeits.") % {"name": name} for name in gone]
    if row.figures.games:
        won = outcomes.games_won(row.figures.games, Wins.named(row.rules.get("wins")))
        notes.append(_("Games won: %s") % "–".join(map(str, won)))
    return notes


def _stored(old: Stored, names: Mapping[int, str]) -> ShownMatch:
    return ShownMatch(
        day=old.site.day,
        sides=[" + ".join(names[pk] for pk in side) for side in old.sides],
        scores=list(old.scores),
        is_fixture=old.is_open,
        match=old.match,
        is_edited=is_edited(old),
    )


def _changed(change: Change, names: Mapping[int, str]) -> ShownMatch:
    """Show the match as it will stand, which may keep a change that was made on the site."""
    line, old, new = change
    shown = _stored(new, names)
    details = zip(_details(old, names), _details(new, names), strict=True)
    shown.notes = [f"{before} → {after}" for before, after in details if before != after]
    if new.site.outcome != old.site.outcome:
        shown.before, shown.notes[:0] = list(old.scores), _how_decided(line.row)
    elif line.version.outcome not in ((), new.site.outcome):
        shown.notes.append(_("The correction made on the site still stands"))
    return shown


def _conflict(change: Change, names: Mapping[int, str]) -> ShownMatch:
    line, old, _new = change
    shown, row = _stored(old, names), _row(line.row)
    said = [date_format(row.day) if row.day else "", "–".join(map(str, row.scores)), *row.notes]
    shown.notes = [_("The file says: %s") % ", ".join(filter(None, said))]
    if old.site.venue:
        shown.notes.insert(0, old.site.venue)
    if old.site.detail and line.version.outcome not in ((), old.site.outcome):
        shown.notes.append(_("The file's score would replace the card or the hands on the site."))
    return shown


def _details(match: Stored, names: Mapping[int, str]) -> list[str]:
    return [
        " – ".join(_stored(match, names).sides),
        date_format(match.site.day) if match.site.day else "—",
        f"{match.site.time:%H:%M}" if match.site.time else "—",
        match.site.venue or "—",
        _("Round %d") % match.round,
        labels.games()[match.game],
        _("Target %s") % match.rules.get("target", "—"),
        _("The lowest score wins") if match.rules.get("wins") == "lowest" else "—",
    ]
