"""Recognises one team's own list of results, in order to say why it cannot be read."""

from analytics.files.fixtures import VENUE
from analytics.files.header import Header, NotUnderstood
from analytics.files.headings import AWAY, HOME, THEM, Kind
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
    if not opponents:
        return _by_scores(header, named)
    if _says_where(header, opponents[0]):
        return None
    others = [index for index in named if index not in opponents]
    if not all(
        _says_where(header, index) or _is_a_venue(header, index, opponents) for index in others
    ):
        return None
    # A plain reading would take "Home" and "Away", or the scores under "Us", for players.
    is_misread = bool(others or set(header.of_kind(Kind.BARE)).difference(named))
    return _refusal(header, opponents[0], is_misread)


def _by_scores(header: Header, named: list[int]) -> Guess | None:
    """Recognise scores under "Home" and "Away", when there are too few columns of names."""
    figures = [i for i in header.of_kind(Kind.SCORE, Kind.BARE) if header.holds_figures(i)]
    if {header.marks(index) for index in figures} != {(HOME,), (AWAY,)}:
        return None
    teams = list(filter(header.holds_names, header.of_kind(Kind.TEAM, Kind.PLAYER, Kind.UNNAMED)))
    if len(named) < 2 and len(teams) == 1 and not VENUE.fullmatch(plain(header.names[teams[0]])):
        # With no scores, the numbers would be taken for the teams of a fixture list.
        return _refusal(header, teams[0], not header.of_kind(Kind.SCORE))
    return None


def _refusal(header: Header, column: int, is_misread: bool) -> Guess:
    cause = _(
        "One side is not named: {column} holds the opponents, and no column says whom they "
        "played. Add a column headed Team, with that name in every row.",
        column=quoted(header.names[column]),
    )
    advice = " If a column does hold it, name both with --sides."
    if is_misread:
        return Guess(Sureness.CERTAIN, header.error(cause, advice))
    return Guess(Sureness.FAIR, header.error(cause, advice, NotUnderstood))


def _is_a_venue(header: Header, index: int, opponents: list[int]) -> bool:
    """Say whether "Pub" is where they played: it changes, and no pub is ever an opponent."""
    pubs = set(map(plain, header.cells(index)))
    is_apart = pubs.isdisjoint(map(plain, header.cells(opponents[0])))
    has_their_names = any(plain(row[opponents[0]]) in plain(row[index]) for row in header.sample)
    is_headed_so = VENUE.fullmatch(plain(header.names[index])) and not header.marks(index)
    return bool(is_headed_so) and len(pubs) > 1 and is_apart and has_their_names


def _says_where(header: Header, index: int) -> bool:
    is_a_side = header.meanings[index].kind is not Kind.BARE
    return not is_a_side and _WHERE.issuperset(map(plain, header.cells(index)))
