"""Which score wins an imported match: as its game says or, in the game `other`, as was chosen."""

from dataclasses import replace

from django.utils.translation import gettext as _

from tournaments import games, labels
from tournaments.errors import Invalid
from tournaments.imports.batches import MatchRow, TournamentRows
from tournaments.models import Tournament


def game_after(part: TournamentRows, tournament: Tournament | None) -> str:
    """Return the game that the tournament has after the import."""
    if tournament:
        return part.game or tournament.game
    named = (row.game for row in (*part.rows, *part.entrants) if row.game)
    return part.game or next(named, games.OTHER)


def directed(part: TournamentRows, tournament: Tournament | None) -> TournamentRows:
    """Give the option `wins` to each row that the lowest score wins."""
    game = game_after(part, tournament)
    if part.lowest_wins and not games.lowest_wins(game, games.LOWEST_WINS):
        message = _("In %s the highest score wins. For the lowest to win, choose another game.")
        raise Invalid(message % labels.games()[game])
    chosen = games.LOWEST_WINS if part.lowest_wins else tournament.rules if tournament else {}

    def direct(row: MatchRow) -> MatchRow:
        rules = row.rules if "wins" in row.rules else chosen
        if games.lowest_wins(row.game or game, rules):
            return replace(row, rules={**row.rules, **games.LOWEST_WINS})
        return replace(row, rules=games.without_wins(row.rules)) if "wins" in row.rules else row

    return replace(part, rows=list(map(direct, part.rows)))
