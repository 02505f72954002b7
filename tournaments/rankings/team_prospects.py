"""What the play-outs of a tournament of teams need to know about its legs."""

from dataclasses import replace

from analytics.odds import State
from tournaments.models import Result, Tournament

_FIXTURES_DRAWN_FROM = 100
_TARGET_IF_NONE = 100


def with_card(state: State, tournament: Tournament) -> State:
    """Add the tournament's card, if it has one, and how its latest legs have gone."""
    if not (card := tournament.card_spec):
        return state
    finals = Result.objects.filter(state=Result.State.FINAL, forfeits=[], match__status="finished")
    latest = finals.filter(match__tournament=tournament).order_by("-pk")[:_FIXTURES_DRAWN_FROM]
    played, count = list(latest.values_list("scores", "legs")), len(card.legs)
    if card.score == "legs":
        level = sum(max(count - sum(scores), 0) for scores, _legs in played)
        # As if one more fixture had no level leg, so that an early odd one counts for less.
        return replace(state, card=card, level_legs=level / (count * (len(played) + 1)))
    known = [leg["scores"] for _scores, legs in played for leg in legs if not leg["forfeit"]]
    known = known or [[score // count for score in scores] for scores, _legs in played]
    scores = [(max(each), min(each)) for each in known]
    if not any(high > low for high, low in scores):
        target = tournament.rules_of(card.legs[0]).get("target", _TARGET_IF_NONE)
        scores = [(target, target * tenths // 10) for tenths in range(10)]
    return replace(state, card=card, scores=scores)
