"""What pages read of sanctions: where they apply, who has a card, and what a match counts."""

from collections import defaultdict

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from analytics import sanctions
from analytics.results import Wins
from analytics.sanctions import Counted
from analytics.scoring import Worst, credit
from tournaments.cache import cached
from tournaments.models import Match, Sanction, Tournament
from tournaments.standings import categories, counting, rulings


def applies_to(match: Match) -> bool:
    return not why_not(match)


def are_expected(tournament: Tournament) -> bool:
    """Say whether the tournament is run as a federation's is. A club night's desk offers none."""
    is_chosen = counting.scoring(tournament).full_bye or bool(categories.of(tournament))
    return is_chosen or of_tournament(tournament).exists()


def why_not(match: Match) -> str:
    """Say why matches of this kind take no sanction, or return "" if they do."""
    tournament = match.tournament
    if tournament.is_for_bots:
        return _("Sanctions are for people, and bots play this match.")
    if tournament.is_team_event:
        return _("A fixture of teams takes no sanction. Give the team a penalty instead.")
    if tournament.best_of > 1:
        return _("Sanctions are for matches of one game, and this is the best of several.")
    if match.wins is Wins.LOWEST:
        return _("Sanctions take points away, and here the lowest score wins.")
    if not match.rules.get("target"):
        return _("Sanctions need a target score, and this match has none.")
    if len(match.sides) != 2 or not all(match.sides):
        return _("Sanctions are for a match between two sides.")
    return ""


def of_tournament(tournament: Tournament) -> QuerySet[Sanction]:
    given = Sanction.objects.filter(match__tournament=tournament).select_related("match", "player")
    return given.order_by("match__round", "match__table", "pk")


def cards(tournament: Tournament) -> dict[int, str]:
    """Return each player's worst card in the tournament, by their id."""

    def find() -> dict[int, str]:
        own = defaultdict(list)
        shown = Sanction.objects.filter(match__tournament=tournament).exclude(card="")
        for player, card in shown.values_list("player", "card"):
            own[player].append(card)
        return {player: sanctions.worst_card(each) for player, each in own.items()}

    return cached(tournament.league, f"cards:{tournament.pk}", find)


def counted(match: Match) -> dict[int, Counted]:
    """Return what a `detailed()` match counts for each player, by their id.

    It is empty unless the match is finished and has a sanction.
    """
    if match.status != Match.Status.FINISHED:
        return {}
    if not (given := rulings.of_matches([match.pk]).get(match.pk)):
        return {}
    result = rulings.ruled_result(match, match.result, given)
    outcome_of = dict(zip(result.sides, result.outcomes(), strict=True))
    scoring = counting.scoring(match.tournament)
    found: dict[int, Counted] = {}
    for side, part, own in sanctions.counted(result, result.target or 0, "player"):
        scored, conceded, _lead = credit(side, result, scoring, Worst())
        as_played = Counted(outcome_of[side], int(scored), int(conceded))
        found |= dict.fromkeys(map(int, part.players), own or as_played)
    return found
