"""Defines an organiser's choices for an uploaded file, and builds its preview."""

from collections.abc import Iterable
from dataclasses import fields
from datetime import date
from itertools import chain, islice
from typing import Annotated

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field

from analytics import outcomes
from analytics.files import LAYOUTS, BadRow, Columns, Grid, ResultsFile, ResultsFileError
from analytics.results import Wins
from tournaments import labels, limits
from tournaments.errors import Refusal
from tournaments.imports import batches, importing
from tournaments.imports.batches import Batch, Destination, MatchRow
from tournaments.imports.changes import Change
from tournaments.imports.fixtures import Fixture, FixtureChanges
from tournaments.imports.partner_marks import read_for_league
from tournaments.imports.stored_matches import Stored, Version
from tournaments.models import League, Player, Upload

_SHOWN = 10

_Text = Annotated[str, Field(max_length=100_000, pattern=r"^[^\x00]*$")]  # To name every column.
_Layout = Annotated[str, Field(pattern=f"^({'|'.join(LAYOUTS)})$")]
_Name = Annotated[_Text, Field(max_length=limits.NAME_LENGTH)]


class Choices(BaseModel):
    """Says how to read the file, as the flags of `doublesix import` do. All are optional."""

    model_config = ConfigDict(extra="forbid")

    tournament: _Name = ""
    season: _Name = ""
    game: _Name = ""
    sides: _Text | None = None
    scores: _Text | None = None
    date: _Text | None = None
    day_first: bool | None = None
    split: _Name | None = None
    encoding: _Name | None = Field(
        default=None, description="Give a name such as windows-1252 if the guess is wrong."
    )
    lowest_wins: bool | None = Field(
        default=None, description="The lowest score wins. A game in which it does needs no telling."
    )
    winner: _Text | None = Field(
        default=None, description="The column that names the winner, whatever the scores are."
    )
    skip_bad_rows: bool | None = Field(
        default=None, description="Go on without the rows that cannot be read."
    )
    layout: _Layout | None = Field(default=None, description="Give it if the guess is wrong.")
    round: _Text | None = None
    match: _Text | None = Field(
        default=None, description="With a row for each player, the column that numbers the matches."
    )
    team: _Text | None = Field(
        default=None, description="With a row for each player, the column that joins partners."
    )
    guess_split: bool = Field(
        default=False, description="Without `split`, read names that join two players as pairs."
    )
    skip_repeats: bool = Field(
        default=False, description="Leave out the matches that the league already has."
    )

    @property
    def columns(self) -> Columns:
        return Columns(**{field.name: getattr(self, field.name) for field in fields(Columns)})


class ShownMatch(BaseModel):
    """Shows a match, or a bye if it has one side. `before` has the scores that are replaced."""

    day: date | None
    sides: list[str]
    scores: list[int]
    before: list[int] = []
    is_fixture: bool = Field(default=False, description="It is still to be played.")
    notes: list[str] = Field(default=[], description="What else changes, or where it already is.")


class Counts(BaseModel):
    added: int
    changed: int
    removed: int
    unchanged: int


class Preview(BaseModel):
    """Shows what an import would do. Lists of matches and new players hold the first ten."""

    error: str = ""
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
    needs_replace: bool = Field(
        default=False, description="The import would remove all of a tournament's matches."
    )


def look_at(upload: Upload) -> tuple[Preview, Batch | None]:
    """Work out what importing the file would do now. A refused file gives no batch."""
    choices = Choices(**upload.choices)
    to = Destination(choices.tournament, choices.season, choices.game)
    preview = Preview()
    try:
        if batches.holds_records(upload.name):
            batch = batches.from_record_file(bytes(upload.data), upload.name, to, choices.encoding)
        else:
            found = read_for_league(
                upload.league,
                bytes(upload.data),
                upload.name,
                choices.columns,
                to,
                guess_split=choices.guess_split,
            )
            preview = _as_read(found)
            batch = batches.from_results(found, upload.name, to)
        _add_changes(preview, upload.league, batch, choices)
    except ResultsFileError as error:
        return _as_refused(error), None
    except Refusal as refusal:
        return preview.model_copy(update={"error": str(refusal)}), None
    return preview, batch


def _as_refused(error: ResultsFileError) -> Preview:
    return Preview(
        error=error.cause,
        readings=error.readings,
        top=error.top,
        headings=error.headings,
        grid=error.grid,
        bad_rows=error.bad_rows,
        can_skip_bad_rows="--skip-bad-rows" in error.advice,
    )


