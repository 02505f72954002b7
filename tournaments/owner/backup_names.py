"""How a backup is known on a disk: by its name or, once that is changed, by its manifest.

Backups write these files, and publishing must keep clear of them.
"""

import lzma
import re
import zipfile
import zlib
from datetime import UTC, datetime

MANIFEST = "manifest.json"
MANIFEST_KEYS = {"format", "migration", "tables"}
# A backup that was unzipped and zipped again has its files in a folder.
MANIFEST_IN_A_ZIP = re.compile(rf"(?P<folder>(.*[/\\])?){re.escape(MANIFEST)}")
DAMAGED_ZIP = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError)

_WHEN = "%Y-%m-%d-%H%M%S.%f"
OF_A_SITE = re.compile(
    r"doublesix-(?P<made>[-\d.]+)-(?P<reason>[-a-z]+)-(?P<site>[0-9a-f]{8})\.zip"
)
OF_A_LEAGUE = re.compile(r"league-(?P<made>[-\d]+\.\d+)-\d+-by-(?P<removed_by>\d+)\.zip")
# Either of those, even if it is still being written, or has "(1)" or "copy" added.
OF_ANY = re.compile(r"\.?(doublesix|league)-\d{4}-\d\d-\d\d-\d{6}.*\.zip(\.part)?")


def of_a_site(made: datetime, reason: str, site: str) -> str:
    return f"doublesix-{made:{_WHEN}}-{reason}-{site}.zip"


def of_a_league(made: datetime, league_id: int, removed_by: int) -> str:
    return f"league-{made:{_WHEN}}-{league_id}-by-{removed_by}.zip"


def when_made(name: re.Match[str]) -> datetime:
    return datetime.strptime(name["made"], _WHEN).replace(tzinfo=UTC)
