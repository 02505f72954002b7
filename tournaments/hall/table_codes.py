"""The secret codes that stand on the tables."""

from django.db.models import Max

from tournaments.leagues.lock import lock_league
from tournaments.leagues.secret_links import new_code
from tournaments.models import Match, TableCode, Tournament


def table_codes(tournament: Tournament) -> list[TableCode]:
    """Return a code for each table that the entrants can fill, and make those that are missing."""
    seated = tournament.matches.exclude(status=Match.Status.BYE)
    paired = 0 if tournament.is_ladder else seated.aggregate(n=Max("table"))["n"] or 0
    count = max(-(-tournament.entrants.count() // tournament.entrants_at_a_table), paired)
    TableCode.objects.bulk_create(
        (TableCode(tournament=tournament, table=n, code=new_code()) for n in range(1, count + 1)),
        ignore_conflicts=True,
    )
    return list(tournament.table_codes.all())


def revoke_code(tournament: Tournament, table: int) -> None:
    """Give the table a new code, so that the printed one stops working."""
    with lock_league(tournament.league_id):
        tournament.table_codes.filter(table=table).update(code=new_code())


def set_address(tournament: Tournament, address: str) -> None:
    """Choose the site's address in the QR codes. With none, the likeliest is used."""
    with lock_league(tournament.league_id):
        Tournament.objects.filter(pk=tournament.pk).update(hall_address=address)
