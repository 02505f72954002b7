"""Reads a column for each player and a row for each match. A blank means "did not play"."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from analytics.files.fixtures import DIVISION, VENUE
from analytics.files.header import Header
from analytics.files.headings import Kind, heading_key, meaning
from analytics.files.layout import (
    Entry,
    Guess,
    Layout,
    Rows,
    Sureness,
    details,
    gathered,
    total_entry,
)
from analytics.files.layouts.other_numbers import possible_players
from analytics.files.model import Columns, ResultsFileError, quoted
from analytics.files.scores import is_nothing, says_total, scores_or_none
from analytics.names import name_key, plain
from analytics.translation import _

_NOT_A_PLAYER = re.compile(
    r"[#\d]|^n[.o°]*$|\b(games?|match|partid[ao]s?|juegos?|jogos?|hands?|man?os?|id|nr|num(ber|ero)?|table"
    r"|mesa|year|ano|month|mes|season|temporada|time|hora|duration|duracion|min(ute|uto)?s?|target"
    r"|meta|total(es|s)?|suma?|soma|average|avg|mean|media|promedio|max|margin|diff?(erenc(e|ia))?"
    r"|players|jugadores|rounds|rondas|not[ea]s?|comments?|comentarios?|observaciones|place|venue"
    r"|remarks?|details?|obs|observacoes|detalles"
    r"|where|location|lugar|sede|host|stakes?|bet|pot|apuesta|bote|rank|pos|winner|ganador|won|lost)\b"
)
_SIDES = {"home", "away", "local", "visitante", "for", "against", "winner", "loser", "opponent"}
_UNIT = re.compile(
    r"(?i)^(scores?|points|p[uo]ntos|tantos)( d[eoa])?[ _]"
    r"|(['’]s)?[ _]\(?(scores?|points|pts|p[uo]ntos)\)?$"
)
_RUNNING_ROWS, _HIGH_SCORE = 5, 10
# Hands are counted up from one, or down from the highest double of a set.
_COUNTS = [({1}, 1), *(({-1}, double) for double in (6, 9, 12, 15, 18))]


@dataclass(frozen=True)
class _PlayerColumns(Layout):
    name = "player-columns"

    in_hands: bool = False  # Only one player need score in a hand.

    def entries(self, rows: Rows) -> Iterator[Entry]:
        players = [(index, _UNIT.sub("", self.headings[index])) for index in self.scores]
        labels = [i for i in range(min(self.scores) + 1) if i not in self.scores]
        width, is_blank = len(self.headings), cache(is_nothing)
        names = {name_key(name) for _index, name in players}
        is_total = cache(lambda cell: _is_a_total(cell) and name_key(cell) not in names)
        points = cache(lambda cell: sum(scores_or_none(cell, 1) or ()))
        sums, played = [0] * len(players), 0
        for number, row in rows:
            seats = [(name, row[index]) for index, name in players if not is_blank(row[index])]
            scores = [points(row[index]) for index in self.scores]
            is_the_sum = played > 1 and scores == sums and _may_be_a_total(row, labels, sums)
            if not seats or is_the_sum or any(is_total(row[index]) for index in labels):
                yield total_entry(number)
                continue
            sums, played = [a + b for a, b in zip(sums, scores, strict=True)], played + 1
            if len(seats) == 1 and not self.in_hands:
                yield number, ValueError(_("only one player has a score")), self
            else:
                cells = [*self.cells_about(row), *(c for seat in seats for c in seat), *row[width:]]
                yield number, cells, gathered((1,) * len(seats), "")

    def as_columns(self, given: Columns) -> Columns:
        return replace(super().as_columns(given), sides=None, layout="player-columns")

    def notes(self) -> Iterator[str]:
        yield _("A column for each player: {columns}.", columns=self.named(self.scores))


def guess(header: Header, columns: Columns) -> Guess | None:
    if columns.sides or (
        columns.scores and not columns.layout and header.of_kind(Kind.TEAM, Kind.PLAYER)
    ):
        return None
    names = columns.scores.split(",") if columns.scores else []
    given = [header.index(name, "--scores") for name in names]
    stated, denied = _headed(header, columns.players), _headed(header, columns.not_players)
    about = details(header.without(given + stated), columns, given + stated)
    free = [i for i in range(len(header.names)) if i not in (*about.values(), *denied)]
    unknown = [i for i in free if i in stated or _may_be_a_name(header.written[i])]
    players = [i for i in unknown if i in stated or header.holds_scores(i) or not header.cells(i)]
    if len(players) > 2 and players[0] == 0 and 0 not in stated and _counts_rows(header.cells(0)):
        top = max(map(max, header.scores(tuple(players[1:]), 1)), default=0)
        players = players[1:] if top >= _HIGH_SCORE else players
    players = given or players
    scoring = list(filter(header.holds_scores, players))
    doubtful = (
        _doubtful(header, columns, scoring, unknown + denied) if scoring and not given else []
    )
    if len(scoring) + len(doubtful) < 2 or len(set(players)) < len(players):
        return None
    if not columns.layout:
        # Names in the cells mean that the headings are not the players.
        texts = [i for i in free if header.holds_names(i) and not _is_known(header, i)]
        if len(texts) > (about["date"] is not None) or any(i not in unknown for i in texts):
            return None
        if not _SIDES.isdisjoint(plain(_UNIT.sub("", header.names[i])) for i in players):
            return None
        if len(players) == 2 and (others := [i for i in texts if _may_be_opponents(header, i)]):
            cause = _(
                "The headings {columns} may be two players. But if {other} holds the opponents, "
                "then one side is not named, and needs a column",
                columns=", ".join(header.names[index] for index in players),
                other=quoted(header.names[others[0]]),
            )
            reading = Columns(layout="player-columns")
            return Guess(Sureness.POSSIBLE, header.choice(cause, [reading]))
        if _only_rise(header.scores(tuple(players), 1)):
            cause = _("The scores only ever rise, so they may be running totals and not matches")
            kinds = ("match", "total") if about["date"] is None else ("match",)
            readings = [Columns(layout="player-columns", row_is=kind) for kind in kinds]
            return Guess(Sureness.POSSIBLE, header.choice(cause, readings))
    if doubtful:
        return Guess(Sureness.POSSIBLE, _player_or_not(header, columns, players, doubtful))
    sides = tuple((index,) for index in players)
    in_hands = columns.row_is == "hand"
    layout = _PlayerColumns(header.names, sides, tuple(players), **about, in_hands=in_hands)
    return Guess(Sureness.POSSIBLE, layout)


def _headed(header: Header, names: str | None) -> list[int]:
    """Find the columns that have these headings. A sheet need not have them all."""
    keys = {heading_key(name) for name in names.split(",")} if names else set()
    return [index for index, name in enumerate(header.names) if heading_key(name) in keys]


def _without_unit(heading: str) -> str:
    return _UNIT.sub("", heading.strip()[:80])


def _words_of(heading: str) -> str:
    return plain(_without_unit(heading)).replace("_", " ")


def _doubtful(
    header: Header, columns: Columns, players: list[int], settled: list[int]
) -> list[int]:
    """Find the columns that were left out for their headings, but whose cells may be a player's."""
    flags = (columns.date, columns.round, columns.winner, columns.division)
    named = {heading_key(flag) for flag in flags if flag}
    candidates = {
        index: words
        for index, name in enumerate(header.names)
        if index not in settled
        and heading_key(name) not in named
        and any(map(str.isalpha, words := _words_of(header.written[index])))
        and header.holds_scores(index)
    }
    if not candidates:
        return []
    return possible_players(
        header,
        {index: _words_of(header.written[index]) for index in players},
        candidates,
        has_meaning=_has_meaning,
        lowest_wins=bool(columns.lowest_wins),
    )


