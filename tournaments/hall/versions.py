"""Versions of what the hall's phones show, which change far less often than their league's.

Every result changes the league, and must not make 2,000 phones fetch their pages again. These are
worked out after each result, so each is one query that the database does all the work of.
"""

from django.db import connection

from tournaments.cache import cached, digest
from tournaments.models import Clock, Tournament
from tournaments.standings import sanctions
from tournaments.standings.progress import round_in_play

_ROUND = "m.tournament_id = %(tournament)s AND m.round = %(round)s"

# Each of these selects a line of text for each row that a page depends on.
_SEATS = (
    # Every new seating inserts rows, and ids are never used twice.
    f"""SELECT COUNT(*) || ' ' || MAX(seat.id) || ' ' || SUM(seat.player_id) AS line
    FROM tournaments_seat seat JOIN tournaments_match m ON m.id = seat.match_id
    WHERE {_ROUND} AND m.status != 'waiting'""",
    """SELECT id || ' ' || player_id || ' ' || COALESCE(partner_id, 0) || ' ' || has_withdrawn
    AS line FROM tournaments_entrant WHERE tournament_id = %(tournament)s ORDER BY id""",
    """SELECT name || '\t' || tag || '\t' || club AS line
    FROM tournaments_player WHERE league_id = %(league)s ORDER BY id""",
    """SELECT id || ' ' || name AS line
    FROM tournaments_team WHERE league_id = %(league)s AND name != '' ORDER BY id""",
    # Whoever may no longer see a page finds that out when its version changes.
    """SELECT CAST(user_id AS TEXT) AS line
    FROM tournaments_membership WHERE league_id = %(league)s ORDER BY id""",
    """SELECT code AS line
    FROM tournaments_tablecode WHERE tournament_id = %(tournament)s ORDER BY id""",
)
_TABLES = (
    f"""SELECT m."table" || ' ' || id || ' ' || status || ' ' || revision AS line
    FROM tournaments_match m WHERE {_ROUND} ORDER BY id""",
    f"""SELECT m."table" || ' ' || result.id AS line
    FROM tournaments_result result JOIN tournaments_match m ON m.id = result.match_id
    WHERE {_ROUND} AND result.state = 'submitted' ORDER BY result.id""",
)


def of_seats(tournament: Tournament) -> str:
    def make() -> str:
        number = round_in_play(tournament)
        own = tournament.pk, tournament.created_at, tournament.name, tournament.status, number
        cards = sorted(sanctions.cards(tournament).items())
        return digest(own, tournament.league.is_public, cards, _read(_SEATS, tournament, number))

    return cached(tournament.league, f"seats-version:{tournament.pk}", make)


def of_table(tournament: Tournament, table: int) -> str:
    def make() -> tuple[str, dict[int, str]]:
        states: dict[int, str] = {}
        for line in _read(_TABLES, tournament, round_in_play(tournament)).splitlines():
            at = int(line.partition(" ")[0])
            states[at] = states.get(at, "") + line
        clock = list(Clock.objects.filter(tournament=tournament).values_list())
        return digest(of_seats(tournament), tournament.rules, tournament.best_of, clock), states

    shared, states = cached(tournament.league, f"table-versions:{tournament.pk}", make)
    return digest(shared, states.get(table))


def _read(queries: tuple[str, ...], tournament: Tournament, number: int) -> str:
    join = "GROUP_CONCAT" if connection.vendor == "sqlite" else "STRING_AGG"
    texts = ", ".join(f"(SELECT {join}(line, '\n') FROM ({each}) lines)" for each in queries)
    values = {"tournament": tournament.pk, "league": tournament.league_id, "round": number}
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {texts}", values)
        return "\n".join(filter(None, cursor.fetchone()))
