"""A removed league's federation and clubs.

They do not come back with it, since they need the other league's consent. So they are only named.
"""

from typing import NamedTuple

from tournaments.backups.archives import Archive
from tournaments.models import Affiliation


class Ties(NamedTuple):
    """Holds the leagues' names."""

    federation: str
    clubs: list[str]


def on_the_site(league_id: int) -> Ties:
    accepted = Affiliation.objects.filter(is_accepted=True)
    federation = accepted.filter(club=league_id).values_list("federation__name", flat=True).first()
    clubs = accepted.filter(federation=league_id).values_list("club__name", flat=True)
    return Ties(federation or "", sorted(clubs))


def in_file(archive: Archive, league_id: int) -> Ties:
    """Read a league's copy, which notes them in its manifest, or a whole backup of any age."""
    if archive.of_removed_league is not None:
        return Ties(**archive.of_removed_league)
    rows = archive.rows("affiliation") if "affiliation" in archive.manifest["tables"] else ()
    federation_of = {row["club_id"]: row["federation_id"] for row in rows if row["is_accepted"]}
    names = {row["id"]: row["name"] for row in archive.rows("league")}
    clubs = (names[club] for club, federation in federation_of.items() if federation == league_id)
    return Ties(names.get(federation_of.get(league_id), ""), sorted(clubs))
