"""Results, pairings and standings as sheets, and sheets as files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from django.db.models import QuerySet

from analytics.files import TooLongForASheet, write_csv, write_xlsx
from analytics.files.export import (
    KEEPS_RESULTS,
    Export,
    ExportEvent,
    ExportLine,
    ExportSanction,
    LineKind,
    Person,
    export_table,
)
from analytics.results import Wins
from tournaments.errors import TooLarge
from tournaments.leagues.privacy import MaySee
from tournaments.models import (
    League,
    Match,
    Penalty,
    Player,
    Result,
    Sanction,
    Season,
    Seat,
    Tournament,
)
from tournaments.standings import (
    averages,
    categories,
    clubs,
    counting,
    depths,
    line_ups,
    seasons,
    stored_results,
    tables,
    team_exports,
)

ExportScope = League | Season | Tournament
ExportSheet = tuple[Sequence[str], Iterable[Iterable[object]]]


class _People(dict[int, Person]):
    """A league's players by id. They are read again if one was added during the export."""

    def __init__(self, league: League, *, with_numbers: bool) -> None:
        self._league, self._with_numbers = league, with_numbers

    def __missing__(self, pk: int) -> Person:
        found = {each.pk: self._person(each) for each in self._league.players.all()}
        self.update(found)
        return found[pk]

    def _person(self, player: Player) -> Person:
        public = Person(player.name, player.pk, player.club)
        if not self._with_numbers:
            return public
        return public._replace(number=player.number, sex=player.sex, born=player.born)


def as_file(sheet: ExportSheet, format: str) -> bytes:
    """Write the sheet as xlsx or as CSV, with the mark by which Excel knows UTF-8."""
    try:
        return write_xlsx(*sheet) if format == "xlsx" else write_csv(*sheet).encode("utf-8-sig")
    except TooLongForASheet as error:
        raise TooLarge(str(error)) from None


def is_large(scope: ExportScope) -> bool:
    return Match.objects.filter(tournament__in=_tournaments(scope))[tables.SMALL :].exists()


def standings(
    scope: ExportScope, by: counting.ByOrGroup, stage: str = "", category: str = ""
) -> ExportSheet:
    if by == "club" or by == "team":
        categories.refuse_for_groups(category)
        assert isinstance(scope, Tournament), "Only a tournament has standings by club or team."
        lines = (row.as_dict().values() for row in clubs.table(scope, stage, by))
        return clubs.scoring(scope).columns, lines
    if not isinstance(scope, Tournament) and (own := seasons.own_sheet(scope, by, category)):
        return own.columns, ([line.get(key, "") for key in own.columns] for line in own.lines)
    if isinstance(scope, Tournament):
        rows = tables.tournament_table(scope, by, stage)
    else:
        rows = tables.league_table(
            league_of(scope), by, scope if isinstance(scope, Season) else None
        )
    rows = categories.narrowed(rows, _counted_as(scope), category)
    return _counted_as(scope).scoring.columns, (row.as_dict().values() for row in rows)


def player_averages(tournament: Tournament) -> ExportSheet:
    rows = (each.as_dict().values() for each in averages.table(tournament))
    return (*averages.scoring(tournament).columns, "team"), rows


def pairings(tournament: Tournament) -> ExportSheet:
    """List every match that has been drawn. A side that nobody has reached yet is empty."""
    matches = tournament.matches.order_by("round", "table", "pk")
    seated = _seated(matches, _People(tournament.league, with_numbers=False))
    old = stored_results.old_names(tournament)
    places = list(matches.values_list("pk", "round", "table", "stage", "status"))
    sides = range(max([2, *(max(each) + 1 for each in seated.values())]))
    headings = ["round", "table", "stage", "status", *(f"side_{side + 1}" for side in sides)]
    due = {pk: [day, venue] for pk, day, venue in matches.values_list("pk", "date", "venue")}
    if tournament.is_team_event or any(map(any, due.values())):
        headings += ["date", "venue"]
    else:
        due = {}
    return headings, (
        [
            *place,
            *(
                " + ".join(old.get(str(each.id), each.name) for each in seated[pk][side])
                for side in sides
            ),
            *due.get(pk, ()),
        ]
        for pk, *place in places
    )


def results(scope: ExportScope, may_see: MaySee) -> ExportSheet:
    """List all that the standings are counted from, in the layout that `import` reads back.

    What the reader may not see is left empty. Players' ids still tell namesakes apart.
    """
    people = _People(league_of(scope), with_numbers=may_see.numbers)
    events = {
        each.pk: ExportEvent(each.name, str(each.season or ""), each.scoring, each.pk, each.held_on)
        for each in _tournaments(scope).select_related("season")
    }
    of_teams = _tournaments(scope).filter(pk__in=list(events)).exclude(card={}).order_by("pk")
    matches = Match.objects.filter(tournament__in=list(events.keys() - {t.pk for t in of_teams}))
    knockouts = {
        each.pk: depths.for_export(each)
        for each in _tournaments(scope).filter(pk__in=list(events), card={})
    }
    of_matches = {pk: depth for each, _own in knockouts.values() for pk, depth in each.items()}
    given = _sanctions(matches, people, may_see)
    lines = list(_played(matches, events, people, of_matches, given))
    seen = {person.id for line in lines for side in line.sides for person in side}
    for pk, (_of_matches, of_entrants) in knockouts.items():
        lines += [
            ExportLine(LineKind.ENTRANT, events[pk], (tuple(people[p] for p in side),), depth=depth)
            for side, depth in of_entrants.items()
            if side[0] in seen or isinstance(scope, Tournament)
        ]
    is_knockout = isinstance(scope, Tournament) and any(each for _m, each in knockouts.values())
    if isinstance(scope, Tournament) and not scope.is_team_event:
        lines += _yet_to_play(scope, events[scope.pk], lines, people)
    lines += _substitutions(scope, events, people)
    for tournament in of_teams:
        lines += team_exports.lines(tournament, events[tournament.pk], people)
    for each in Penalty.objects.filter(tournament__in=list(events)):
        side, event = (people[each.player_id],), events[each.tournament_id]
        reason = each.reason if may_see.notes else ""
        lines.append(
            ExportLine(LineKind.PENALTY, event, (side,), penalty=each.points, reason=reason)
        )
    return export_table(Export(lines, _counted_as(scope).chosen_scoring, is_knockout))


