"""Finds the tournament that a file's rows belong to: by season and content, and then by name."""

from collections import Counter
from datetime import date, timedelta

from django.utils.translation import gettext as _

from analytics.names import name_key
from tournaments import questions
from tournaments.events import listed
from tournaments.imports.batches import Batch, TournamentRows
from tournaments.imports.matching import Line, Matcher, Pair, by_result, by_sides_in_any_order
from tournaments.imports.repeats import LeagueMatches, is_in, may_be_in
from tournaments.imports.stored_matches import Stored
from tournaments.models import Source, Tournament

_ANOTHER_SEASON = timedelta(days=180)
_PLAYED_ON_TIME = timedelta(days=14)


def takes_any_row(tournament: Tournament) -> bool:
    return tournament.is_ladder and not tournament.is_for_bots


def takes_list(tournament: Tournament, *, has_fixtures: bool) -> bool:
    """Say whether a round robin takes its matches from a file, instead of pairing them."""
    is_open = tournament.status == Tournament.Status.OPEN
    return _is_round_robin(tournament) and (
        (is_open and has_fixtures) or listed.has_list(tournament)
    )


def takes_results(tournament: Tournament) -> bool:
    """Say whether it is a round robin whose fixtures take their results from a file."""
    return _is_round_robin(tournament) and bool(
        tournament.is_team_event or tournament.division or listed.has_list(tournament)
    )


def _is_round_robin(tournament: Tournament) -> bool:
    return tournament.format_spec.everyone_meets and not (
        tournament.has_groups or tournament.is_for_bots
    )


def find_target(
    league: LeagueMatches,
    tournaments: list[Tournament],
    batch: Batch,
    part: TournamentRows,
    lines: list[Line],
    *,
    by_content: bool,
    replaces: bool,
) -> Tournament | None:
    """Return the part's tournament, or None for a new one. Ask if several are possible."""
    season, name = name_key(part.event.season), name_key(part.event.name)
    # A tournament without a season is given the file's, but only if it is surely the file's own.
    pool = [each for each in tournaments if may_be_in(each, season)]
    sources = Source.objects.filter(tournament__in=[] if part.is_named else pool)
    files = {source.tournament_id for source in sources if source.file_key == name}
    named = [each for each in pool if name_key(each.name) == name or each.pk in files]
    if batch.is_export and (own := [each for each in named if each.pk == part.event.id]):
        return own[0]
    looks_further = by_content and (batch.is_export or not part.is_named or part.is_division)
    if len(named) == 1 and not looks_further and is_in(named[0], season):
        return named[0]
    shared = _shared(league, lines, pool if looks_further else named)
    is_telling = any(line.version.day or line.is_telling for line in lines)
    sure = [each for each in shared if is_telling or shared[each] == league.size(each)]
    if sharing := [each for each in named if each in sure]:
        return max(sharing, key=lambda each: shared[each])
    holding = [
        each
        for each, count in shared.items()
        if (takes_any_row(each) or takes_results(each))
        and 2 * count >= min(league.size(each), len(lines))
    ]
    if len(holding) == 1 and holding[0] in sure:
        return holding[0]
    if season or batch.is_export:
        named = [each for each in named if is_in(each, season) or not league.of(each)]
    named = list(filter(takes_any_row, named)) or named
    if batch.is_export:
        return next(iter(named), None)
    recent = [each for each in named if not _is_long_ago(league, each, lines)]
    if len(recent) == 1 or (len(named) == 1 and part.is_named):
        return (recent or named)[0]
    if named:
        return _ask(league, part, named, otherwise=named[0] if replaces and not named[1:] else None)
    exact, larger = _with_these_teams(league, pool if looks_further else [], part, lines)
    if len(exact) == 1:
        return exact[0]
    possible = exact or (holding if len(holding) == 1 else []) or larger
    return _ask(league, part, possible) if possible else None


