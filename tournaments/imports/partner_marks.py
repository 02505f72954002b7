"""Reads a file whose cells hold pairs, when nobody has said which mark separates partners."""

import re
from collections import Counter
from dataclasses import replace

from django.utils.translation import gettext as _

from analytics.files import Columns, ResultsFile, read_results
from analytics.names import name_key
from tournaments import games
from tournaments.imports.batches import Destination, tournament_name
from tournaments.leagues.roster import Roster
from tournaments.models import League

# A sign such as "/" or " - ", or a short word such as " y " or " and ".
_MARK = re.compile(r"[^\w\s]+|(?<=\s)\w{1,4}(?=\s)")


def read_for_league(
    league: League | None,
    data: bytes,
    source: str,
    columns: Columns,
    to: Destination,
    *,
    guess_split: bool = False,
) -> ResultsFile:
    """Read a results file, and notice if its names are pairs of the league's players.

    They are read as pairs if the file updates a tournament, or with `guess_split`. Otherwise they
    get a warning. This uses only the roster, so it also works for a file with a new name.
    """
    given = columns
    if _lowest_wins(league, tournament_name(source, to), to.game):
        columns = replace(columns, lowest_wins=True)
    found = read_results(data, source, columns, fixtures=True)
    if found.export and columns != given:  # Its rows say for themselves which score wins.
        return read_results(data, source, given, fixtures=True)
    if league is None or columns.split is not None or found.export:
        return found
    mark = _mark_between_players(league, found)
    if mark is None:
        return found
    known = map(name_key, league.tournaments.values_list("name", flat=True))
    if guess_split or name_key(tournament_name(source, to)) in known:
        found = read_results(data, source, replace(columns, split=mark), fixtures=True)
        found.notes.append(_("Names with “%s” are read as pairs of the league's players.") % mark)
    else:
        message = _(
            "Names with “%s” look like pairs of the league's players, but each is read as one new "
            "player. Give that as the mark between partners."
        )
        found.warnings.append(message % mark)
    return found


def _lowest_wins(league: League | None, name: str, game: str) -> bool:
    """Say whether it does in the game chosen, or in the tournament that the file updates."""
    for known, its_game, rules in (
        league.tournaments.values_list("name", "game", "rules") if league else ()
    ):
        if name_key(known) == name_key(name):
            return games.lowest_wins(game or its_game, rules)
    return games.lowest_wins(game, {})


def _mark_between_players(league: League, found: ResultsFile) -> str | None:
    """Find a mark that joins two known players, and that is in most of the file's names."""
    names = {name for result in found.results for side in result.sides for name in side.players}
    players = Roster(league).by_key
    unknown = sorted(name for name in names if name_key(name) not in players)
    marks = Counter(
        mark[0]
        for name in unknown
        for mark in _MARK.finditer(name)
        if name_key(name[: mark.start()]) in players and name_key(name[mark.end() :]) in players
    )
    for mark, _count in marks.most_common(1):
        if 2 * sum(mark in _MARK.findall(name) for name in unknown) > len(names):
            return mark
    return None