def _has_meaning(words: str) -> bool:
    """Say whether a heading says what its numbers are. An initial does not, nor does "Juan 2"."""
    words = re.sub(r"[\d()]", "", words).strip()
    if meaning(words).kind is Kind.UNNAMED:
        return False
    return not _may_be_a_name(words) or any(each.fullmatch(words) for each in (VENUE, DIVISION))


def _player_or_not(
    header: Header, columns: Columns, players: list[int], doubtful: list[int]
) -> ResultsFileError:
    """Ask about the first column in doubt. The answer keeps those that were given before."""
    name = header.names[doubtful[0]]

    def added_to(names: str | None) -> str:
        return f"{names},{name}" if names else name

    readings = [Columns(players=added_to(columns.players))]
    if len(players) + len(doubtful) > 2:
        readings.append(Columns(not_players=added_to(columns.not_players)))
    cause = _("The column {name} may hold a player's scores, or other numbers", name=quoted(name))
    return header.choice(cause, readings)


def _may_be_opponents(header: Header, index: int) -> bool:
    cells = header.cells(index)
    return len(set(cells)) > 1 and 4 * len(cells) > 3 * len(header.sample)


def _may_be_a_name(cell: str) -> bool:
    name = _without_unit(cell)
    return (
        meaning(name).kind in (Kind.OTHER, Kind.BARE)
        and any(map(str.isalpha, name))
        and not _NOT_A_PLAYER.search(_words_of(cell))
    )


def _is_known(header: Header, index: int) -> bool:
    kind = header.meanings[index].kind
    if kind is Kind.UNNAMED:  # Such a column may number the matches: "Game 1".
        return all(_NOT_A_PLAYER.search(plain(cell)) for cell in header.cells(index))
    is_other = kind is Kind.OTHER and _NOT_A_PLAYER.search(plain(header.names[index]))
    return bool(is_other) or kind in (Kind.DATE, Kind.ROUND, Kind.TIMESTAMP)


def _only_rise(rows: list[tuple[int, ...]]) -> bool:
    if len(rows) < _RUNNING_ROWS or len(set(map(len, rows))) > 1:
        return False
    return all(
        list(each) == sorted(each) and each[0] < each[-1] for each in zip(*rows, strict=True)
    )


def _may_be_a_total(row: list[str], labels: list[int], sums: list[int]) -> bool:
    """Say whether a row has no label, or has a word and scores too high to add up by chance."""
    label = "".join(row[index] for index in labels)
    return not label or (max(sums) >= _HIGH_SCORE and not any(map(str.isdigit, label)))


def _counts_rows(cells: list[str]) -> bool:
    """Say whether a column numbers the rows, upwards or downwards, whatever its heading."""
    numbers = [int(cell) for cell in cells[:_RUNNING_ROWS] if re.fullmatch(r"\d\d?", cell)]
    steps = {after - before for before, after in pairwise(numbers)}
    return len(numbers) > 2 and (steps, numbers[0]) in _COUNTS


def _is_a_total(cell: str) -> bool:
    summary = r"(total|wins|won|avg|mean|media|max|min|best|victorias|ganad[ao]s|puntos|points)\b"
    return says_total([cell]) or re.match(summary, plain(cell)) is not None
