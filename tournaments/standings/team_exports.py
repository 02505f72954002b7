"""A tournament of teams as the rows of an export: its settings, squads, fixtures and legs."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import Any

from analytics.cards import Card
from analytics.files.export import ExportEvent, ExportLine, LineKind, Person
from analytics.files.teams import Entry, Setup, Slot, Stay, details_text
from analytics.results import Wins
from tournaments.models import Match, Result, Seat, Tournament
from tournaments.standings import depths


def lines(
    tournament: Tournament, event: ExportEvent, people: Mapping[int, Person]
) -> Iterator[ExportLine]:
    """Yield the rows. Captains' links, and reports that are not yet agreed, are left out."""
    blank = ExportLine(LineKind.TOURNAMENT, event, ((), ()), tournament.game)
    card = Card.from_dict(tournament.card)
    yield replace(blank, details=details_text(_setup(tournament, card)))
    of_matches, of_teams = depths.for_export(tournament)
    for entrant in tournament.entrants.prefetch_related("team__registrations"):
        # A team has one name in the whole file, so that it stays one team from season to season.
        name, team = (people[entrant.player_id],), entrant.team
        entry = Entry(
            entrant.seed, entrant.has_withdrawn, entrant.is_struck_out, team.name if team else ""
        )
        row = replace(blank, kind=LineKind.TEAM, sides=(name,), venue=entrant.venue)
        yield replace(row, details=details_text(entry), depth=of_teams.get(entrant.player_ids))
        for each in team.registrations.all() if team else ():
            row = replace(blank, kind=LineKind.SQUAD, sides=(name, (people[each.player_id],)))
            stay = Stay(each.joined, each.left, each.club)
            yield row if stay == Stay() else replace(row, details=details_text(stay))
    seated: defaultdict[tuple[int, int], tuple[Person, ...]] = defaultdict(tuple)
    seats = Seat.objects.filter(match__tournament=tournament)
    for pk, side, player in seats.values_list("match", "side", "player"):
        seated[pk, side] = (people[player],)
    finals = Result.objects.filter(match__tournament=tournament, state=Result.State.FINAL)
    results = {result.match_id: result for result in finals}
    kinds = [(e.game or tournament.game, tournament.rules_of(e).get("target")) for e in card.legs]
    for match in tournament.matches.order_by("round", "table", "pk"):
        result = results.get(match.pk) if match.status == Match.Status.FINISHED else None
        teams = seated[match.pk, 0], seated[match.pk, 1]
        line = replace(blank, sides=teams, depth=of_matches.get(match.pk))
        yield (line := _fixture(line, match, result))
        for at, leg in enumerate(result.legs if result else ()):
            sides = tuple(tuple(people[pk] for pk in side) for side in leg["sides"] or ((), ()))
            game, target = kinds[at]
            yield ExportLine(
                *(LineKind.LEG, event, sides, game, line.day, line.round, target, leg["scores"]),
                forfeits=leg["forfeit"],
                fixture=match.pk,
                leg=at + 1,
            )


def _setup(tournament: Tournament, card: Card) -> Setup:
    wins = [Wins.named(tournament.rules_of(leg).get("wins")) for leg in card.legs]
    return Setup(
        format=tournament.format,
        card=card,
        rules=tournament.rules,
        options=tournament.options,
        division=tournament.division,
        starts=tournament.starts,
        every_days=tournament.every_days,
        breaks=tuple(map(date.fromisoformat, tournament.breaks)),
        time=tournament.time,
        swap=tournament.season.swap if tournament.season else None,
        wins=Wins.named(tournament.match_rules(2).get("wins")),
        lowest_wins_legs=tuple(n for n, each in enumerate(wins, 1) if each is Wins.LOWEST),
    )


def _fixture(line: ExportLine, match: Match, result: Result | None) -> ExportLine:
    feeds = tuple(feed and tuple(feed) for feed in match.feeds)
    slot = Slot(match.table, match.draw, match.stage, match.key, feeds, match.flaw)
    slot = replace(slot, time=match.time, is_postponed=match.is_postponed)
    line = replace(line, round=match.round, due=match.date, venue=match.venue, fixture=match.pk)
    if result:
        winner: Any = result.decided_for
        slot = replace(slot, by_withdrawal=result.is_walkover, decided_for=winner)
        line = replace(line, kind=LineKind.MATCH, day=result.played_on)
        line = replace(line, scores=result.scores, forfeits=result.forfeits)
    elif match.status == Match.Status.BYE and not match.key:
        line = replace(line, kind=LineKind.BYE)
    else:
        # A result may have been taken back between the queries.
        is_due = match.status in (*Match.IN_PLAY, Match.Status.FINISHED)
        status: Any = "ready" if is_due else match.status
        line, slot = replace(line, kind=LineKind.FIXTURE), replace(slot, status=status)
    return replace(line, details=details_text(slot))
