"""What an organiser marks a contest by: a row for each entry, and the entries' files."""

import re
import stat
import zipfile
from collections import Counter
from typing import IO, NamedTuple

from django.utils.text import slugify
from django.utils.translation import gettext as _

from analytics import ratings
from engine.arena import bundles
from tournaments.bots import contests
from tournaments.errors import Conflict
from tournaments.leagues import bot_entries
from tournaments.models import Bundle, Tournament
from tournaments.rankings.rated import as_wins
from tournaments.standings import stored_results, tables

# What Windows refuses in a file's name: some characters, a final dot or space, a device's name.
_UNSAFE = re.compile(
    r'[<>:"|?*]|[. ](?=/|$)|(?<=/)(?=(?:con|prn|aux|nul|com\d|lpt\d)(?:[./]|$))', re.IGNORECASE
)


class Mark(NamedTuple):
    """A row of the marking sheet. `folder` is the entry's in the zip, if its source is shared."""

    account: str
    bot: str
    version: int
    place: int | None
    rating: float | None
    low: float | None
    high: float | None
    forfeits: int
    played: int
    won: int
    withdrawn: bool
    folder: str


def marks(tournament: Tournament) -> list[Mark]:
    """List the entries by place. The ratings come from this tournament alone."""
    if not tournament.is_for_bots:
        raise Conflict(_("Only a tournament of bots can be marked."))
    results = [each.result for each in stored_results.played(tournament.matches.all())]
    fit = ratings.fit([as_wins(result) for result in results], drift=False)
    rated = {r.player: [round(x, 1) for x in (r.rating, r.low, r.high)] for r in fit.ratings}
    lost = (side for result in results for side in result.sides if side.forfeited)
    forfeits = Counter(player for side in lost for player in side.players)
    rows = {row.players[0]: row for row in tables.tournament_table(tournament) if row.played}
    folders, found = _folders(tournament), []
    for entrant in tournament.entrants.select_related("player__bot__bot__owner"):
        key, version = str(entrant.player_id), entrant.player.bot
        assert version
        row = rows.get(key)
        rating, low, high = rated.get(key) or (None, None, None)
        found.append(
            Mark(
                account=str(version.bot.owner or ""),
                bot=version.bot.typed_name,
                version=version.number,
                place=row.rank if row else None,
                rating=rating,
                low=low,
                high=high,
                forfeits=forfeits[key],
                played=row.played if row else 0,
                won=row.won if row else 0,
                withdrawn=entrant.has_withdrawn,
                folder=folders.get(version.pk, ""),
            )
        )
    return sorted(found, key=lambda mark: (mark.place is None, mark.place, mark.account))


def write_sources(tournament: Tournament, file: IO[bytes]) -> None:
    """Write a zip with a folder for each frozen entry whose author was told that it is read."""
    contests.check_is_class(tournament)
    if tournament.takes_bot_entries:
        raise Conflict(_("The entries can be downloaded once they have closed."))
    if tournament.is_past_deadline and bot_entries.being_checked(tournament).exists():
        raise Conflict(_("Some entries are still being checked. Try again in a moment."))
    taken: set[str] = set()
    with zipfile.ZipFile(file, "w") as archive:
        for version, folder in _folders(tournament).items():
            files = bundles.files(bytes(Bundle.objects.get(version=version).data))
            # Reversed, so that `bot.py` keeps its name beside a `Bot.py`.
            for name, content in sorted(files.items(), reverse=True):
                entry = zipfile.ZipInfo(_free(_UNSAFE.sub("_", f"{folder}/{name}"), taken))
                entry.external_attr = (stat.S_IFREG | (0o755 if name == "bot" else 0o644)) << 16
                archive.writestr(entry, content, zipfile.ZIP_DEFLATED)


def _folders(tournament: Tournament) -> dict[int, str]:
    """Name a folder for each version whose source is shared."""
    shared = tournament.entrants.filter(shares_source=True).order_by("pk")
    folders: dict[int, str] = {}
    taken: set[str] = set()
    for entrant in shared.select_related("player__bot__bot__owner"):
        version = entrant.player.bot
        assert version
        account = slugify(str(version.bot.owner))[:40].strip("-_") or "account"
        name = slugify(version.bot.typed_name)[:40] or "bot"
        folders[version.pk] = _free(f"{account}-{name}-v{version.number}", taken)
    return folders


def _free(name: str, taken: set[str]) -> str:
    """Take a name that no other has, even on a disk that ignores letter case."""
    free, number = name, 1
    while free.casefold() in taken:
        number += 1
        free = f"{name}-{number}"
    taken.add(free.casefold())
    return free
