"""The matches that a player has played, newest first. Each leg of a fixture is one of them."""

from collections.abc import Iterator, Sequence
from copy import copy
from typing import NamedTuple

from django.db.models import QuerySet, TextField
from django.db.models.functions import Cast

from analytics.cards import PlayedLeg
from analytics.results import Outcome, Wins
from analytics.sanctions import own_outcomes
from tournaments.leagues import past_names
from tournaments.models import Match, Player, Result, Seat
from tournaments.standings import places, rulings
from tournaments.standings.rulings import Rulings


class Listed(NamedTuple):
    """Names a match, or one leg of it."""

    match: int
    leg: PlayedLeg | None = None


class PlayedSide(NamedTuple):
    players: list[Player]
    score: int | None  # The games won in a best-of. A match that was not played has none.


class Appearance(NamedTuple):
    """One match from a player's point of view. A leg's `match` is its fixture."""

    match: Match
    outcome: Outcome
    partners: list[Player]
    score: int | None
    opponents: list[PlayedSide]
    has_forfeit: bool

    @property
    def has_sanction(self) -> bool:
        return bool(self.match.sanctioned_sides)

    @property
    def form(self) -> list[Outcome]:
        return [self.outcome]

    @property
    def lowest_wins(self) -> bool:
        """Say whether the lowest score won. A leg has its own rules, and is not described."""
        return self.match.wins is Wins.LOWEST and not self.match.tournament.is_team_event


def listed(player: Player, other: Player | None = None, most: int | None = None) -> list[Listed]:
    """List the player's finished matches, or only those in which `other` played too."""
    wanted = [each.pk for each in (player, other) if each]
    finals = Result.objects.filter(state=Result.State.FINAL, match__status=Match.Status.FINISHED)
    seated = finals
    for pk in wanted:
        seated = seated.filter(match__in=Seat.objects.filter(player=pk).values("match"))
    legs = list(_legs(player, finals, wanted))
    matches = places.of_results(seated, most)
    fixtures = places.of_results(finals.filter(match__in={each.match for each in legs}))
    position = places.positions_of_some([*matches, *fixtures])
    found = [Listed(each.match) for each in matches] + [e for e in legs if e.match in position]
    return sorted(found, key=lambda each: -position[each.match])[:most]


def read(player: Player, shown: Sequence[Listed]) -> list[Appearance]:
    """Read these matches, in a fixed number of queries."""
    found = Match.objects.filter(pk__in={each.match for each in shown}, status="finished")
    named = past_names.in_matches(found.select_related("tournament").detailed())
    matches, past = {each.pk: each for each in named}, past_names.PastNames(player.league_id)
    in_legs = {pk for each in shown if each.leg for side in each.leg["sides"] for pk in side}
    players = Player.objects.in_bulk(in_legs)
    given = rulings.of_matches(matches)
    appearances: list[Appearance] = []
    for each in shown:
        # A match may have been rolled back or reseated since it was listed.
        if (match := matches.get(each.match)) and match.result:
            if each.leg:
                appearances += _in_leg(player, match, each.leg, players, past)
            else:
                appearances += _in_match(player, match, match.result, given.get(match.pk))
    return appearances


def _legs(player: Player, finals: QuerySet[Result], wanted: list[int]) -> Iterator[Listed]:
    """Yield the legs that these players all played. A conceded leg counts for nobody."""
    of_teams = list(player.league.tournaments.exclude(card={}).values_list("pk", flat=True))
    fixtures = finals.filter(match__tournament__in=of_teams).alias(text=Cast("legs", TextField()))
    for pk in wanted:  # This only spares reading most fixtures, since it finds scores too.
        fixtures = fixtures.filter(text__contains=str(pk))
    for legs, match in fixtures.values_list("legs", "match"):
        for leg in reversed(legs):
            named = {pk for side in leg["sides"] for pk in side}
            if not leg["forfeit"] and named.issuperset(wanted):
                yield Listed(match, leg)


def _in_match(
    player: Player, match: Match, stored: Result, given: Rulings | None
) -> Iterator[Appearance]:
    players = [[seat.player for seat in side] for side in match.sides]
    result = rulings.ruled_result(match, stored, given)
    scores = [
        None if result.is_unplayed else side.score if side.games is None else side.games
        for side in result.sides
    ]
    played = list(map(PlayedSide, players, scores))
    own = {key: outcome for side, outcome in own_outcomes(result) for key in side.players}
    ended = [own[str(player.pk if player in side else side[0].pk)] for side in players]
    return _seen_by(player, match, played, ended, has_forfeit=bool(stored.forfeits))


def _in_leg(
    player: Player,
    fixture: Match,
    leg: PlayedLeg,
    players: dict[int, Player],
    past: past_names.PastNames,
) -> Iterator[Appearance]:
    sides = [
        PlayedSide([copy(players[pk]) for pk in ids if pk in players], score)
        for ids, score in zip(leg["sides"], leg["scores"], strict=True)
    ]
    namesakes = (each for side in sides for each in side.players if each.tag)
    past.put_on(namesakes, fixture.tournament)
    otherwise = Outcome.DRAWN if leg["winner"] is None else Outcome.LOST
    ended = [Outcome.WON if side == leg["winner"] else otherwise for side in range(len(sides))]
    return _seen_by(player, fixture, sides, ended, has_forfeit=False)


def _seen_by(
    player: Player,
    match: Match,
    sides: list[PlayedSide],
    ended: Sequence[Outcome],
    *,
    has_forfeit: bool,
) -> Iterator[Appearance]:
    for own, outcome in zip(sides, ended, strict=True):
        if player in own.players:
            partners = [each for each in own.players if each != player]
            opponents = [side for side in sides if side is not own]
            yield Appearance(match, outcome, partners, own.score, opponents, has_forfeit)
