"""Calling match nights off, and moving the rest of the fixtures to fit."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _

from tournaments import limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import dates, double_nights, venues
from tournaments.events.break_days import Break
from tournaments.leagues.lock import lock_league
from tournaments.models import Match, Result, Season, Tournament, bulk


class _Move(NamedTuple):
    match: int
    old: date
    new: date
    is_to_play: bool  # Byes and walkovers move too, so that they stay with their round.


def call_off(where: Tournament | Season, first: date, last: date | None = None) -> int:
    """Add these days to the breaks. Return how many fixtures that are still to play have moved."""
    asked = _checked(Break(first, last or first))
    days = asked.days
    with lock_league(where.league_id):
        if isinstance(where, Season):
            chosen = where.tournaments.all()
        else:
            chosen = Tournament.objects.filter(pk=where.pk)
        unfinished = chosen.exclude(status=Tournament.Status.FINISHED).order_by("pk")
        nights = {each: found for each in unfinished if (found := _nights(each))}
        if not nights:
            raise Conflict(_("%s has no dates left to move.") % where)
        if not any(set(days).intersection(each) for each in nights.values()):
            raise Invalid(_no_match_night(asked, [day for each in nights.values() for day in each]))
        before = {tournament: tournament.breaks for tournament in nights}
        for tournament, old in before.items():
            dates.set_up(tournament, None, None, [*map(date.fromisoformat, old), *days])
            tournament.save(update_fields=["breaks"])
        return follow(before)


def follow(before: Mapping[Tournament, Sequence[str]]) -> int:
    """Move the fixtures of one season's tournaments, given the breaks that each had until now.

    A fixture that was played, or was given a date of its own, stays. Lock the league first.
    """
    changed = {each: old for each, old in before.items() if each.breaks != old}
    moves = [move for each, old in changed.items() for move in _moves(each, old)]
    if not moves:
        return 0
    first = next(iter(changed))
    season = venues.sharing_with(first)
    venue_clashes, twice = _venue_clashes(season), double_nights.find(season)
    bulk.update(Match, ["date"], [(move.new.isoformat(), move.match) for move in moves])
    venues.mark_clashes(season)

    # A clash that has only moved along with its round is not a new one.
    known = {frozenset(pks) for pks in twice.values()}
    now_twice = double_nights.find(season).items()
    said = double_nights.describe(night for night, pks in now_twice if frozenset(pks) not in known)
    said += sorted(text for pks, text in _venue_clashes(season).items() if pks not in venue_clashes)
    said += [text for each, old in changed.items() for text in _left_in_the_break(each, old)]
    today = first.league.today
    if past := [move.new for move in moves if move.is_to_play and move.new < min(move.old, today)]:
        said.append(_("Fixtures would move to %s, which has passed.") % date_format(min(past)))
    if said:
        questions.confirm(" ".join(said), _("Move the fixtures anyway"))
    return sum(move.is_to_play for move in moves)


def _checked(asked: Break) -> Break:
    dates.check(asked.first)
    dates.check(asked.last)
    if asked.last < asked.first:
        raise Invalid(_("“%s” ends before it begins.") % str(asked))
    if (asked.last - asked.first).days >= limits.BREAKS:
        raise Invalid(_("A calendar takes at most %d breaks.") % limits.BREAKS)
    return asked


def _nights(tournament: Tournament) -> list[date]:
    """List the match nights, with those of rounds that may yet be drawn."""
    if dates.follows_calendar(tournament):
        return dates.of_rounds(tournament, limits.ROUNDS)
    return list(dates.by_round(tournament).values())


def _no_match_night(asked: Break, nights: Sequence[date]) -> str:
    nearest = min(nights, key=lambda night: abs(night - asked.first))
    text = _("There is no match night on %(date)s. The nearest is %(nearest)s.")
    return text % {"date": asked, "nearest": date_format(nearest)}


def _moves(tournament: Tournament, old_breaks: Sequence[str]) -> list[_Move]:
    old = dates.by_round(tournament, old_breaks)
    if dates.follows_calendar(tournament, old_breaks):
        new = dict(enumerate(dates.of_rounds(tournament, max(old, default=0)), 1))
    else:
        later = _later_in_the_list(tournament, sorted(set(old.values())), old_breaks)
        new = {number: later[day] for number, day in old.items()}
    given = Result.objects.filter(match=OuterRef("pk"), state=Result.State.FINAL, is_walkover=True)
    unplayed = tournament.matches.filter(
        Q(status__in=(*Match.UNPLAYED, Match.Status.BYE)) | Exists(given)
    )
    moves = [
        _Move(pk, day, new[number], status in Match.UNPLAYED)
        for pk, number, day, status in unplayed.values_list("pk", "round", "date", "status")
        if day and day == old.get(number) and day != new[number]
    ]
    if moves:
        dates.check(max(move.new for move in moves))
    return moves


def _later_in_the_list(
    tournament: Tournament, nights: list[date], old_breaks: Sequence[str]
) -> dict[date, date]:
    """Move each night of an imported list to the next one left, so that the list's gaps stay."""
    called_off = set(tournament.breaks).difference(old_breaks)
    left = [night for night in nights if night.isoformat() not in called_off]
    day = max(nights, default=date.min)
    while len(left) < len(nights):
        day += timedelta(days=tournament.every_days)
        if day.isoformat() not in tournament.breaks:
            left.append(day)
    return dict(zip(nights, left, strict=True))


def _venue_clashes(season: QuerySet[Tournament]) -> dict[frozenset[int], str]:
    """Describe each set of matches that share a venue and a date."""
    clashes = {day_at: pks for day_at, pks in venues.bookings(season).items() if len(pks) > 1}
    firsts = Match.objects.only("venue").in_bulk([min(pks) for pks in clashes.values()])
    text = _("%(venue)s would be booked twice on %(date)s.")
    return {
        frozenset(pks): text % {"venue": firsts[min(pks)].venue, "date": date_format(day)}
        for (_key, day), pks in clashes.items()
    }


def _left_in_the_break(tournament: Tournament, old_breaks: Sequence[str]) -> list[str]:
    called_off = set(tournament.breaks).difference(old_breaks)
    left = Match.objects.filter(tournament=tournament, date__in=called_off)
    left = left.exclude(status__in=(Match.Status.BYE, Match.Status.VOID))
    said = []
    for match in left.in_order().detailed():
        if match.day != match.date or (match.result and match.result.forfeits):
            continue
        assert match.date is not None
        if match.status in Match.UNPLAYED:
            text = _("%(fixture)s has a date of its own, and stays on %(date)s.")
        else:
            text = _("%(fixture)s has been played, and stays on %(date)s.")
        names = (name or _("To be decided") for name in match.side_names)
        said.append(text % {"fixture": " – ".join(names), "date": date_format(match.date)})
    return said