def _shared(
    league: LeagueMatches, lines: list[Line], pool: list[Tournament]
) -> Counter[Tournament]:
    """Count the rows that each tournament has, as imported matches or as fixtures."""
    wanted = set(pool)
    olds = [
        old
        for old in (league.near(lines) if pool else ())
        if old.tournament in wanted and (old.base or old.is_fixture)
    ]
    repeats, same_day = league.overlap(lines, olds)
    played = [(line, old) for line, old in same_day if old.is_fixture]
    # A week's results are few beside their division's, but all of them are in it.
    undated = Matcher(lines, olds).take(
        by_result, lambda n, old: old.is_fixture and not n.version.day
    )
    whole = undated if len(undated) == len(lines) else []
    return Counter(old.tournament for _line, old in repeats + played or whole)


def _is_long_ago(league: LeagueMatches, tournament: Tournament, lines: list[Line]) -> bool:
    ours = [line.version.day for line in lines if line.version.day]
    theirs = [old.site.day for old in league.of(tournament) if old.site.day]
    if not (ours and theirs):
        return False
    return max(min(ours) - max(theirs), min(theirs) - max(ours)) > _ANOTHER_SEASON


def _with_these_teams(
    league: LeagueMatches, pool: list[Tournament], part: TournamentRows, lines: list[Line]
) -> tuple[list[Tournament], list[Tournament]]:
    """Find the unfinished lists and divisions with exactly the file's teams, and with more."""
    teams = {side for line in lines for side in line.sides}
    exact, larger = [], []
    for each in pool:
        is_open = each.status == Tournament.Status.OPEN
        if is_open and takes_list(each, has_fixtures=part.has_fixtures):
            theirs = {tuple(sorted(entrant.player_ids)) for entrant in each.entrants.all()}
        elif each.status == Tournament.Status.RUNNING and (
            takes_results(each) or (takes_any_row(each) and listed.has_list(each))
        ):
            theirs = {side for old in league.of(each) for side in old.sides}
        else:
            continue
        if _is_long_ago(league, each, lines):
            continue
        awaited = [] if is_open else _awaited(league, each, lines)
        on_time = [line for line, old in awaited if _is_on_time(line, old)]
        if teams == theirs and (is_open or 2 * len(on_time) > len(lines)):
            exact.append(each)
        elif teams <= theirs and awaited:
            larger.append(each)
    return exact, larger


def _awaited(league: LeagueMatches, tournament: Tournament, lines: list[Line]) -> list[Pair]:
    """Pair the rows with fixtures between the same teams: near in date, or else still open."""
    matcher = Matcher(lines, league.of(tournament))
    near = matcher.take(by_sides_in_any_order, _is_on_time)
    return near + matcher.take(by_sides_in_any_order, lambda _n, old: old.is_open)


def _is_on_time(line: Line, old: Stored) -> bool:
    day, due = line.version.day, old.site.day
    return not (day and due) or abs(day - due) <= _PLAYED_ON_TIME


def _ask(
    league: LeagueMatches,
    part: TournamentRows,
    tournaments: list[Tournament],
    otherwise: Tournament | None = None,
) -> Tournament | None:
    by_id = {str(each.pk): each for each in tournaments}
    choices = {
        pk: _with_dates(
            " · ".join(map(str, filter(None, (each, each.season)))),
            [old.site.day for old in league.of(each)],
        )
        for pk, each in by_id.items()
    }
    name = _with_dates(part.event.name, [row.day for row in part.rows])
    question = questions.Question(
        _("Which tournament do the matches of “%s” belong to?") % name,
        choices | {"new": _("A new tournament")},
    )
    return by_id.get(questions.ask(question, str(otherwise.pk) if otherwise else ""))


def _with_dates(name: str, days: list[date | None]) -> str:
    known = sorted(filter(None, days))
    return f"{name} ({known[0]} – {known[-1]})" if known else name
