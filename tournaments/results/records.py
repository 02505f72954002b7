"""Refereeing uploaded records, and reading a result off a refereed match."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from django.db import transaction
from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.files.dates import clear_date
from analytics.names import name_key
from engine.errors import RecordError
from engine.records import Record, read_records
from tournaments import labels, limits, questions
from tournaments.errors import Conflict, Invalid, Refusal
from tournaments.events import rounds
from tournaments.games import without_wins
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Result, Tournament, User
from tournaments.results import entering
from tournaments.results.entries import Entry, as_result, check_outcome


def referee(result_id: int) -> Callable[[], None]:
    """Referee a waiting record, as a job. Only the reason is kept of one that is refused."""
    result = Result.objects.filter(pk=result_id, state=Result.State.PENDING).first()
    if result is None:
        return lambda: None
    match = entering.reload_match(result.match_id)
    try:
        _score(result, read(result.record), match)
    except Refusal as refusal:
        reason = str(refusal)
        return lambda: refuse(result_id, reason)

    def store() -> None:
        with lock_league(match.tournament.league_id):
            try:
                with transaction.atomic():
                    now = entering.reload_match(match.pk)
                    if now.revision != result.revision - 1:
                        raise Conflict(_("The match changed while its record was being refereed."))
                    entering.make_final(now, result)
            except Refusal as refusal:
                refuse(result_id, str(refusal))

    return store


def referee_now(match: Match, entry: Entry, by: User) -> Result:
    """Referee a record for someone at a page, who keeps the text of a refused one."""
    games = read(as_result(match, entry, by).record)
    with lock_league(match.tournament.league_id):
        result = entering.enter_result(match, entry, by)
        if result.state == Result.State.PENDING:
            _make_final(result, games)
    return result


def enter(match: Match, entry: Entry, by: User) -> Result:
    """Enter any result. A record is left for a worker, which says later if it is refused.

    A worker cannot ask questions, so the record is tried out first, to ask them now.
    """
    if entry.record is None:
        return entering.enter_result(match, entry, by)
    text, games = as_result(match, entry, by).record, []
    with suppress(Refusal):
        games = read(text)
    with lock_league(match.tournament.league_id):
        waiting = match.results.filter(state=Result.State.PENDING)
        was_handed_in = waiting.exists()
        result = entering.enter_result(match, entry, by)
        if was_handed_in or not games or result.state != Result.State.PENDING:
            return result
        lost = []
        with suppress(Refusal), transaction.atomic():
            lost = _make_final(waiting.get(), games)
            transaction.set_rollback(True)
        if lost:  # The caller has agreed to lose them.
            waiting.update(may_roll_back=True)
    return result


def _make_final(result: Result, games: list[Record]) -> list[Match]:
    match = entering.reload_match(result.match_id)
    _score(result, games, match)
    if not all(record.match.over for record in games):
        if games[0].match.rules.target:
            text = _("The record stops at %s, before anybody has reached the target.")
        else:
            text = _("The record stops at %s, before the last hand is over.")
        questions.confirm(text % result, _("Store it anyway"))
    if (day := games[0].headers.get("Date")) and not result.played_on:
        text = _(
            "The record's date, “%s”, is not clear and will not be used. Write it as 2025-03-31."
        )
        questions.confirm(text % day, _("Store it anyway"))
    return entering.make_final(match, result)


def refuse(result_id: int, reason: str) -> None:
    pending = Result.objects.filter(pk=result_id, state=Result.State.PENDING)
    for league in pending.values_list("match__tournament__league", flat=True):
        with lock_league(league):
            Match.objects.filter(results__in=pending).update(error=reason)
            tournament = Tournament.objects.filter(matches__results__in=pending).first()
            pending.delete()
            if tournament:  # One of its players may have withdrawn meanwhile.
                rounds.advance(tournament)


def read(text: str) -> list[Record]:
    """Referee the text's matches. The first fault refuses them all."""
    records = []
    for record in read_records(text):
        if isinstance(record, RecordError):
            raise at_line(record.line, record.message)
        if not record.match.hands or record.match.hands[0].end == "unfinished":
            raise at_line(record.line, _("no hand of this match is played to its end"))
        records.append(record)
    if not records:
        raise Invalid(_("The record holds no match."))
    return records


def fill(result: Result, games: Sequence[Record], orders: Sequence[Sequence[int]]) -> None:
    """Set the result's numbers. An order lists a game's sides as the match has them."""
    if len(games) > limits.GAMES:
        raise Invalid(_("A match has at most %d games.") % limits.GAMES)
    scores, result.hands, result.endings, result.forfeits = [], [], [], []
    for game, order in zip(games, orders, strict=True):
        played = game.match
        scores.append([played.scores[side] for side in order])
        result.hands += [[hand.points[side] for side in order] for hand in played.hands]
        result.endings += [
            [hand.end.value, order.index(played.rules.side_of(hand.leader))]
            for hand in played.hands
        ]
        result.forfeits += [
            index
            for index, side in enumerate(order)
            if played.forfeiter in played.rules.sides[side]
        ]
    result.scores = outcomes.totals(scores)
    result.games = scores if len(scores) > 1 else []


def at_line(line: int, message: str) -> Invalid:
    return Invalid(_("Line %(line)d: %(message)s") % {"line": line, "message": message})


def _score(result: Result, games: list[Record], match: Match) -> None:
    for record in games:
        _check_rules(record, match)
    fill(result, games, [_side_order(record, match) for record in games])
    check_outcome(match, result)
    result.played_on = result.played_on or clear_date(games[0].headers.get("Date", ""))


def _check_rules(record: Record, match: Match) -> None:
    rules = record.match.rules
    options = rules.variant.options.items()
    unwritten = {name: option.default for name, option in options if option.is_rare}
    titles = labels.games()
    theirs = {"game": titles[rules.game], **unwritten, **rules.settings}
    ours = {"game": titles[match.game], **unwritten, **without_wins(match.rules)}
    for option, value in ours.items():
        if theirs.get(option) != value:
            message = _("the record has %(option)s %(theirs)s, but this match has %(ours)s")
            found = {"option": option, "theirs": theirs.get(option), "ours": value}
            raise at_line(record.line, message % found)


def _side_order(record: Record, match: Match) -> list[int]:
    """Find each of the match's sides in the record. A team's name stands in both its seats."""
    seated = [set(map(name_key, names)) for names in record.sides]
    order = []
    for side in match.sides:
        keys = {seat.player.key for seat in side}, {name_key(str(seat.player)) for seat in side}
        order += [i for i, names in enumerate(seated) if names in keys and i not in order][:1]
    if not len(order) == len(seated) == len(match.sides):
        message = _("the record's players are %(theirs)s, but this match is %(ours)s")
        names = {"theirs": ", ".join(record.players), "ours": " – ".join(match.side_names)}
        raise at_line(record.line, message % names)
    return order
