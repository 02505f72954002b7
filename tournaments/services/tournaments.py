"""Setting a tournament up."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext as _

from tournaments import games, limits
from tournaments.errors import Invalid
from tournaments.formats import FORMATS
from tournaments.formats.pairings import Options
from tournaments.models import Entrant, League, Player, Tournament
from tournaments.queries.tables import scoring
from tournaments.services import texts
from tournaments.services.bots import current_version
from tournaments.services.leagues import writing
from tournaments.services.roster import Roster, Who, bot_player


@dataclass(frozen=True)
class Plan:
    """What an organiser asks for. Entrants are best seed first, each one player or a pair."""

    name: str
    format: str
    game: str
    entrants: Sequence[Sequence[Who]] = ()
    bots: Sequence[str] = ()
    rules: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    scoring: Mapping[str, Any] = field(default_factory=dict)
    best_of: int = 1
    seed: int | None = None


def create_tournament(league: League, plan: Plan) -> Tournament:
    _check(plan)
    tournament = Tournament(
        league=league,
        name=texts.name(plan.name),
        format=plan.format,
        game=plan.game,
        is_for_bots=bool(plan.bots),
        rules=dict(plan.rules),
        options=dict(plan.options),
        scoring=dict(plan.scoring),
        best_of=plan.best_of,
        seed=secrets.token_hex(16) if plan.seed is None else str(plan.seed),
    )
    try:
        scoring(tournament)
    except ValueError as error:
        raise Invalid(str(error)) from error
    with writing(league.pk):
        tournament.save()
        roster = Roster(league)
        people = [[roster.player(who) for who in entrant] for entrant in plan.entrants]
        bots = [[bot_player(league, current_version(slug))] for slug in plan.bots]
        _enter(tournament, people + bots)
    return tournament


def delete_tournament(tournament: Tournament) -> None:
    with writing(tournament.league_id):
        tournament.delete()


def _check(plan: Plan) -> None:
    if plan.format not in FORMATS:
        message = _("“%(format)s” is not a format. Choose from: %(formats)s.")
        raise Invalid(message % {"format": plan.format, "formats": ", ".join(FORMATS)})
    form = FORMATS[plan.format]
    games.rules_in_force(plan.game, plan.rules, sides=2)
    for option in plan.options.keys() - set(form.options):
        message = _("“%(option)s” does not apply to the format %(format)s.")
        raise Invalid(message % {"option": option, "format": plan.format})
    if plan.entrants and plan.bots:
        raise Invalid(_("A tournament is for people or for bots, not both."))
    if plan.bots and plan.game == games.OTHER:
        raise Invalid(_("Bots cannot play a game of which only scores are kept."))
    count = len(plan.entrants) + len(plan.bots)
    if count > limits.ENTRANTS:
        raise Invalid(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    if (size := form.size(count, Options(**plan.options))) > limits.MATCHES:
        message = _("That would be %(size)d matches, and a tournament takes at most %(most)d.")
        raise Invalid(message % {"size": size, "most": limits.MATCHES})


def _enter(tournament: Tournament, entrants: list[list[Player]]) -> None:
    may_pair = games.has_teams(tournament.game, tournament.rules) or tournament.game == games.OTHER
    entered: set[int] = set()
    for players in entrants:
        names = " + ".join(player.name for player in players)
        if not 1 <= len(players) <= 2:
            raise Invalid(_("An entrant is one name or a pair, not “%s”.") % names)
        if len(players) == 2 and not may_pair:
            raise Invalid(_("“%s” is a pair, but this game is not played in teams.") % names)
        for player in players:
            if player.pk in entered:
                message = _("“%s” is entered twice. Give namesakes a club or a number each.")
                raise Invalid(message % player.name)
            entered.add(player.pk)
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, player=player, partner=next(iter(rest), None), seed=seed)
        for seed, (player, *rest) in enumerate(entrants, 1)
    )
