"""A result as someone enters it, checked and turned into one that can be stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.results import Wins
from tournaments import limits
from tournaments.errors import Invalid, TooLarge
from tournaments.games import OTHER
from tournaments.models import Match, Result, User, texts
from tournaments.results import legs
from tournaments.results.legs import LegEntry
from tournaments.results.scoring_rules import check_wipes, keeping_of

Rows = Sequence[Sequence[int]]


@dataclass(frozen=True)
class Entry:
    """Give one of scores, hands, games, legs, record, forfeit or void.

    A level fixture of a knockout also names its `winner`.
    A correction also names the `revision` that it corrects, and a `reason`.
    """

    scores: Sequence[int] | None = None
    hands: Rows | None = None
    games: Rows | None = None
    legs: Sequence[LegEntry] | None = None
    record: str | None = None
    forfeit: Sequence[int] | None = None
    void: bool = False
    winner: int | None = None
    played_at: datetime | None = None
    revision: int | None = None
    reason: str = ""
    roll_back: bool = False


def as_result(match: Match, entry: Entry, by: User | None) -> Result:
    """Check an entry and return it as an unsaved result. A record is left for the referee."""
    result = _as_played(match, entry, by)
    if entry.winner is not None:
        result.decided_for = _decided_for(match, result, entry.winner)
    if result.scores:
        check_outcome(match, result)
    return result


def _as_played(match: Match, entry: Entry, by: User | None) -> Result:
    sides = len(match.sides)
    # At a table of three or more, those who stay after a forfeit still have scores.
    plays_on = entry.forfeit is not None and sides - len(set(entry.forfeit)) > 1
    given = (
        None if plays_on else entry.scores,
        entry.hands,
        entry.games,
        entry.legs,
        entry.record,
        entry.forfeit,
        entry.void or None,
    )
    if sum(part is not None for part in given) != 1:
        raise Invalid(
            _("Give the result in one way: scores, hands, games, legs, record, forfeit or void.")
        )
    result = Result(
        match=match,
        played_on=_day(match, entry.played_at),
        entered_by=by,
        reason=texts.checked_line(entry.reason, limits.REASON_LENGTH),
        may_roll_back=entry.roll_back,
    )
    if entry.void:
        return result
    card = match.tournament.card_spec
    if card and (entry.hands, entry.games, entry.record) != (None, None, None):
        raise Invalid(_("This is a fixture of teams: give its legs, or just its scores."))
    if entry.record is not None:
        result.record = _record(match, entry.record)
        return result
    if entry.forfeit is not None:
        if not entry.forfeit or not set(entry.forfeit) <= set(range(sides)):
            raise Invalid(_("A forfeit names one or more sides, from 0 to %d.") % (sides - 1))
        result.scores = _row(entry.scores or [0] * sides, sides, _("Scores"))
        result.forfeits = sorted(set(entry.forfeit))
        if card:
            result.scores = card.forfeit_scores(result.forfeits, match.wins)
    elif entry.legs is not None:
        if not card:
            raise Invalid(_("This tournament has no card, so its matches have no legs."))
        result.legs = legs.checked(match, card, entry.legs, result.played_on)
        result.scores = card.fixture_scores(result.legs)
    elif entry.games is not None:
        result.games = _rows(entry.games, sides, limits.GAMES, _("Game %d"))
        result.scores = outcomes.totals(result.games)
    elif entry.hands is not None:
        least = -limits.SCORE if keeping_of(match).wipes else 0
        result.hands = _rows(entry.hands, sides, limits.HANDS, _("Hand %d"), least)
        check_wipes(result.hands)
        result.scores = outcomes.totals(result.hands)
    else:
        result.scores = _row(entry.scores or (), sides, _("Scores"))
        if card and card.score == "legs" and sum(result.scores) > len(card.legs):
            raise Invalid(_("The scores are legs won, and the card has %d.") % len(card.legs))
    return result


def _decided_for(match: Match, result: Result, winner: int) -> int:
    is_level = bool(result.scores) and not result.forfeits and result.winner is None
    if not (match.is_cup_tie and is_level):
        raise Invalid(_("Name a winner only if a knockout fixture of teams ends level."))
    if winner not in (0, 1):
        raise Invalid(_("The winner is side 0 or side 1."))
    return winner


def check_outcome(match: Match, result: Result) -> None:
    """Refuse a result that leaves this match undecided where it must not be."""
    if result.forfeits:
        return
    best_of = match.tournament.best_of
    if best_of > 1 and not result.games:
        raise Invalid(_("This match is the best of %d games: give each game's score.") % best_of)
    for number in range(1, len(result.games) + 1):
        is_last = number == len(result.games)
        if is_decided(result.games[:number], best_of, match.wins) and not is_last:
            raise Invalid(_("The match was decided by game %d, but more games follow.") % number)
        if is_last and number < best_of and not is_decided(result.games, best_of, match.wins):
            raise Invalid(
                _("Nobody has yet won the best of %d games. Give any not played as 0–0.") % best_of
            )
    if match.is_cup_tie and result.winner is None:
        raise Invalid(_("This cup tie is level at %s: say which team won the decider.") % result)
    if match.key and result.winner is None:
        raise Invalid(_("A knockout match cannot be drawn: play on until one side leads."))


def is_decided(games: Rows, best_of: int, wins: Wins) -> bool:
    won = outcomes.games_won(games, wins)
    return 2 * max(won) > best_of or (len(games) >= best_of and won.count(max(won)) == 1)


def _rows(rows: Rows, sides: int, most: int, place: str, least: int = 0) -> list[list[int]]:
    if not 1 <= len(rows) <= most:
        raise Invalid(_("Give from 1 to %d lines of scores.") % most)
    return [_row(row, sides, place % number, least) for number, row in enumerate(rows, 1)]


def _row(row: Sequence[int], sides: int, place: str, least: int = 0) -> list[int]:
    if len(row) != sides:
        message = _("%(place)s: give one number for each of the %(sides)d sides.")
        raise Invalid(message % {"place": place, "sides": sides})
    if not all(least <= score <= limits.SCORE for score in row):
        message = _("%(place)s: a score is from 0 to %(most)d.")
        raise Invalid(message % {"place": place, "most": limits.SCORE})
    return list(row)


def _record(match: Match, text: str) -> str:
    if match.game == OTHER:
        raise Invalid(_("Only scores are kept of this game, so it takes no record."))
    if len(text) > limits.RECORD_BYTES:
        raise TooLarge(_("A record may be up to %d bytes.") % limits.RECORD_BYTES)
    if not text.strip() or "\0" in text:
        raise Invalid(_("The record is empty, or is not text."))
    return text.encode(errors="replace").decode()


def _day(match: Match, played_at: datetime | None) -> date | None:
    if played_at is None:
        return None
    if not 1900 <= played_at.year <= timezone.now().year + 1:
        raise Invalid(_("A match cannot have been played in the year %d.") % played_at.year)
    is_local = timezone.is_naive(played_at)
    return (played_at if is_local else played_at.astimezone(match.tournament.league.zone)).date()
