"""Recognises one team's own list of results, in order to say why it cannot be read."""

from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import THEM, Kind
from analytics.files.layout import Guess, Sureness
from analytics.files.model import Columns, quoted
from analytics.names import plain
from analytics.translation import _

_WHERE = {"h", "a", "n", "l", "v", "c", "f", "home", "away", "neutral", "local", "visitante"}
_WHERE |= {"visita", "casa", "fuera", "fora", "w", "d", "win", "won", "loss", "lost", "draw"}


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.sides:
        return None
    kinds = header.of_kind(Kind.TEAM, Kind.PLAYER, Kind.PARTNER, Kind.BARE)
    named = [index for index in kinds if header.holds_names(index)]
    opponents = [index for index in named if THEM in header.marks(index)]
    if not opponents or _says_where(header, opponents[0]):
        return None
    others = [index for index in named if index not in opponents]
    if not all(_says_where(header, index) for index in others):
        return None
    cause = _(
        "One side is not named: {column} holds the opponents, and no column says whom they "
        "played. Add a column headed Team, with that name in every row.",
        column=quoted(header.names[opponents[0]]),
    )
    advice = " If a column does hold it, name both with --sides."
    # A plain reading would take "Home" and "Away", or the scores under "Us", for players.
    if others or set(header.of_kind(Kind.BARE)).difference(named):
        return Guess(Sureness.CERTAIN, header.error(cause, advice))
    return Guess(Sureness.FAIR, header.error(cause, advice, NotUnderstood))


def _says_where(header: Header, index: int) -> bool:
    is_a_side = header.meanings[index].kind is not Kind.BARE
    return not is_a_side and _WHERE.issuperset(map(plain, header.cells(index)))
