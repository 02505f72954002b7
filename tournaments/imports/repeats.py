"""Finds the new rows of a file that the league already has. Nothing is written here."""

from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Q

from tournaments.imports.batches import MatchRow
from tournaments.imports.changes import Changes, takes_imports
from tournaments.imports.stored_matches import Ids, sides_of
from tournaments.models import League, Match, Result, Seat, Tournament

# A result that is typed on the site gets that day's date, which may be after the day of play.
_DELAYS = [timedelta(days=days) for days in range(1, 7)]


class SimilarMatch(NamedTuple):
    """Links a row to a league's match between the same sides. `scores` are in the row's order."""

    row: MatchRow
    tournament: Tournament
    scores: list[int]
    is_imported: bool


@dataclass
class Overlap:
    """Lists the new rows that the league may already have.

    `repeats` have the same scores. `same_day` have other scores, so they may be second matches.
    `earlier` was imported from what looks like an earlier copy of the file.
    """

    repeats: list[SimilarMatch] = field(default_factory=list)
    same_day: list[SimilarMatch] = field(default_factory=list)
    earlier: Tournament | None = None


class _Scoreline(NamedTuple):
    """Holds a row or a result, with its sides sorted so that home and away may be swapped."""

    day: date | None
    sides: Ids
    scores: tuple[int, ...]


@dataclass
class _LeagueMatch:
    """Holds a match or a bye: its imported scorelines, and last the one that stands."""

    tournament: Tournament
    scorelines: list[_Scoreline] = field(default_factory=list)
    is_imported: bool = False


class _Matcher:
    """Pairs rows with matches. Each row and each match is used once."""

    def __init__(self, rows: list[tuple[MatchRow, Ids]], played: dict[int, _LeagueMatch]) -> None:
        self.rows = [(row, ids, _scoreline(row.day, ids, row.figures.scores)) for row, ids in rows]
        self.played = played

    def take(
        self,
        key: Callable[[_Scoreline], Hashable],
        fits: Callable[[_LeagueMatch], bool] = lambda match: True,
        delay: timedelta = timedelta(),
    ) -> list[SimilarMatch]:
        """Pair rows with matches that fit, have the same key and are dated `delay` later."""
        free: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for pk, match in self.played.items() if self.rows else ():
            for each in match.scorelines if fits(match) else ():
                free[key(each)].append(pk)
        free.pop(None, None)  # It stands for "cannot be compared in this way".
        if not free:
            return []
        found, left = [], []
        for row, sides, scoreline in self.rows:
            alike = free.get(key(scoreline._replace(day=scoreline.day and scoreline.day + delay)))
            while alike and alike[0] not in self.played:
                alike.popleft()
            if alike:
                match = self.played.pop(alike.popleft())
                standing = match.scorelines[-1]
                by_side = dict(zip(standing.sides, standing.scores, strict=False))
                scores = [by_side[side] for side in sides if by_side]
                found.append(SimilarMatch(row, match.tournament, scores, match.is_imported))
            else:
                left.append((row, sides, scoreline))
        self.rows = left
        return found


def find_overlap(league: League, parts: Sequence[Changes]) -> Overlap:
    """Look for the new rows among the league's other matches, with the strictest test first."""
    rows = [each for part in parts for each in part.added]
    matched = {pk for part in parts for pk in part.matched}
    played = _played(league, [row for row, _sides in rows], matched) if rows else {}
    if not played:
        return Overlap()
    matcher = _Matcher(rows, played)
    repeats = matcher.take(_day_and_scores)
    for delay in _DELAYS:
        repeats += matcher.take(_day_and_scores, lambda match: not match.is_imported, delay)
    undated = matcher.take(_scores, lambda match: match.scorelines[-1].day is None)
    if not any(row.day for row, _sides in rows):
        undated += matcher.take(_scores)
    same_day = matcher.take(lambda each: each.day and (each.day, each.sides))

    # Without dates, scores in two files may be equal by chance, unless many of them are.
    shared = Counter(each.tournament for each in (*repeats, *undated, *same_day))
    copied = [each for each, count in shared.most_common() if 2 * count >= _size(each)]
    repeats += [
        each
        for each in undated
        if each.tournament in copied or (each.scores and not each.is_imported)
    ]
    imported = {each.tournament for each in (*repeats, *same_day) if each.is_imported}
    is_new = len(parts) == 1 and parts[0].tournament is None
    earlier = (each for each in copied if is_new and each in imported and takes_imports(each))
    return Overlap(repeats, same_day, next(earlier, None))


def _day_and_scores(scoreline: _Scoreline) -> Hashable:
    return scoreline if scoreline.day else None


def _scores(scoreline: _Scoreline) -> Hashable:
    return scoreline.sides, scoreline.scores


def _scoreline(day: date | None, sides: Ids, scores: Sequence[int]) -> _Scoreline:
    in_order = sorted(zip(sides, scores, strict=False))
    return _Scoreline(day, tuple(sorted(sides)), tuple(score for _side, score in in_order))


def _size(tournament: Tournament) -> int:
    return tournament.matches.filter(status__in=[Match.Status.FINISHED, Match.Status.BYE]).count()


def _played(league: League, rows: list[MatchRow], matched: set[int]) -> dict[int, _LeagueMatch]:
    """Read people's matches from around the rows' days, except those already matched."""
    tournaments = league.tournaments.filter(is_for_bots=False).in_bulk()
    matches = Match.objects.filter(tournament__in=list(tournaments))
    results = Result.objects.filter(match__in=matches.filter(status=Match.Status.FINISHED))
    results = results.filter(Q(state=Result.State.FINAL) | Q(source__gt=""))
    if days := [row.day for row in rows if row.day]:
        near = Q(played_on__range=(min(days), max(days) + _DELAYS[-1])) | Q(played_on=None)
        results = results.filter(match__in=results.filter(near).values("match"))
    byes = matches.filter(status=Match.Status.BYE)
    sides = sides_of(Seat.objects.filter(match__in=results.values("match")))
    sides |= sides_of(Seat.objects.filter(match__in=byes))
    # A preview holds no lock, so a match may arrive after the seats have been read.
    wanted = sides.keys() - matched
    played = {
        pk: _LeagueMatch(tournaments[tournament], [_Scoreline(None, sides[pk], ())])
        for pk, tournament in byes.values_list("pk", "tournament")
        if pk in wanted
    }
    columns = ("match", "match__tournament", "played_on", "scores", "source")
    for pk, tournament, day, scores, source in results.order_by("pk").values_list(*columns):
        if pk in wanted:
            match = played.setdefault(pk, _LeagueMatch(tournaments[tournament]))
            match.scorelines.append(_scoreline(day, sides[pk], scores))
            match.is_imported |= bool(source)
    return played
