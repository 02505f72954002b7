"""What is known of a kept backup without opening it."""

from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from django.utils import timezone


class Reason(StrEnum):
    AUTOMATIC = "automatic"
    BY_HAND = "by-hand"
    BEFORE_UPGRADE = "before-upgrade"
    BEFORE_RESTORE = "before-restore"


class Backup(NamedTuple):
    path: Path
    made: datetime
    reason: Reason
    size: int
    site: str

    @property
    def is_new(self) -> bool:
        return timezone.now() - self.made < timedelta(minutes=1)
