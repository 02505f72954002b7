"""Checking a fixture's card, leg by leg."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date

from django.utils.translation import gettext as _

from analytics import outcomes
from analytics.cards import Card, Leg, PlayedLeg
from analytics.results import Wins
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.events.squads import Squads, already_named
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Entrant, Match, Player


@dataclass(frozen=True)
class LegEntry:
    """Gives a leg's players and scores, the home team first, or the sides that conceded it."""

    sides: Sequence[Sequence[PlayerRef]] = ()
    scores: Sequence[int] | None = None
    forfeit: Sequence[int] | None = None


def checked(
    match: Match, card: Card, entries: Sequence[LegEntry], day: date | None = None
) -> list[PlayedLeg]:
    """Return the legs as a result stores them. New names join squads, so lock the league first.

    The squads are those of the fixture's own day, unless it was played on another `day`.
    """
    count = len(card.legs)
    if len(entries) != count:
        message = _("Leg %(number)d is missing: this card has %(count)d legs.")
        if len(entries) > count:
            message = _("There is no leg %(number)d: this card has %(count)d legs.")
        raise Invalid(message % {"number": min(len(entries), count) + 1, "count": count})
    member, legs = _finder(match, day or match.squad_day), []
    worst = max([1, *(score for entry in entries for score in entry.scores or ())])
    for number, (leg, entry) in enumerate(zip(card.legs, entries, strict=True), 1):
        with _naming_the_leg(number):
            rules = match.tournament.rules_of(leg)
            wins, forfeit = Wins.named(rules.get("wins")), sorted(set(entry.forfeit or ()))
            target = rules.get("target", 1)
            scores = _scores(entry, max(target, worst) if wins is Wins.LOWEST else target, wins)
            sides = [] if forfeit else _players(leg, entry, member)
        winner = outcomes.winner(scores, [], forfeit, wins)
        legs.append(PlayedLeg(sides=sides, scores=scores, forfeit=forfeit, winner=winner))
    return legs


def _finder(match: Match, day: date) -> Callable[[int, PlayerRef], Player]:
    """Return a function that finds a side's player, and lets nobody play for both sides."""
    entrants = Entrant.objects.select_related("player", "team")
    teams = [entrants.get(seats=side[0]) for side in match.sides]
    squads, named, side_of = Squads(match.tournament), already_named(match), dict[int, int]()

    def member(side: int, who: PlayerRef) -> Player:
        player = squads.member(teams[side], who, day, named[side])
        if side_of.setdefault(player.pk, side) != side:
            raise Invalid(_("%s cannot play for both teams in one fixture.") % player)
        return player

    return member


@contextmanager
def _naming_the_leg(number: int) -> Iterator[None]:
    try:
        yield
    except Invalid as error:
        raise Invalid(_("Leg %(number)d: %(why)s") % {"number": number, "why": error}) from error


def _scores(entry: LegEntry, target: int, wins: Wins) -> list[int]:
    if entry.forfeit:
        if not set(entry.forfeit) <= {0, 1} or entry.scores is not None:
            raise Invalid(_("A conceded leg has no scores, and names side 0, side 1 or both."))
        # Where the legs' points are added up, a conceded leg is lost by the whole target or,
        # if the lowest score wins, by the worst score on the card.
        worse, better = sorted([0, target], key=wins.merit)
        return [worse if side in entry.forfeit else better for side in (0, 1)]
    if entry.scores is None or len(entry.scores) != 2:
        raise Invalid(_("Give the two scores, or say who won."))
    if not all(0 <= score <= limits.SCORE for score in entry.scores):
        raise Invalid(_("A score is from 0 to %d.") % limits.SCORE)
    return list(entry.scores)


def _players(
    leg: Leg, entry: LegEntry, member: Callable[[int, PlayerRef], Player]
) -> list[list[int]]:
    if [len(side) for side in entry.sides] != [leg.players] * 2:
        if leg.players == 1:
            raise Invalid(_("This is a singles leg: name one player of each team."))
        raise Invalid(_("This is a pairs leg: name two players of each team."))
    sides = []
    for side, named in enumerate(entry.sides):
        players = [member(side, who) for who in named]
        if len(set(players)) < len(players):
            raise Invalid(_("%s is named twice.") % players[0])
        sides.append([player.pk for player in players])
    return sides
