"""Refereeing uploaded records, and reading a result off a refereed match."""

from collections.abc import Callable, Sequence

from django.db import transaction
from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.names import name_key
from engine.errors import RecordError
from engine.records import Record, read_records
from tournaments import limits
from tournaments.errors import Conflict, Invalid, Refusal
from tournaments.models import Match, Result, Tournament
from tournaments.services import results, rounds
from tournaments.services.entries import check_outcome
from tournaments.services.leagues import writing


def referee(result_id: int) -> Callable[[], None]:
    """The job. A refused record leaves nothing behind but its reason."""
    result = Result.objects.filter(pk=result_id, state=Result.State.PENDING).first()
    if result is None:
        return lambda: None
    match = results.current(result.match_id)
    try:
        records = read(result.record)
        for record in records:
            _check_rules(record, match)
        fill(result, records, [_side_order(record, match) for record in records])
        check_outcome(match, result)
    except Refusal as refusal:
        reason = str(refusal)
        return lambda: refuse(result_id, reason)

    def store() -> None:
        with writing(match.tournament.league_id):
            try:
                with transaction.atomic():
                    now = results.current(match.pk)
                    if now.revision != result.revision - 1:
                        raise Conflict(_("The match changed while its record was being refereed."))
                    results.make_final(now, result)
            except Refusal as refusal:
                refuse(result_id, str(refusal))

    return store


def refuse(result_id: int, reason: str) -> None:
    pending = Result.objects.filter(pk=result_id, state=Result.State.PENDING)
    for league in pending.values_list("match__tournament__league", flat=True):
        with writing(league):
            Match.objects.filter(results__in=pending).update(error=reason)
            tournament = Tournament.objects.filter(matches__results__in=pending).first()
            pending.delete()
            if tournament:  # One of its players may have withdrawn meanwhile.
                rounds.advance(tournament)


def read(text: str) -> list[Record]:
    """The text's matches, refereed. The first fault refuses them all."""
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


def _check_rules(record: Record, match: Match) -> None:
    rules = record.match.rules
    theirs = {"game": rules.game, **rules.options()}
    for option, value in {"game": match.game, **match.rules}.items():
        if theirs.get(option) != value:
            message = _("the record has %(option)s %(theirs)s, but this match has %(ours)s")
            found = {"option": option, "theirs": theirs.get(option), "ours": value}
            raise at_line(record.line, message % found)


def _side_order(record: Record, match: Match) -> list[int]:
    """A record seats people as they sat. A team's or a bot's name stands in both its seats."""
    seated = [set(map(name_key, names)) for names in record.sides]
    order = []
    for side in match.sides:
        keys = {seat.player.key for seat in side}
        order += [i for i, names in enumerate(seated) if names == keys and i not in order][:1]
    if not len(order) == len(seated) == len(match.sides):
        message = _("the record's players are %(theirs)s, but this match is %(ours)s")
        names = {"theirs": ", ".join(record.players), "ours": " – ".join(match.side_names)}
        raise at_line(record.line, message % names)
    return order
