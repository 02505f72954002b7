"""Finds the rows of a file that the league already has. Nothing is written here."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import timedelta
from functools import cache
from typing import NamedTuple

from django.db.models import Q
from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import questions
from tournaments.imports.matching import (
    Line,
    Matcher,
    Pair,
    by_day_and_result,
    by_day_and_sides,
    by_result,
    question_about,
)
from tournaments.imports.stored_matches import Stored, stored_matches
from tournaments.imports.versions import VOID
from tournaments.models import League, Match, Tournament

# A result that is typed on the site gets that day's date, which may be after the day of play.
_MOST_DELAY = timedelta(days=6)


class Overlap(NamedTuple):
    """`repeats` are the same matches. `same_day` have the same sides and day, and other scores."""

    repeats: list[Pair]
    same_day: list[Pair]


class LeagueMatches:
    """Reads the matches of a league's tournaments, each when it is first needed."""

    def __init__(self, league: League) -> None:
        self.tournaments = list(league.tournaments.select_related("season").order_by("pk"))
        self.of = cache(stored_matches)

    def near(self, lines: list[Line]) -> Iterator[Stored]:
        """Yield the matches of every tournament that may have one of these rows."""
        of_people = [each for each in self.tournaments if lines and not each.is_for_bots]
        matches = Match.objects.filter(tournament__in=of_people)
        days = [line.version.day for line in lines if line.version.day]
        if days and len(days) == len(lines):
            span = min(days), max(days) + _MOST_DELAY
            undated = Q(status=Match.Status.FINISHED, results__played_on=None)
            matches = matches.filter(
                Q(results__played_on__range=span) | Q(date__range=span) | undated
            )
        found = set(matches.values_list("tournament", flat=True).distinct())
        for tournament in of_people:
            yield from self.of(tournament) if tournament.pk in found else ()

    def size(self, tournament: Tournament) -> int:
        return sum(old.site.outcome != VOID for old in self.of(tournament))

    def overlap(self, lines: list[Line], olds: list[Stored]) -> Overlap:
        """Look for the rows among these matches, with the strictest test first."""
        matcher = Matcher(lines, (old for old in olds if not _is_withdrawn(old)))
        repeats = matcher.take(by_day_and_result)
        repeats += matcher.take(by_day_and_sides, lambda line, old: not line.version.outcome)
        repeats += matcher.take(by_result, _was_typed_later)
        undated = matcher.take(
            by_result, lambda line, old: not (line.version.day and old.versions[0].day)
        )
        same_day = matcher.take(by_day_and_sides)
        # Without dates, scores in two files may be equal by chance, unless many of them are.
        copied = self._holding([*repeats, *undated, *same_day], 0.5)
        repeats += [
            (line, old)
            for line, old in undated
            if old.tournament in copied or (line.is_telling and not old.base)
        ]
        return Overlap(repeats, same_day)

    def settle(
        self, overlap: Overlap, targets: Sequence[Tournament | None], names: Mapping[int, str]
    ) -> Overlap:
        """Ask about other scores on one day, in `targets` or where the file may be a copy."""
        close = {*targets, *self._holding([*overlap.repeats, *overlap.same_day], 0.5)}
        doubtful = [(line, old) for line, old in overlap.same_day if old.tournament in close]
        if not doubtful:
            return overlap
        question = question_about(
            doubtful,
            names,
            {"skip": _("The same matches: leave them out"), "add": _("Other matches: add them")},
        )
        left_out = doubtful if questions.ask(question) == "skip" else []
        others = [(line, old) for line, old in overlap.same_day if old.tournament not in close]
        return Overlap(overlap.repeats + left_out, others)

    def without_chance(self, overlap: Overlap, season: str) -> Overlap:
        """Drop the undated repeats of another season, and the low scores of a mere part-copy."""
        whole = self._holding(overlap.repeats, 1)
        repeats = [
            (line, old)
            for line, old in overlap.repeats
            if (line.version.day and old.site.day)
            or (may_be_in(old.tournament, season) and (line.is_telling or old.tournament in whole))
        ]
        return overlap._replace(repeats=repeats)

    def _holding(self, pairs: list[Pair], share: float) -> set[Tournament]:
        """Return the tournaments that have at least this share of their matches among the pairs."""
        shared = Counter(old.tournament for _line, old in pairs)
        return {each for each, count in shared.items() if count >= share * self.size(each)}


def is_in(tournament: Tournament, season: str) -> bool:
    return name_key(str(tournament.season or "")) == name_key(season)


def may_be_in(tournament: Tournament, season: str) -> bool:
    return not (season and tournament.season) or is_in(tournament, season)


def _is_withdrawn(old: Stored) -> bool:
    return (old.base or old.site).outcome == VOID


def _was_typed_later(line: Line, old: Stored) -> bool:
    day, typed = line.version.day, old.site.day
    return bool(day and typed and old.scores and not old.base and day < typed <= day + _MOST_DELAY)