def records(scope: ExportScope) -> Iterator[str]:
    """Yield the records of the final results, oldest first."""
    found = Result.objects.filter(
        match__tournament__in=_tournaments(scope), state=Result.State.FINAL, record__gt=""
    )
    return found.order_by("match").values_list("record", flat=True).iterator()


def _played(
    matches: QuerySet[Match],
    events: dict[int, ExportEvent],
    people: _People,
    depth_of: dict[int, int],
    sanctions_of: dict[int, tuple[ExportSanction, ...]],
) -> Iterator[ExportLine]:
    """Yield the finished matches, and the byes that are not in a bracket."""
    finals = Result.objects.filter(match__in=matches, state=Result.State.FINAL)
    stored = {
        row[0]: row[1:]
        for row in finals.values_list("match", "played_on", "scores", "games", "forfeits")
    }
    seated = _seated(matches, people)
    for pk, event, status, key, game, number, target, option in matches.order_by(
        "tournament", "round", "table", "pk"
    ).values_list(
        "pk", "tournament", "status", "key", "game", "round", "rules__target", "rules__wins"
    ):
        wins = Wins.named(option)
        sides = tuple(side for _index, side in sorted(seated[pk].items()))
        if status == Match.Status.BYE and sides and not key:
            yield ExportLine(
                LineKind.BYE, events[event], sides[:1], game, None, number, target, wins=wins
            )
        elif status == Match.Status.FINISHED and pk in stored:
            day, *figures = stored[pk]
            if len(figures[0]) == len(sides) > 0:
                scores, games, forfeits = figures
                yield ExportLine(
                    *(LineKind.MATCH, events[event], sides, game, day, number, target),
                    *(scores, games, forfeits),
                    wins=wins,
                    depth=depth_of.get(pk),
                    fixture=pk if pk in sanctions_of else None,
                    sanctions=sanctions_of.get(pk, ()),
                )


def _sanctions(
    matches: QuerySet[Match], people: _People, may_see: MaySee
) -> dict[int, tuple[ExportSanction, ...]]:
    found: defaultdict[int, tuple[ExportSanction, ...]] = defaultdict(tuple)
    for each in Sanction.objects.filter(match__in=matches):
        found[each.match_id] += (
            ExportSanction(
                player=people[each.player_id],
                points=each.points,
                card_given=each.card_given,
                is_absence=each.is_absence,
                card=each.card,
                counts_for_pair=each.counts_for_pair,
                reason=each.reason if may_see.notes else "",
            ),
        )
    return dict(found)


def _substitutions(
    scope: ExportScope, events: dict[int, ExportEvent], people: _People
) -> Iterator[ExportLine]:
    """Yield the changes of pairs. Only in a tournament's own table does a pair keep one row."""
    details = KEEPS_RESULTS if isinstance(scope, Tournament) else ""
    changed = Tournament.objects.filter(pk__in=list(events), entrants__substitutions__isnull=False)
    for tournament in changed.distinct().order_by("pk"):
        for turn, change in enumerate(line_ups.changes(tournament), 1):
            yield ExportLine(
                LineKind.SUBSTITUTION,
                events[tournament.pk],
                tuple(tuple(people[int(key)] for key in pair) for pair in (change.old, change.new)),
                round=change.round,
                leg=turn,
                details=details,
            )


def _yet_to_play(
    tournament: Tournament, event: ExportEvent, lines: list[ExportLine], people: _People
) -> list[ExportLine]:
    seen = {person.id for line in lines for side in line.sides for person in side}
    sides = [
        tuple(people[pk] for pk in entrant.player_ids)
        for entrant in tournament.entrants.all()
        if entrant.player_id not in seen and not entrant.is_struck_out
    ]
    return [ExportLine(LineKind.ENTRANT, event, (side,), tournament.game) for side in sides]


def _seated(
    matches: QuerySet[Match], people: _People
) -> defaultdict[int, defaultdict[int, tuple[Person, ...]]]:
    seated: defaultdict[int, defaultdict[int, tuple[Person, ...]]]
    seated = defaultdict(lambda: defaultdict(tuple))
    seats = Seat.objects.filter(match__in=matches.order_by())
    for match, side, player in list(seats.values_list("match", "side", "player")):
        seated[match][side] += (people[player],)
    return seated


def league_of(scope: ExportScope) -> League:
    return scope if isinstance(scope, League) else scope.league


def _counted_as(scope: ExportScope) -> counting.Scope:
    if isinstance(scope, Tournament):
        return counting.Scope(scope.league, tournament=scope)
    return counting.Scope(league_of(scope), scope if isinstance(scope, Season) else None)


def _tournaments(scope: ExportScope) -> QuerySet[Tournament]:
    if isinstance(scope, Tournament):
        return Tournament.objects.filter(pk=scope.pk)
    return scope.tournaments.all()
