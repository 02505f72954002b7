"""What a live page can follow, and how to tell from the database that it has changed."""

from collections.abc import Collection, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db import connection
from django.db.backends.utils import CursorWrapper

from tournaments.cache import digest
from tournaments.hall import versions as hall_versions
from tournaments.models import League, Room, Tournament

# The server asks these many times a second, so the SQL is written out.
_COUNTERS = {
    "league": """SELECT id, revision + refits, (
        SELECT COUNT(*) || ' ' || COALESCE(MAX(id), 0) FROM tournaments_tournament
        WHERE league_id = league.id
    ), is_public FROM tournaments_league league WHERE id IN ({})""",
    "site": "SELECT 0, COUNT(*), MAX(id), SUM(revision + refits) FROM tournaments_league",
}
# All in one row, because SQLite's driver gives way to the other threads at each row.
_ROOM_COUNTERS = "SELECT {}(id || ':' || revision, ' ') FROM tournaments_room WHERE id IN ({})"


class Source(NamedTuple):
    """Something with a counter that changes at each write: a league, a room, or all leagues."""

    kind: str
    id: int = 0

    def __str__(self) -> str:
        return f"{self.kind} {self.id}"

    @classmethod
    def parse(cls, text: str) -> "Source":
        kind, id = text.split()
        return cls(kind, int(id))


SITE = Source("site")


class Topic(NamedTuple):
    """A source, or a part of a league that changes less often: some seats, or one table."""

    source: Source
    tournament: int = 0
    table: int = 0

    def __str__(self) -> str:
        return f"{self.source} {self.tournament} {self.table}"

    @classmethod
    def parse(cls, text: str) -> "Topic":
        source, tournament, table = text.rsplit(maxsplit=2)
        return cls(Source.parse(source), int(tournament), int(table))


class State(NamedTuple):
    """A topic as a view found it. A version that is a number rises, and any other just differs."""

    topic: Topic
    counter: str
    version: str
    is_by_link: bool = False  # The reader has a secret link, which can be revoked.
    listener: str = ""  # The seat of a room, whose news the stream should carry.


class Count(NamedTuple):
    changes: str
    # For a public league, this stays the same while visitors may see all that they could before.
    audience: str = ""


def of_league(league: League) -> State:
    return State(Topic(Source("league", league.pk)), str(league.version), str(league.version))


def of_hall(tournament: Tournament, table: int = 0) -> State:
    """Return the state of a tournament's seats or, with its number, of one table."""
    whole = of_league(tournament.league)
    version = (
        hall_versions.of_table(tournament, table) if table else hall_versions.of_seats(tournament)
    )
    return State(Topic(whole.topic.source, tournament.pk, table), whole.counter, version)


def of_room(room: Room, listener: str = "") -> State:
    revision = str(room.revision)
    return State(Topic(Source("room", room.pk)), revision, revision, listener=listener)


def of_site() -> State:
    counter = count([SITE])[SITE].changes
    return State(Topic(SITE), counter, counter)


def count(sources: Collection[Source]) -> dict[Source, Count]:
    """Read each source's counter. A source that has been deleted has none."""
    counts: dict[Source, Count] = {}
    with connection.cursor() as cursor:
        for kind in {source.kind for source in sources}:
            ids = ", ".join(f"{source.id:d}" for source in sources if source.kind == kind)
            if kind == "room":
                counts |= _count_rooms(cursor, ids)
            else:
                cursor.execute(_COUNTERS[kind].format(ids))
                counts |= {Source(kind, id): _as_count(kind, row) for id, *row in cursor.fetchall()}
    return counts


def _count_rooms(cursor: CursorWrapper, ids: str) -> dict[Source, Count]:
    join = "group_concat" if connection.vendor == "sqlite" else "string_agg"
    cursor.execute(_ROOM_COUNTERS.format(join, ids))
    return dict(map(_room_count, (cursor.fetchone()[0] or "").split()))


@lru_cache(maxsize=5000)  # Few rooms change from one look to the next.
def _room_count(text: str) -> tuple[Source, Count]:
    id, revision = text.split(":")
    return Source("room", int(id)), Count(revision)


def _as_count(kind: str, row: list[object]) -> Count:
    if kind == "league":
        changes, tournaments, is_public = row
        return Count(str(changes), str(tournaments) if is_public else "")
    return Count(digest(*row))


def versions(topics: Collection[Topic], counters: Mapping[Source, str]) -> dict[Topic, str]:
    """Find the version of each topic that still exists."""
    ids = {topic.tournament for topic in topics if topic.tournament}
    tournaments = Tournament.objects.select_related("league").in_bulk(ids)
    found = {}
    for topic in topics:
        if topic.tournament in tournaments:
            found[topic] = of_hall(tournaments[topic.tournament], topic.table).version
        elif not topic.tournament and topic.source in counters:
            found[topic] = counters[topic.source]
    return found
