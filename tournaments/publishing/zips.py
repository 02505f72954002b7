"""Zips that organisers have asked for. Each waits in the data folder for an hour."""

import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from django.conf import settings

from tournaments.leagues import lasting_keys
from tournaments.models import League
from tournaments.owner import whole_files

SECONDS_KEPT = 3600


class Zip:
    def __init__(self, league_key: int) -> None:
        self.league_key = league_key
        self.path = _folder() / f"{league_key}.zip"
        self._wish = self.path.with_suffix(".wanted")
        self._failure = self.path.with_suffix(".failed")

    @property
    def is_wanted(self) -> bool:
        return self._wish.exists()

    @property
    def made_at(self) -> datetime | None:
        with suppress(FileNotFoundError):
            return datetime.fromtimestamp(self.path.stat().st_mtime, UTC)
        return None

    @property
    def failure(self) -> str:
        with suppress(FileNotFoundError):
            return self._failure.read_text("utf-8")
        return ""

    def ask(self) -> None:
        _folder().mkdir(parents=True, exist_ok=True)
        self.path.unlink(missing_ok=True)
        self._failure.unlink(missing_ok=True)
        self._wish.touch()

    def store(self, files: Mapping[str, bytes]) -> None:
        with whole_files.writing(self.path) as file, ZipFile(file, "w", ZIP_DEFLATED) as archive:
            for name, data in files.items():
                archive.writestr(name, data)
                archive.getinfo(name).external_attr = 0o100644 << 16  # A web server must read it.
        self._wish.unlink(missing_ok=True)

    def give_up(self, failure: str) -> None:
        self._failure.write_text(failure, "utf-8")
        self._wish.unlink(missing_ok=True)


def of_league(league: League) -> Zip:
    return Zip(lasting_keys.of(league))


def wanted() -> list[Zip]:
    return [Zip(int(path.stem)) for path in _folder().glob("*.wanted")]


def delete_old() -> None:
    for path in (*_folder().glob("*.zip"), *_folder().glob("*.failed")):
        with suppress(FileNotFoundError):
            if path.stat().st_mtime < time.time() - SECONDS_KEPT:
                path.unlink()


def _folder() -> Path:
    return settings.DATA_FOLDER / "publishing" / "zips"
