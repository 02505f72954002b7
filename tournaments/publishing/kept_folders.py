"""The folders that the site keeps up to date, and how each one stands."""

import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from pydantic import BaseModel, ValidationError

from tournaments.errors import Conflict, Invalid
from tournaments.leagues import lasting_keys
from tournaments.models import League
from tournaments.owner import preferences, whole_files
from tournaments.owner.preferences import PublishedFolder
from tournaments.publishing import backup_files, folders, leagues

WITHDRAWN = "withdrawn"
# A folder rests after it is written, so that a stream of results takes a tenth of a core at most.
_REST_FACTOR = 9
_SHORTEST_REST = 20.0
_REST_AFTER_FAILURE = 60.0


class Outcome(BaseModel):
    version: str = ""  # What the folder holds: see `version_of`.
    written_at: datetime | None = None
    failure: str = ""
    tried: str = ""  # The version of the last attempt, whether or not it failed.
    rests_until: float = 0
    left: list[str] = []  # The files that withdrawing did not take.


class KeptFolder(NamedTuple):
    """`league` is None while it is removed."""

    choice: PublishedFolder
    league: League | None
    outcome: Outcome

    @property
    def is_behind(self) -> bool:
        return self.outcome.version != version_of(self.league)

    @property
    def is_withdrawn(self) -> bool:
        return self.outcome.version == WITHDRAWN

    @property
    def must_be_withdrawn(self) -> bool:
        return version_of(self.league) == WITHDRAWN

    @property
    def files_left(self) -> str:
        names = self.outcome.left
        with suppress(OSError):
            names = [name for name in names if (self.choice.folder / name).is_file()]
        return folders.some_of(names)

    @property
    def edited_pages(self) -> Path | None:
        path = folders.edited_pages(self.choice.league_key)
        return path if path.exists() else None

    @property
    def is_due(self) -> bool:
        """A league that is no longer public does not wait for the rest to end."""
        is_urgent = self.must_be_withdrawn and self.outcome.tried != WITHDRAWN
        return self.is_behind and (is_urgent or time.time() >= self.outcome.rests_until)


def version_of(league: League | None) -> str:
    """Say what its files should show. What is next, and what is overdue, go by the date."""
    if league is None or not league.is_public:
        return WITHDRAWN
    return f"{league.pk}:{league.revision}:{league.today}"


def every() -> list[KeptFolder]:
    return [_read(choice) for choice in preferences.read().published_folders]


def of_league(league: League) -> KeptFolder | None:
    key = lasting_keys.of(league)
    return next((each for each in every() if each.choice.league_key == key), None)


def keep(league: League, folder: Path) -> None:
    leagues.still_public(league)
    if not folder.is_absolute():
        raise Invalid(_("Give the folder's whole path, such as %s.") % (Path.home() / "league"))
    key = lasting_keys.of(league)
    folders.check(folder, key)
    backup_files.confirm_any_above(folder)
    with preferences.changing() as chosen:
        for each in chosen.published_folders:
            if each.league_key == key or each.folder.resolve() == folder.resolve():
                message = _("“%(league)s” is already kept in %(folder)s. Stop that first.")
                raise Conflict(message % {"league": each.league_name, "folder": each.folder})
        _outcome_path(key).unlink(missing_ok=True)
        choice = PublishedFolder(league_key=key, league_name=league.name, folder=folder)
        chosen.published_folders.append(choice)


def stop(key: int) -> None:
    """Leave the folder's files as they are from now on."""
    with preferences.changing() as chosen:
        chosen.published_folders = [e for e in chosen.published_folders if e.league_key != key]
        _outcome_path(key).unlink(missing_ok=True)


def note_success(kept: KeptFolder, version: str, seconds: float, left: Iterable[str] = ()) -> None:
    outcome = Outcome(
        version=version,
        tried=version,
        written_at=timezone.now(),
        rests_until=time.time() + max(_REST_FACTOR * seconds, _SHORTEST_REST),
        left=sorted({*left, *kept.outcome.left}) if version == WITHDRAWN else [],
    )
    _store(kept, outcome)


def note_failure(kept: KeptFolder, failure: str, seconds: float = 0) -> None:
    outcome = Outcome(
        written_at=kept.outcome.written_at,
        failure=failure,
        tried=version_of(kept.league),
        rests_until=time.time() + max(_REST_FACTOR * seconds, _REST_AFTER_FAILURE),
        left=kept.outcome.left,
    )
    _store(kept, outcome)


def doubt_all() -> None:
    """Have each folder written again. After a restore or an upgrade, a revision proves nothing."""
    for kept in every():
        _store(kept, kept.outcome.model_copy(update={"version": "", "tried": "", "rests_until": 0}))


def notice_missing_files() -> None:
    """Have a folder written again if it has lost files. Nothing may be publishing meanwhile."""
    for kept in every():
        seems_whole = not kept.is_behind and not kept.is_withdrawn
        if seems_whole and folders.lacks_files(kept.choice.folder, kept.choice.league_key):
            _store(kept, kept.outcome.model_copy(update={"version": ""}))


def _read(choice: PublishedFolder) -> KeptFolder:
    outcome = Outcome()
    with suppress(FileNotFoundError, ValidationError):  # Then the folder is simply behind.
        outcome = Outcome.model_validate_json(_outcome_path(choice.league_key).read_bytes())
    return KeptFolder(choice, lasting_keys.find(choice.league_key), outcome)


def _store(kept: KeptFolder, outcome: Outcome) -> None:
    if kept.choice in preferences.read().published_folders:  # The owner may have stopped it since.
        path = _outcome_path(kept.choice.league_key)
        path.parent.mkdir(exist_ok=True)
        with whole_files.writing(path) as file:
            file.write(outcome.model_dump_json().encode())


def _outcome_path(key: int) -> Path:
    return settings.DATA_FOLDER / "publishing" / f"{key}.json"
