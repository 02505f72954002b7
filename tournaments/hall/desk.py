"""Storing a score that is typed at the desk, after asking about whatever looks like a slip."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from tournaments import questions, receipts
from tournaments.errors import Conflict, Invalid
from tournaments.hall import clocks, desk_sanctions, submissions
from tournaments.hall.desk_sanctions import TypedSanction
from tournaments.hall.seating import at_table, round_matches
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Result, Sanction, Tournament, User
from tournaments.models.forms import REMEMBERED
from tournaments.questions import Question
from tournaments.results import entering, scoring_rules
from tournaments.results.entries import Entry, as_result


@dataclass(frozen=True)
class DeskEntry:
    """A score typed at the desk. `seating` is the `Match.seating` that the typist saw, if any.

    An entry with sanctions needs no score. All its copies have one `key`, and `age` is how long
    ago it was typed.
    """

    round: int
    table: int
    scores: Sequence[int]
    seating: str = ""
    sanctions: Sequence[TypedSanction] = ()
    key: str = ""
    age: timedelta = timedelta()


class Stored(NamedTuple):
    """`result` is None if the entry had no scores, or if those scores stood already."""

    match: Match
    result: Result | None
    sanctions: Sequence[Sanction] = ()


def enter(tournament: Tournament, typed: DeskEntry, by: User) -> Stored | None:
    """Store the entry. Return None if it has sanctions, and another copy of it has been stored."""
    with lock_league(tournament.league_id):
        if typed.sanctions and not _is_first_copy(tournament, typed):
            return None
        match, given = _match_meant(tournament, typed), []
        if typed.sanctions:
            is_old = typed.age > REMEMBERED / 2  # Its receipt may be gone by the time it arrives.
            given = desk_sanctions.give(match, typed.sanctions, by, may_be_a_repeat=is_old)
            match = entering.reload_match(match.pk)
        has_only_sanctions = typed.sanctions and not typed.scores
        return Stored(match, None if has_only_sanctions else _store_scores(match, typed, by), given)


def _is_first_copy(tournament: Tournament, typed: DeskEntry) -> bool:
    """Only a receipt can tell a late copy, since its sanction may have been lifted meanwhile."""
    key = f"desk:{tournament.pk}:{typed.key}"
    return not typed.key or receipts.is_first_copy(key, tournament.get_absolute_url())


def _store_scores(match: Match, typed: DeskEntry, by: User) -> Result | None:
    new, reason = as_result(match, Entry(scores=typed.scores), by), ""
    if match.result and entering.same_outcome(new, match.result):
        return None
    if warning := _warning(match, new):
        questions.confirm(warning, _("Store it anyway"), about=match.seating)
    if match.result and not match.result.is_by_sanction:
        text = _("%(match)s: it stands at %(scores)s. To correct it, give a reason.")
        text %= {"match": _described(match), "scores": match.result.summary}
        reason = questions.ask(Question(text, about=(match.seating, match.revision))) or ""
    entry = Entry(scores=typed.scores, revision=match.revision, reason=reason)
    return entering.enter_result(match, entry, by)


def _match_meant(tournament: Tournament, typed: DeskEntry) -> Match:
    place = {"round": typed.round, "table": typed.table}
    match = at_table(tournament, typed.round, typed.table)
    if match is None:
        raise Invalid(_("Round %(round)d has no table %(table)d.") % place)
    # A sanction names a seat by its number, so it is for the match that the typist saw.
    if (typed.seating or typed.sanctions) and typed.seating != match.seating:
        message = _(
            "The seats at table %(table)d have changed. Check the names, and type it again."
        )
        raise Conflict(message % place)
    if typed.sanctions or tournament.is_ladder or tournament.goes_by_round:
        return match
    is_in_doubt = _may_correct_last_round(tournament, typed)
    # An answer holds even if another table's result has since removed the doubt.
    if not (is_in_doubt or questions.has_answers()):
        return match
    earlier = at_table(tournament, typed.round - 1, typed.table)
    if earlier is None:
        return match
    text = _("Round %(round)d has just begun. Which match at table %(table)d is this?") % place
    choices = {"new": _described(match), "earlier": _("Correct: %s") % _described(earlier)}
    question = Question(text, choices, about=(match.seating, earlier.seating))
    answer = questions.ask(question, otherwise="" if is_in_doubt else "new")
    return earlier if answer == "earlier" else match


def _may_correct_last_round(tournament: Tournament, typed: DeskEntry) -> bool:
    """Say whether the entry may be meant for the last round's match at its table."""
    earlier = tournament.matches.filter(round=typed.round - 1, table=typed.table)
    finals = Result.objects.filter(match__in=earlier, state=Result.State.FINAL)
    if (result := finals.only("reason", "scores").order_by("match").first()) is None:
        return False
    if result.reason and result.scores == list(typed.scores):
        return True  # The network may have held up a copy of the correction.
    # The typist may not have seen the round end, if it has had neither a result nor a clock since.
    has_a_result = round_matches(tournament, typed.round).played().exists()
    return not (has_a_result or clocks.clock_of(tournament, typed.round))


def _warning(match: Match, new: Result) -> str:
    sent = submissions.sent_in([match])[match.pk]
    clock = clocks.clock_of(match.tournament, match.round)
    warnings = [
        scoring_rules.score_warning(match, new, time_is_up=bool(clock and not clock.seconds_left))
    ]
    if sent and not any(entering.same_outcome(each, new) for each in sent):
        warnings.append(_("The table sent in %s.") % ", ".join(map(str, sent)))
    return " ".join(warnings).strip()


def _described(match: Match) -> str:
    sides = " – ".join(match.side_names)
    return _("Round %(round)d, %(sides)s") % {"round": match.round, "sides": sides}
