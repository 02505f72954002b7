"""Ties an export's rows of the kind `sanction` to their matches, by the column `fixture`."""

from collections import defaultdict
from dataclasses import replace

from analytics import sanctions
from analytics.files.export import SANCTIONED, Export, ExportLine, ExportSanction, LineKind
from analytics.files.model import Sheet, quoted
from analytics.names import name_key
from analytics.results import Colour, Wins
from analytics.sanctions import Given
from analytics.translation import _

_WORDS = {"absent", "pair", *Colour, *(f"came_to={colour}" for colour in Colour)}


def take_sanctions(export: Export, sheet: Sheet, *, lowest_wins: bool) -> Export:
    """Return the export with each sanction in its match's line, instead of a line of its own."""
    numbered = defaultdict(list)
    for line in export.lines:
        if line.kind is LineKind.MATCH and line.fixture is not None:
            numbered[name_key(line.event.name), line.fixture].append(line)
    found: list[tuple[ExportLine, ExportSanction]] = []
    for line in (each for each in export.lines if each.kind is LineKind.SANCTION):
        try:
            match = _match_of(line, numbered[name_key(line.event.name), line.fixture or 0])
            _check_takes_sanction(match, lowest_wins=lowest_wins)
            found.append((match, _read(line)))
        except ValueError as error:
            raise sheet.refusal(line.row, error) from None
    of_row = _with_cards(found)
    lines = [
        replace(line, fixture=None, details="", sanctions=tuple(of_row[line.row]))
        if line.row in of_row or line.details == SANCTIONED
        else line
        for line in export.lines
        if line.kind is not LineKind.SANCTION
    ]
    return replace(export, lines=lines)


def _match_of(line: ExportLine, numbered: list[ExportLine]) -> ExportLine:
    player = line.sides[0][0]
    played = [match for match in numbered if any(player in side for side in match.sides)]
    if len(played) != 1:
        message = _(
            'a sanction needs one match of {name} with the same number under "fixture"',
            name=quoted(player.name),
        )
        raise ValueError(message)
    return played[0]


def _check_takes_sanction(match: ExportLine, *, lowest_wins: bool) -> None:
    is_lowest = lowest_wins or match.wins is Wins.LOWEST
    if len(match.sides) != 2 or match.games or is_lowest or not match.target:
        raise ValueError(
            _("a sanction is for one game of two sides to a target, which the highest score wins")
        )


def _read(line: ExportLine) -> ExportSanction:
    words, points = set(line.details.lower().split()), line.penalty or 0
    if unknown := words - _WORDS:
        raise ValueError(_('under "details", {text} cannot be read', text=quoted(min(unknown))))
    given = [str(colour) for colour in Colour if colour in words]
    is_one_thing = len(given) + bool(points) + ("absent" in words) == 1
    if not is_one_thing or points < 0 or points != int(points) or len(line.sides[0]) > 1:
        raise ValueError(_("a sanction has one player, and whole points, a card or an absence"))
    return ExportSanction(
        player=line.sides[0][0],
        points=int(points),
        card_given="".join(given),
        is_absence="absent" in words,
        card=sanctions.worst_card(colour for colour in Colour if f"came_to={colour}" in words),
        counts_for_pair="pair" in words,
        reason=line.reason,
    )


def _with_cards(
    found: list[tuple[ExportLine, ExportSanction]],
) -> defaultdict[int, list[ExportSanction]]:
    """Group the sanctions by their match's row. Work out the card of any that states none."""
    by_player, of_row = defaultdict(list), defaultdict(list)
    for match, sanction in found:
        by_player[match.event, sanction.player].append((match, sanction))
    for own in by_player.values():
        given = [Given((m.round or 0, m.row), each.points, each.card_given) for m, each in own]
        for (match, sanction), card in zip(own, sanctions.cards(given), strict=True):
            of_row[match.row].append(sanction._replace(card=sanction.card or card))
    return of_row
