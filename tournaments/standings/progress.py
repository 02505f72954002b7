"""How far a tournament has got: its matches and rounds, why it cannot start, and who won it."""

from collections.abc import Callable
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from django.db.models import Count, Max, Min, Sum

from tournaments.cache import built_once, key_of
from tournaments.formats import bracket
from tournaments.formats.pairings import Event, too_few_entrants
from tournaments.leagues import past_names
from tournaments.models import Match, Seat, Tournament
from tournaments.standings import categories, counting, snapshots, tables


class Progress(NamedTuple):
    """How far a tournament has got. Byes and void matches do not count. Some have no `rounds`."""

    played: int
    matches: int  # Also those that are not drawn yet.
    round: int = 0
    rounds: int = 0


class _Size(NamedTuple):
    rounds: int
    tables: int  # In each round.
    in_the_knockout: int


def progress_of(tournament: Tournament) -> Progress:
    if tournament.ends_in_bracket and not tournament.goes_by_round:
        return _to_the_final(tournament)
    # Each count is answered by an index alone, however many matches there are.
    matches = Match.objects.filter(tournament=tournament)
    played = matches.filter(status=Match.Status.FINISHED).count()
    drawn = played + matches.filter(status__in=Match.IN_PLAY).count()
    format = tournament.format_spec
    if not format.rounds:
        return Progress(played, drawn)
    if tournament.status == Tournament.Status.OPEN:
        event = _field(tournament)
        return Progress(0, 0, 0, event.options.rounds or max(format.rounds(event), 0))
    size, number = _size(tournament, format.rounds), current_round(tournament)
    rounds = max(size.rounds, number)
    to_draw = (rounds - number) * size.tables + size.in_the_knockout
    return Progress(played, drawn + to_draw, number, rounds)


def _size(tournament: Tournament, rounds: Callable[[Event], int]) -> _Size:
    """Return what a started tournament will play. No result changes it, so it outlasts them."""

    def plan() -> _Size:
        event = _field(tournament)
        knockout = _in_the_knockout(event) if tournament.ends_in_bracket else 0
        return _Size(rounds(event), tournament.format_spec.tables(event), knockout)

    entrants = tuple(tournament.entrants.values_list("pk", "has_withdrawn"))
    first_round = tournament.matches.filter(round=1)
    seats = Seat.objects.filter(match__in=first_round).aggregate(Count("pk"), Sum("entrant"))
    settings = tournament.format, tournament.format_options, tournament.is_played_in_pairs
    key = f"{key_of(tournament.league)}:size:{tournament.pk}"
    return built_once(key, f"{hash(entrants)}:{seats}:{settings}", plan)


def why_it_cannot_start(tournament: Tournament) -> str:
    field = _field(tournament)
    # People join a ladder as they play, but bots need an opponent from the start.
    too_few = too_few_entrants(field) if tournament.is_for_bots else ""
    return too_few or tournament.format_spec.start_error(field)


def champions(tournament: Tournament, category: str = "") -> list[str]:
    """Name the winner of a finished tournament or of its category, or all who share first place."""
    if tournament.status != Tournament.Status.FINISHED or tournament.is_ladder:
        return []
    if tournament.ends_in_bracket and not category:
        return [name] if (name := bracket_winner(tournament)) else []
    scope = counting.Scope(tournament.league, None, tournament)
    table = tables.for_page(scope, tournament.ranks_by, shows_trends=False)
    rows = () if table.is_behind else categories.narrowed(table.rows, scope, category)
    first = takewhile(lambda row: row.rank == 1, rows)
    return [row.name for row in first if row.played]


def bracket_winner(tournament: Tournament) -> str:
    """Name the side that won the bracket's last match, if any did."""
    finals = Match.objects.filter(tournament=tournament, stage__in=("knockout", "final"))
    final = finals.in_order().detailed().last()
    if final is None or final.winner is None:
        return ""
    past_names.in_matches([final])
    return final.side_names[final.winner]


def _to_the_final(tournament: Tournament) -> Progress:
    matches = Match.objects.filter(tournament=tournament)
    drawn = snapshots.fixtures(matches.filter(key__gt=""))
    void = set(matches.filter(status=Match.Status.VOID).values_list("key", flat=True))
    knockout = [each for each in bracket.contests(drawn.values()) if each.pairing.key not in void]
    in_groups = matches.filter(key="").exclude(status__in=(Match.Status.BYE, Match.Status.VOID))
    played = in_groups.filter(status__in=Match.OVER).count()
    played += len([fixture for fixture in knockout if fixture.is_over])
    to_draw = 0
    if tournament.status == Tournament.Status.RUNNING and not drawn:
        to_draw = _in_the_knockout(_field(tournament))
    return Progress(played, in_groups.count() + len(knockout) + to_draw)


def _in_the_knockout(event: Event) -> int:
    """Count the matches that the qualifiers will play."""
    return max(min(event.options.groups * event.options.from_each_group, len(event.playing)) - 1, 0)


def _field(tournament: Tournament) -> Event:
    """Return the event with its first round alone. Before the start, leave out the absent."""
    event = snapshots.snapshot(tournament, tournament.matches.filter(round=1))
    if tournament.status == Tournament.Status.OPEN and tournament.checked_in:
        present = set(tournament.entrants.filter(is_present=True).values_list("pk", flat=True))
        return replace(event, entrants=[each for each in event.entrants if each.id in present])
    return event


def current_round(tournament: Tournament) -> int:
    """Return the last round that has begun, or 0."""
    begun = tournament.matches.exclude(status=Match.Status.WAITING)
    return begun.aggregate(last=Max("round"))["last"] or 0


def round_in_play(tournament: Tournament) -> int:
    """Return the first round with a table still playing, or else the last that was played."""
    out = tournament.matches.filter(status__in=Match.IN_PLAY)
    return out.aggregate(first=Min("round"))["first"] or current_round(tournament)
