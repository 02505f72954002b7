"""Names a league outside the database, by the microsecond in which it was started.

Another league may get its name, its address or, after a restore, its id. This key stays its own.
"""

from datetime import UTC, datetime, timedelta

from tournaments.models import League

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)


def of(league: League) -> int:
    return of_start(league.created_at)


def of_start(started: datetime) -> int:
    return (started - _EPOCH) // _MICROSECOND


def find(key: int) -> League | None:
    """Return the league, if it is on the site."""
    try:
        started = _EPOCH + key * _MICROSECOND
    except OverflowError:
        return None
    return League.objects.not_hidden().filter(created_at=started).first()
