"""Storing a score that is typed at the desk, after asking about whatever looks like a slip."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.errors import Conflict, Invalid
from tournaments.hall import clocks, submissions
from tournaments.hall.seating import at_table, round_matches
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Result, Tournament, User
from tournaments.questions import Question
from tournaments.results import entering, scoring_rules
from tournaments.results.entries import Entry, as_result


@dataclass(frozen=True)
class DeskEntry:
    """A score typed at the desk. `seating` is the `Match.seating` that the typist saw, if any."""

    round: int
    table: int
    scores: Sequence[int]
    seating: str = ""


def enter(tournament: Tournament, typed: DeskEntry, by: User) -> tuple[Match, Result | None]:
    """Return the match and its new result, which is None if those scores stood already."""
    with lock_league(tournament.league_id):
        match = _match_meant(tournament, typed)
        new, reason = as_result(match, Entry(scores=typed.scores), by), ""
        if match.result and entering.same_outcome(new, match.result):
            return match, None
        if warning := _warning(match, new):
            questions.confirm(warning, _("Store it anyway"), about=match.seating)
        if match.result:
            text = _("%(match)s: it stands at %(scores)s. To correct it, give a reason.")
            text %= {"match": _described(match), "scores": match.result.summary}
            reason = questions.ask(Question(text, about=(match.seating, match.revision))) or ""
        entry = Entry(scores=typed.scores, revision=match.revision, reason=reason)
        return match, entering.enter_result(match, entry, by)


def _match_meant(tournament: Tournament, typed: DeskEntry) -> Match:
    place = {"round": typed.round, "table": typed.table}
    match = at_table(tournament, typed.round, typed.table)
    if match is None:
        raise Invalid(_("Round %(round)d has no table %(table)d.") % place)
    if typed.seating not in ("", match.seating):
        message = _(
            "The seats at table %(table)d have changed. Check the names, and type it again."
        )
        raise Conflict(message % place)
    if tournament.is_ladder or tournament.goes_by_round:
        return match
    earlier = at_table(tournament, typed.round - 1, typed.table)
    if earlier is None:
        return match
    text = _("Round %(round)d has just begun. Which match at table %(table)d is this?") % place
    choices = {"new": _described(match), "earlier": _("Correct: %s") % _described(earlier)}
    question = Question(text, choices, about=(match.seating, earlier.seating))
    # An answer holds even if another table's result has since removed the doubt.
    answer = questions.ask(question, otherwise="" if _may_correct(typed, earlier) else "new")
    return earlier if answer == "earlier" else match


def _may_correct(typed: DeskEntry, earlier: Match) -> bool:
    """Say whether the entry may be meant for the last round's match at its table."""
    if earlier.result is None:
        return False
    if earlier.result.reason and earlier.result.scores == list(typed.scores):
        return True  # The network may have held up a copy of the correction.
    # The typist may not have seen the round end, if it has had neither a result nor a clock since.
    tournament, number = earlier.tournament, typed.round
    return not (
        round_matches(tournament, number).played().exists() or clocks.clock_of(tournament, number)
    )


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
