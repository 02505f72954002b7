"""A fixture's match reports with their players' names, as pages and the API show them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from analytics.cards import Leg
from tournaments import labels
from tournaments.models import Match, Player, Result, Tournament
from tournaments.results.match_reports import Named, comparable_legs
from tournaments.standings import stored_results
from tournaments.teams import report_exchange


@dataclass(frozen=True)
class ShownLeg:
    """Holds one leg. A player who is new to the league has no id yet."""

    title: str
    sides: list[list[Player]]
    scores: list[int] | None  # None if it was conceded, or only its winner was given.
    forfeit: list[int]
    winner: int | None
    differs: bool  # From the other team's report.


@dataclass(frozen=True)
class ShownReport:
    result: Result
    team: Player | None  # The team whose captain sent it.
    legs: list[ShownLeg]


class Outstanding(NamedTuple):
    disputed: list[Match]
    awaiting: list[Match]
    overdue: list[Match]


def outstanding(tournament: Tournament) -> Outstanding:
    """Return the fixtures with no final report. A fixture is overdue the day after its date."""
    matches = Match.objects.filter(tournament=tournament).select_related("tournament__season")
    matches = matches.detailed().order_by("date", "round", "table")
    return Outstanding(
        list(matches.filter(status=Match.Status.DISPUTED)),
        list(matches.filter(status=Match.Status.SUBMITTED)),
        list(matches.filter(status=Match.Status.READY, date__lt=tournament.league.today)),
    )


def titles(tournament: Tournament) -> list[str]:
    """Name each leg of the card, and its game if the card has more than one."""
    legs = tournament.card_spec.legs if tournament.card_spec else ()
    is_mixed = len({leg.game or tournament.game for leg in legs}) > 1

    def title(leg: Leg) -> str:
        kind = _("Singles") if leg.players == 1 else _("Pairs")
        return f"{kind} · {labels.games()[leg.game or tournament.game]}" if is_mixed else kind

    return list(map(title, legs))


def sent_in(match: Match) -> list[ShownReport]:
    is_sent = match.status in (Match.Status.SUBMITTED, Match.Status.DISPUTED)
    return shown(match, report_exchange.sent_in(match)) if is_sent else []


def shown(match: Match, results: Iterable[Result]) -> list[ShownReport]:
    results = list(results)
    named = (who for each in results for leg in each.legs for s in leg["sides"] for who in s)
    on_cards = Player.objects.filter(pk__in={who for who in named if isinstance(who, int)})
    players = {each.pk: each for each in stored_results.as_called(on_cards, match.tournament)}
    seats = [seat for side in match.sides for seat in side]
    called = stored_results.as_called((seat.player for seat in seats), match.tournament)
    teams = dict(zip((report_exchange.sender(s.entrant_id) for s in seats), called, strict=True))
    rivals = [each for each in results if each.state == Result.State.SUBMITTED and each.legs]
    pairs = zip(*map(comparable_legs, rivals), strict=False) if len(rivals) == 2 else ()
    differing = {at for at, (one, other) in enumerate(pairs) if one != other}
    names, adds_points = titles(match.tournament), match.tournament.card.get("score") == "points"

    def leg_of(result: Result, at: int, leg: Mapping[str, Any]) -> ShownLeg:
        has_scores = adds_points or (not leg["forfeit"] and sum(leg["scores"]) > 1)
        return ShownLeg(
            names[at] if at < len(names) else "",
            [_players(side, players) for side in leg["sides"] or ((), ())],
            leg["scores"] if has_scores else None,
            leg["forfeit"],
            leg["winner"],
            differs=at in differing and result in rivals,
        )

    return [
        ShownReport(each, teams.get(each.sender), [leg_of(each, *x) for x in enumerate(each.legs)])
        for each in results
    ]


def _players(side: Sequence[Named], players: Mapping[int, Player]) -> list[Player]:
    return [
        players.get(who, Player(name="?")) if isinstance(who, int) else Player(**who)
        for who in side
    ]
