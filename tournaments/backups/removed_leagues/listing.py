"""The leagues that are in a copy or a backup, and not on the site.

A league is known by the moment when it was started: see `leagues/lasting_keys.py`.
"""

from collections import Counter
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from tournaments.backups import archives, folder
from tournaments.backups.removed_leagues import removal
from tournaments.errors import Invalid
from tournaments.leagues import lasting_keys
from tournaments.models import League, Match


class RemovedLeague(NamedTuple):
    """A league as one file holds it. That is a copy from its removal, or else a whole backup."""

    name: str
    slug: str
    time_zone: str
    is_sample: bool
    id: int
    revision: int
    started: datetime
    players: int
    matches: int  # Those that were played.
    file: Path
    as_of: datetime
    is_from_removal: bool

    @property
    def key(self) -> str:
        return f"{lasting_keys.of_start(self.started)} {self.as_of.isoformat()}"

    @property
    def kept_until(self) -> datetime:
        return self.as_of + removal.KEPT_FOR


class Listing(NamedTuple):
    leagues: list[RemovedLeague]  # The latest state of each, the newest first.
    unreadable: list[Path]


def on_the_site(key: str) -> League | None:
    """Find the league of a `RemovedLeague.key`, if it is back."""
    try:
        return lasting_keys.find(int(key.partition(" ")[0]))
    except ValueError:
        return None


def removed() -> Listing:
    present = set(League.objects.not_hidden().values_list("created_at", flat=True))
    files = [(copy.made, copy.path, True) for copy in removal.kept()]
    files += [(backup.made, backup.path, False) for backup in folder.kept()]
    latest: dict[datetime, RemovedLeague] = {}
    unreadable = []
    for made, file, is_from_removal in sorted(files, reverse=True):
        try:
            for started, revision in _revisions(file).items():
                later = latest.get(started)
                # A backup may have been made between the copy and the removal.
                is_as_late = later and not later.is_from_removal and later.revision == revision
                if started not in present and (not later or (is_from_removal and is_as_late)):
                    latest[started] = _leagues(file, made, is_from_removal)[started]
        except (Invalid, OSError):
            unreadable.append(file)
    # A new computer makes its own sample leagues, and a restore then puts others in their place.
    samples = set(League.objects.filter(is_sample=True).values_list("slug", flat=True))
    leagues = [
        each
        for each in latest.values()
        if each.is_from_removal or not (each.is_sample and each.slug in samples)
    ]
    return Listing(sorted(leagues, key=lambda each: each.as_of, reverse=True), unreadable)


# A file never changes once it has its name, so what was read of it stays true.
@lru_cache(maxsize=2000)
def _revisions(file: Path) -> dict[datetime, int]:
    with file.open("rb") as stream, archives.opened(stream) as archive:
        return {
            datetime.fromisoformat(row["created_at"]): row["revision"]
            for row in archive.rows("league")
            if row["slug"] not in (League.ARENA, League.ONLINE)
            and not row["slug"].startswith(League.HIDDEN)
        }


@lru_cache(maxsize=2000)
def _leagues(file: Path, made: datetime, is_from_removal: bool) -> dict[datetime, RemovedLeague]:
    with file.open("rb") as stream, archives.opened(stream) as archive:
        league_of = {row["id"]: row["league_id"] for row in archive.rows("tournament")}
        has_teams = "team" in archive.manifest["tables"]  # An older backup has no such table.
        teams = {row["player_id"] for row in archive.rows("team")} if has_teams else set()
        people = (row for row in archive.rows("player") if row["id"] not in teams)
        players = Counter(row["league_id"] for row in people)
        played = (row for row in archive.rows("match") if row["status"] == Match.Status.FINISHED)
        matches = Counter(league_of[row["tournament_id"]] for row in played)
        found = (
            RemovedLeague(
                name=row["name"],
                slug=row["slug"],
                time_zone=row["time_zone"],
                is_sample=row.get("is_sample", False),
                id=row["id"],
                revision=row["revision"],
                started=datetime.fromisoformat(row["created_at"]),
                players=players[row["id"]],
                matches=matches[row["id"]],
                file=file,
                as_of=made,
                is_from_removal=is_from_removal,
            )
            for row in archive.rows("league")
        )
        return {league.started: league for league in found}
