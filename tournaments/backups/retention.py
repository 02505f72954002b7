"""Which backups are worth keeping.

Only the days, weeks and months that have a backup are counted, so none ages while a site is idle.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from itertools import pairwise

from tournaments.backups.kinds import Backup, Reason

LATEST = 3
PERIODS = {"%Y %j": 7, "%G %V": 5, "%Y %m": 12}  # The last of each day, week and month.
OF_EACH_OTHER_REASON = 5
BEFORE_A_LOSS = timedelta(days=365)
MOST_BEFORE_A_LOSS = 10
_SHRUNK = 0.9


def wanted(backups: Sequence[Backup], now: datetime, free_bytes: int) -> set[Backup]:
    """Choose among backups that are listed newest first."""
    chosen = set(backups[:LATEST])
    for period, count in PERIODS.items():
        last_of_each = {format(backup.made, period): backup for backup in reversed(backups)}
        chosen.update(list(last_of_each.values())[-count:])
    for reason in set(Reason) - {Reason.AUTOMATIC}:
        chosen.update([each for each in backups if each.reason == reason][:OF_EACH_OTHER_REASON])
    before_a_loss = [
        older for newer, older in pairwise(backups) if newer.size < _SHRUNK * older.size
    ]
    recent = [each for each in before_a_loss if now - each.made < BEFORE_A_LOSS]
    chosen.update(recent[:MOST_BEFORE_A_LOSS])
    room = (free_bytes + sum(backup.size for backup in backups)) // 2
    return _that_fit([backup for backup in backups if backup in chosen], room)


def _that_fit(backups: list[Backup], room: int) -> set[Backup]:
    """Drop the oldest until the rest fit, but never the newest two or the largest."""
    left = set(backups)
    largest = max(backups, key=lambda backup: backup.size, default=None)
    for backup in reversed(backups[2:]):
        if backup != largest and sum(each.size for each in left) > room:
            left.remove(backup)
    return left
