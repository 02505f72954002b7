"""Reads a file for a league, in the way that its last file with those headings was read."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any

from django.db.models import Q
from django.utils.translation import gettext as _

from analytics.files import (
    Columns,
    LoadedFile,
    ResultsFile,
    ResultsFileError,
    has_headings,
    load_file,
    read_loaded,
)
from analytics.names import name_key
from tournaments import games, limits, questions
from tournaments.imports import batches
from tournaments.imports.batches import Batch, Destination, Reading
from tournaments.leagues.roster import Roster
from tournaments.models import League, Source, Tournament

# A sign such as "/" or " - ", or a short word such as " y " or " and ".
_MARK = re.compile(r"[^\w\s]+|(?<=\s)\w{1,4}(?=\s)")
_ROWS_SEARCHED = 200  # For a mark between partners.
# These choices are recalled only to settle a doubt.
_OF_ONE_FILE = ("day_first", "year", "encoding", "nil_nil", "nearest_winner")


class LeagueReader:
    """Reads one results file. `recalled` has the choices that it takes from an earlier one."""

    def __init__(
        self, league: League | None, data: bytes, name: str, given: Columns, to: Destination
    ) -> None:
        self.league, self.name, self.given, self.to = league, name, given, to
        self.recalled: dict[str, Any] = {}
        self._load = cache(lambda encoding: load_file(data, name, encoding))

    def read(self, *, fresh: bool = False, guess_split: bool = True) -> tuple[ResultsFile, Batch]:
        """Raise `ResultsFileError` for a bad file. With `fresh`, earlier choices do not count."""
        source = None if fresh else self._source()
        if source:
            self.recalled = _lasting_choices(source, self.to.game)
            if self.given.layout not in (None, self.recalled.get("layout")):
                self.recalled = {key: self.recalled.get(key) for key in ("split", "lowest_wins")}
            if self._load(self.given.encoding).guessed_encoding:
                self.recalled["encoding"] = source.choices.get("encoding")
        if self.to.game and games.lowest_wins(self.to.game, {}):
            self.recalled["lowest_wins"] = True
        mark = self._mark_between_players(source) if guess_split else None
        self.recalled["split"] = mark or self.recalled.get("split")
        found = self._read_settling_doubts(source)
        if found.export and self.recalled_in_use:  # Its rows say for themselves how to read them.
            self.recalled = {}
            found = self._read()
        elif mark:
            message = _("Names with “%s” are read as pairs of the league's players.")
            found.notes.append(message % mark)
        elif source and any(self.recalled_in_use.values()):
            found.notes.append(_("It is read as the last file of “%s” was.") % source.tournament)
        chosen = replace(self.columns, day_first=found.columns.day_first, skip_bad_rows=None)
        reading = Reading(found.headings, chosen, "lowest_wins" in self.recalled_in_use)
        return found, replace(batches.from_results(found, self.name, self.to), reading=reading)

    @property
    def columns(self) -> Columns:
        return replace(self.given, **self.recalled_in_use)

    @property
    def recalled_in_use(self) -> dict[str, Any]:
        unsaid = (key for key in self.recalled if getattr(self.given, key) is None)
        return {key: self.recalled[key] for key in unsaid if self.recalled[key] is not None}

    def _read(self) -> ResultsFile:
        return read_loaded(self._load(self.columns.encoding), self.columns, fixtures=True)

    def _read_settling_doubts(self, source: Source | None) -> ResultsFile:
        try:
            return self._read()
        except ResultsFileError as doubt:
            offered = (
                key
                for key in _OF_ONE_FILE
                for each in doubt.readings
                if getattr(each, key) is not None
            )
            key = next((each for each in offered if getattr(self.columns, each) is None), None)
            if not (source and key and source.choices.get(key) is not None):
                raise
            self.recalled[key] = source.choices[key]
            found = self._read_settling_doubts(source)
            if key == "year" and not _begins_within(found, source.tournament):
                del self.recalled[key]  # It may be the next season's file.
                raise
            return found

    def _mark_between_players(self, source: Source | None) -> str | None:
        """Find a mark that joins two known players, and that is in most of the file's names."""
        if self.league is None or self.columns.split is not None:
            return None
        players = Roster(self.league).by_key

        def marks_in(name: str) -> Iterator[str]:
            for mark in _MARK.finditer(name):
                halves = name[: mark.start()], name[mark.end() :]
                if all(name_key(half) in players for half in halves):
                    yield mark[0]

        cells = {
            cell
            for sheet in self._load(self.columns.encoding).sheets
            for row in sheet.rows[:_ROWS_SEARCHED]
            for cell in row
            if len(cell) < limits.NAME_LENGTH
        }
        marks = Counter(
            mark
            for cell in sorted(cells)
            if name_key(cell) not in players
            for mark in marks_in(cell)
        )
        if not marks:
            return None
        mark, self.recalled["split"] = marks.most_common(1)[0][0], ""
        try:
            found = self._read_settling_doubts(source)
        finally:
            del self.recalled["split"]
        names = {name for each in found.results for side in each.sides for name in side.players}
        joined = [
            name for name in names if name_key(name) not in players and mark in _MARK.findall(name)
        ]
        return mark if 2 * len(joined) > len(names) else None

    def _source(self) -> Source | None:
        """Find the source with this file's headings. The file's own tournament comes first."""
        if self.league is None:
            return None
        sources = Source.objects.filter(tournament__league=self.league)
        known = list(sources.select_related("tournament").order_by("-pk"))
        is_alike = cache(lambda headings, encoding: has_headings(self._as(encoding), headings))
        name = name_key(batches.tournament_name(self.name, self.to))
        own = [each for each in known if name_key(each.tournament.name) == name]
        own = own or [each for each in known if each.file_key == name]
        alike = [
            each
            for each in known
            if each.headings and is_alike(tuple(each.headings), each.choices.get("encoding"))
        ]
        for each in own:
            if each in alike or each.headings is None:
                return each
        ways: dict[str, Source] = {}
        for each in alike:
            lasting = _lasting_choices(each, self.to.game).items()
            unsaid = [item for item in lasting if getattr(self.given, item[0]) is None]
            ways.setdefault(repr(sorted(unsaid)), each)
        if len(ways) < 2:
            return next(iter(alike), None)
        by_id = {str(each.tournament_id): each for each in ways.values()}
        text = _("Files with these headings were read in different ways. Which is this one like?")
        choices = {pk: str(each.tournament) for pk, each in by_id.items()}
        return by_id.get(
            questions.ask(questions.Question(text, choices | {"none": _("None of these")}))
        )

    def _as(self, encoding: str | None) -> LoadedFile:
        loaded = self._load(self.given.encoding)
        with suppress(ResultsFileError):
            return self._load(encoding) if loaded.guessed_encoding else loaded
        return loaded


def remember(tournament: Tournament, batch: Batch, settled: Mapping[str, int]) -> None:
    """Keep how the file was read, in place of the tournament's last file with those headings."""
    headings, columns, _recalls = batch.reading
    names: dict[str, int] = {}
    for source in tournament.sources.order_by("pk"):
        names |= source.names
        if source.headings in (None, headings):
            source.delete()
    tournament.sources.create(
        file_name=batch.source,
        headings=headings,
        choices={key: value for key, value in vars(columns).items() if value is not None},
        names=names | dict(settled),
    )


def _lasting_choices(source: Source, game: str) -> dict[str, Any]:
    """Return the choices that hold for the next file. Its tournament says which score wins."""
    choices = {k: v for k, v in source.choices.items() if k not in (*_OF_ONE_FILE, "lowest_wins")}
    tournament = source.tournament
    if games.lowest_wins(game or tournament.game, tournament.rules):
        choices["lowest_wins"] = True
    return choices


def _begins_within(found: ResultsFile, tournament: Tournament) -> bool:
    days = [*(each.day for each in found.results), *(each.day for each in found.fixtures)]
    first = min(filter(None, days))
    return tournament.matches.filter(Q(date=first) | Q(results__played_on=first)).exists()
