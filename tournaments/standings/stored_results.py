"""Stored matches as the analytics want them. A player's key is their id, as text."""

from collections import defaultdict
from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from django.db.models import Exists, OuterRef, QuerySet

from analytics import outcomes
from analytics.cards import Card
from analytics.results import MatchResult, Side, Wins
from tournaments import models
from tournaments.leagues.past_names import PastNames, When
from tournaments.models import League, Match, Player, Seat, Tournament
from tournaments.standings import places, rulings


class StoredResult(NamedTuple):
    """A result and its place in the database. `statement` is the `Result`'s id, or 0 for a bye."""

    match: int
    tournament: int
    game: str
    stage: str
    statement: int
    revision: int
    result: MatchResult
    entered: int = 0  # See `places.Place`.


def counted(matches: QuerySet[Match]) -> list[MatchResult]:
    """Return the results that standings count: finished matches, and byes."""
    return [each.result for each in played(matches)]


def played(matches: QuerySet[Match]) -> list[StoredResult]:
    finished = matches.filter(status=Match.Status.FINISHED).order_by()
    finals = models.Result.objects.filter(match__in=finished, state=models.Result.State.FINAL)
    return sorted([*from_statements(finals, finished), *byes(matches)], key=lambda each: each.match)


def from_statements(
    statements: QuerySet[models.Result], matches: QuerySet[Match]
) -> list[StoredResult]:
    """Read these results of these matches, whether or not they are still final."""
    seated, found, with_cards = _seated(matches), [], _with_cards(matches)
    ruled = rulings.of_matches(matches)
    played_legs = dict(
        statements.filter(match__tournament__in=with_cards).values_list("match", "legs")
    )
    of_match = ("match", "match__tournament", "match__game", "match__stage")
    rows = statements.values_list(
        *(*of_match, "pk", "revision", "played_on", "match__round", "match__rules__target"),
        *("scores", "games", "forfeits", "match__rules__wins", places.first_entered()),
    )
    for match, *where, day, number, target, scores, games, forfeits, option, entered in rows:
        # A match that changed between these queries is left for the next revision.
        if len(scores) == len(seated[match]) > 0:
            wins = Wins.named(option)
            sides = outcomes.sides(seated[match], scores, games, forfeits, wins)
            if match in ruled:
                sides = ruled[match].put_on(sides)
            result = MatchResult(sides, day, number, target, wins)
            if tournament := with_cards.get(where[0]):
                card = Card.from_dict(tournament.card)
                result = card.in_the_table(result, played_legs.get(match, []))
            found.append(StoredResult._make((match, *where, result, entered)))
    return found


def byes(matches: QuerySet[Match]) -> list[StoredResult]:
    """Return the byes among these matches. A bracket's bye is only a gap in it, and is left out."""
    matches = matches.filter(status=Match.Status.BYE, key="").order_by()
    seated, with_cards = _seated(matches), _with_cards(matches)
    columns = ("pk", "tournament", "game", "stage", "round", "rules__target", "rules__wins")
    found = []
    for pk, tournament, game, stage, number, target, wins in matches.values_list(*columns):
        for side in seated[pk][:1]:
            bye = MatchResult((Side(side, 0),), None, number, target, Wins.named(wins))
            if tournament in with_cards:
                bye = Card.from_dict(with_cards[tournament].card).in_the_table(bye, [])
            found.append(StoredResult(pk, tournament, game, stage, 0, 0, bye))
    return found


def legs(matches: QuerySet[Match]) -> list[StoredResult]:
    """Return each leg that was played in these fixtures, as a match between its players."""
    with_cards, found = _with_cards(matches), []
    cards = {
        pk: [(leg.game or each.game, each.rules_of(leg)) for leg in Card.from_dict(each.card).legs]
        for pk, each in with_cards.items()
    }
    fixtures = matches.filter(tournament__in=with_cards, status=Match.Status.FINISHED).order_by()
    finals = models.Result.objects.filter(match__in=fixtures, state=models.Result.State.FINAL)
    columns = ("match__tournament", "match__stage", "pk", "revision", "played_on", "match__round")
    rows = finals.order_by("match").values_list("match", *columns, places.first_entered(), "legs")
    for match, tournament, stage, pk, revision, day, number, entered, played_legs in rows:
        for (game, rules), leg in zip(cards[tournament], played_legs, strict=False):
            if not leg["forfeit"]:
                named = zip(leg["sides"], leg["scores"], strict=True)
                sides = tuple(Side(tuple(map(str, ids)), score) for ids, score in named)
                wins = Wins.named(rules.get("wins"))
                result = MatchResult(sides, day, number, rules.get("target"), wins)
                found.append(
                    StoredResult(match, tournament, game, stage, pk, revision, result, entered)
                )
    return found


def _with_cards(matches: QuerySet[Match]) -> dict[int, Tournament]:
    own = matches.filter(tournament=OuterRef("pk"))
    return Tournament.objects.exclude(card={}).filter(Exists(own)).in_bulk()


def names(league: League, when: When | None = None) -> dict[str, str]:
    """Return the names by the player's key. A team has the name that it had `when`."""
    today = {str(pk): name for pk, name in league.players.values_list("pk", "name")}
    return today | old_names(when)


def labels(league: League, when: When | None = None) -> dict[str, str]:
    """Return the names of the league's namesakes as pages show them, by the player's key."""
    tagged = league.players.exclude(tag="").values_list("pk", "name", "tag")
    then = PastNames(league.pk).tags(when) if when and tagged else {}
    found = {str(pk): Player.label(name, then.get(pk, tag)) for pk, name, tag in tagged}
    return found and found | old_names(when)


def old_names(when: When | None) -> dict[str, str]:
    """Return what teams were called then, if they are now called something else."""
    renamed = PastNames(when.league_id).of_teams(when) if when else {}
    return {str(pk): name for pk, name in renamed.items()}


def as_called(players: Iterable[Player], tournament: Tournament) -> list[Player]:
    """Return copies of the players to show, with the names and tags that they had there."""
    copies = list(map(copy, players))
    PastNames(tournament.league_id).put_on(copies, tournament)
    return copies


def _seated(matches: QuerySet[Match]) -> defaultdict[int, list[tuple[str, ...]]]:
    sides: defaultdict[tuple[int, int], tuple[str, ...]] = defaultdict(tuple)
    seats = Seat.objects.filter(match__in=matches)
    for match, side, player in seats.values_list("match", "side", "player"):
        sides[match, side] += (str(player),)
    seated = defaultdict(list)
    for (match, _side), players in sorted(sides.items()):
        seated[match].append(players)
    return seated
