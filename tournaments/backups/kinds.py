"""What is known of a kept backup without opening it."""

from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple


class Reason(StrEnum):
    DAILY = "daily"
    BY_HAND = "by-hand"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: Reason
    size: int
    site: str
