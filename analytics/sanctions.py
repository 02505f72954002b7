"""Says what a referee's sanctions make a match count for each of its players.

The table's score stays as it was played. Sanctions are for two sides, where the highest score wins.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Literal, NamedTuple

from analytics.results import Colour, MatchResult, Outcome, Ruling, Side

YELLOW_FROM = 80  # A sanction of this many points brings a yellow card.
_BY_WEIGHT = ("", *Colour)


class Counted(NamedTuple):
    """Holds what a match counts for one player."""

    outcome: Outcome
    scored: int
    conceded: int


class Given(NamedTuple):
    """Holds one sanction as the referee gave it. `when` is the same throughout a round."""

    when: tuple[int, ...]
    points: int = 0
    card: str = ""


def worst_card(cards: Iterable[str]) -> str:
    return str(max(cards, key=_BY_WEIGHT.index, default=""))


def together(rulings: Sequence[Ruling]) -> Ruling:
    """Add up the points of several rulings, and keep the worst card and any absence."""
    return Ruling(
        sum(each.points for each in rulings),
        worst_card(each.card for each in rulings),
        any(each.is_absent for each in rulings),
    )


def cards(sanctions: Sequence[Given]) -> list[str]:
    """Return the card that each of one player's sanctions in a tournament comes to, or ""."""
    found, earlier = [""] * len(sanctions), ""
    in_order = sorted(range(len(sanctions)), key=lambda index: sanctions[index].when)
    for _when, of_round in groupby(in_order, key=lambda index: sanctions[index].when):
        for index in of_round:
            found[index] = _card(sanctions[index], earlier)
        earlier = worst_card(found)
    return found


def _card(given: Given, earlier: str) -> str:
    card = given.card or (Colour.YELLOW if given.points >= YELLOW_FROM else "")
    if card == Colour.YELLOW and earlier:
        card = Colour.RED if earlier == Colour.YELLOW else Colour.BLACK
    return str(card)


def counted(
    result: MatchResult, target: int, by: Literal["player", "side"]
) -> Iterator[tuple[Side, Side, Counted | None]]:
    """Yield each side as it played, each part of it that counts alone, and what counts for that.

    A part is one player, or the whole side `by` side. None says that the match counts as played.
    """
    for index, side in enumerate(result.sides):
        joint = together(side.rulings)
        if by == "side" or side.is_fixed_pair or not side.rulings:
            yield side, side, _counted(result, index, joint, target)
        else:
            for player, own in zip(side.players, side.rulings, strict=True):
                alone = replace(side, players=(player,), rulings=(own,))
                yield side, alone, _counted(result, index, own, target)


def _counted(result: MatchResult, index: int, own: Ruling, target: int) -> Counted | None:
    if result.is_unrated:
        has_absence = _has_absence(result)
        if _is_to_blame(own, has_absence):
            return Counted(Outcome.LOST, 0, target)
        return Counted(Outcome.WON, target, half_of(target) if has_absence else 0)
    if not own.points or result.is_unplayed:  # A forfeit has no score to take points from.
        return None
    scored, conceded = max(result.sides[index].score - own.points, 0), result.sides[1 - index].score
    return Counted(Outcome.WON if scored > conceded else Outcome.LOST, scored, conceded)


def half_of(target: int) -> int:
    return (target + 1) // 2


def own_outcomes(
    result: MatchResult, by: Literal["player", "side"] = "player"
) -> Iterable[tuple[Side, Outcome]]:
    """Pair each side with its outcome. A side whose players were sanctioned comes one by one."""
    as_played = zip(result.sides, result.outcomes(), strict=True)
    if not result.has_rulings:
        return as_played
    outcome_of = dict(as_played)
    return [
        (part, own.outcome if own else outcome_of[side])
        for side, part, own in counted(result, result.target or 0, by)
    ]


def outcomes_by_side(result: MatchResult) -> list[Outcome]:
    return [outcome for _side, outcome in own_outcomes(result, "side")]


def offending_sides(result: MatchResult) -> list[int]:
    """List the sides with a player whose absence, or red or black card, decides the match."""
    has_absence = _has_absence(result)
    return [
        index
        for index, side in enumerate(result.sides)
        if _is_to_blame(together(side.rulings), has_absence)
    ]


def goes_on(result: MatchResult) -> int | None:
    """Return the side that goes on in a bracket. If a sanction makes one lose, it is the other."""
    outcomes = outcomes_by_side(result)
    if Outcome.WON in outcomes:
        return outcomes.index(Outcome.WON)
    as_played = result.outcomes()
    if result.is_unrated or Outcome.WON not in as_played:
        return None
    return 1 - as_played.index(Outcome.WON)


def _has_absence(result: MatchResult) -> bool:
    return any(each.is_absent for side in result.sides for each in side.rulings)


def _is_to_blame(own: Ruling, table_has_absence: bool) -> bool:
    return own.is_absent if table_has_absence else own.ends_the_match


def with_rulings(
    sides: Sequence[Side], given: Iterable[tuple[str, Ruling]], in_pairs: Iterable[str] = ()
) -> tuple[Side, ...]:
    """Give the sides their players' rulings. `in_pairs` names players who have a fixed partner."""
    given, in_pairs = list(given), set(in_pairs)

    def ruled(side: Side) -> Side:
        each = [[ruling for who, ruling in given if who == player] for player in side.players]
        if not any(each):
            return side
        is_fixed_pair = not in_pairs.isdisjoint(side.players)
        return replace(side, rulings=tuple(map(together, each)), is_fixed_pair=is_fixed_pair)

    return tuple(map(ruled, sides))
