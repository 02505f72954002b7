"""Asking about a fixture's result that is allowed, but is more often a slip in typing."""

from django.utils.translation import gettext as _

from analytics.cards import Card
from tournaments import questions
from tournaments.models import Match, Player, Result


def double_check(match: Match, result: Result) -> None:
    card = match.tournament.card_spec
    if card is None or result.forfeits or not result.scores:
        return
    if result.legs:
        _one_player_in_all_singles(match, result)
    else:
        _legs_left_out(card, result)


def _one_player_in_all_singles(match: Match, result: Result) -> None:
    singles = [leg["sides"] for leg in result.legs if leg["sides"] and len(leg["sides"][0]) == 1]
    warnings = []
    for side, team in enumerate(match.side_names):
        players = {sides[side][0] for sides in singles}
        if len(singles) > 1 and len(players) == 1:
            name = Player.objects.get(pk=players.pop()).name
            text = _("%(player)s plays every singles leg for %(team)s.")
            warnings.append(text % {"player": name, "team": team})
    if warnings:
        questions.double_check(" ".join(warnings), _("Yes, that is right"))


def _legs_left_out(card: Card, result: Result) -> None:
    if card.score == "legs" and sum(result.scores) < len(card.legs):
        text = _("%(score)s accounts for only %(given)d of the card's %(count)d legs.")
        text %= {"score": result, "given": sum(result.scores), "count": len(card.legs)}
        questions.double_check(text, _("Yes, that is right"))
