from datetime import UTC, datetime, timedelta
from pathlib import Path

from tournaments.backups import retention
from tournaments.backups.kinds import Backup, Reason

START = datetime(2024, 1, 1, 20, tzinfo=UTC)
PLENTY = 10**12


def made(days, size=1000, reason=Reason.AUTOMATIC):
    return Backup(Path(f"{days}.zip"), START + timedelta(days), reason, size, "site")


def left_of(backups, free=PLENTY):
    """Prune after each backup, as the site does."""
    kept = []
    for backup in backups:
        kept = [backup, *kept]
        wanted = retention.wanted(kept, backup.made, free)
        kept = [each for each in kept if each in wanted]
    return kept


def test_two_years_of_days_leave_a_week_some_weeks_and_twelve_months():
    kept = left_of(map(made, range(731)))
    assert kept[:7] == [made(day) for day in range(730, 723, -1)]
    assert len({(each.made.year, each.made.month) for each in kept}) == 12
    assert {made(721 - 1), made(713), made(706)} <= set(kept)  # These are Sundays.
    assert len(kept) <= 7 + 5 + 12


def test_a_busy_night_pushes_out_no_earlier_night():
    nights = [made(7 * week) for week in range(6)]
    kept = left_of([*nights, *(made(42 + minute / 1440) for minute in range(100))])
    assert kept[3:] == nights[::-1]


def test_a_long_rest_ages_nothing():
    assert len(left_of([made(0), made(1), made(2), made(3), made(2000)])) == 5


def test_the_last_backup_before_the_site_was_emptied_is_kept_for_a_year():
    good = made(0, size=50_000)
    emptied = [made(0.01 + day / 3) for day in range(3 * 370)]
    assert good in left_of([good, *emptied[: 3 * 360]])
    assert good not in left_of([good, *emptied])


def test_the_backup_before_an_upgrade_outlasts_the_days_after_it():
    before = made(0, reason=Reason.BEFORE_UPGRADE)
    assert before in left_of([before, *(made(0.1 + day) for day in range(500))])


def test_backups_take_at_most_half_of_the_room_but_the_largest_stays():
    backups = [made(day, size=1050 if day == 0 else 1000) for day in range(6, -1, -1)]
    assert retention.wanted(backups, START, 1100) == {*backups[:3], backups[-1]}
    assert retention.wanted(backups, START, 0) == {*backups[:2], backups[-1]}