def _as_read(found: ResultsFile) -> Preview:
    return Preview(
        grid=found.grid,
        bad_rows=found.bad_rows,
        top=found.top,
        headings=found.headings,
        columns=found.columns,
        notes=found.notes,
        warnings=found.warnings,
    )


def _add_changes(preview: Preview, league: League, batch: Batch, choices: Choices) -> None:
    report = importing.preview(league, batch, skip_repeats=choices.skip_repeats)
    parts, overlap = report.changes, report.overlap
    preview.counts = Counts(**report.counts)
    preview.warnings += report.warnings
    if preview.bad_rows and preview.counts.removed:
        preview.warnings.append(_("If a skipped row was imported before, its match is removed."))
    preview.tournaments = [str(part.tournament or part.part.event.name) for part in parts]
    preview.new_players = [player.name for player in report.new_players[:_SHOWN]]
    preview.new_player_count = len(report.new_players)
    preview.penalties_added = sum(len(part.penalties) for part in parts)
    preview.penalties_lifted = sum(len(part.lifted) for part in parts)
    preview.needs_replace = any(part.replaces_all for part in parts)
    preview.added = _first(_row(row) for part in parts for row, _sides in part.added)
    preview.changed = _first(_changed(change) for part in parts for change in part.changed)
    preview.removed = _first(_stored(old) for part in parts for old in part.removed)
    for part in parts:
        if part.fixtures:
            _add_fixtures(preview, part.fixtures)
    preview.repeats = _first(_row(each.row, str(each.tournament)) for each in overlap.repeats)
    preview.repeat_count = len(overlap.repeats)
    preview.earlier_tournament = str(overlap.earlier or "")


def _add_fixtures(preview: Preview, changes: FixtureChanges) -> None:
    def then(shown: list[ShownMatch], fixtures: Iterable[ShownMatch]) -> list[ShownMatch]:
        marked = (each.model_copy(update={"is_fixture": True}) for each in fixtures)
        return _first(chain(shown, marked))

    def moved(row: MatchRow, old: Fixture) -> ShownMatch:
        day = old.stored.now.day
        before = ", ".join(filter(None, (date_format(day) if day else "", old.venue))) or "—"
        return _row(row, *filter(None, [row.venue]), _("Until now: %s") % before)

    added = (_row(row, *filter(None, [row.venue])) for row, _sides in changes.added)
    preview.added = then(preview.added, added)
    preview.changed = then(preview.changed, (moved(*each) for each in changes.moved))
    preview.removed = then(preview.removed, (_stored(old.stored) for old in changes.dropped))


def _first(matches: Iterable[ShownMatch]) -> list[ShownMatch]:
    return list(islice(matches, _SHOWN))


def _row(row: MatchRow, *notes: str) -> ShownMatch:
    return ShownMatch(
        day=row.day,
        sides=[" + ".join(person.name for person in side) for side in row.sides],
        scores=list(row.figures.scores),
        notes=[*_how_decided(row), *notes],
    )


def _how_decided(row: MatchRow) -> list[str]:
    """Say what decides the match, where its total scores do not."""
    gone = [person.name for side in row.figures.forfeits for person in row.sides[side]]
    notes = [_("%(name)s forfeits.") % {"name": name} for name in gone]
    if row.figures.games:
        won = outcomes.games_won(row.figures.games, Wins.named(row.rules.get("wins")))
        notes.append(_("Games won: %s") % "–".join(map(str, won)))
    return notes


def _changed(change: Change) -> ShownMatch:
    """Show the match as it will stand, which may keep a correction made on the site."""
    row, old, new, keeps_figures = change
    details = zip(_details(old.now), _details(new), strict=True)
    notes = [f"{before} → {after}" for before, after in details if before != after]
    if keeps_figures and new.scores != list(row.figures.scores):
        notes.append(_("The correction made on the site still stands"))
    before = [] if keeps_figures else old.now.scores
    shown = {"day": new.day, "scores": new.scores, "before": before}
    return _row(row, *notes).model_copy(update=shown)


def _details(version: Version) -> list[str]:
    return [
        date_format(version.day) if version.day else "—",
        _("Round %d") % version.round,
        labels.games()[version.game],
        _("Target %s") % version.rules.get("target", "—"),
        _("The lowest score wins") if version.rules.get("wins") == "lowest" else "—",
    ]


def _stored(old: Stored) -> ShownMatch:
    sides = [Player.objects.filter(pk__in=side).order_by("pk") for side in old.meeting.sides]
    names = [" + ".join(player.name for player in side) for side in sides]
    return ShownMatch(day=old.now.day, sides=names, scores=old.now.scores)
