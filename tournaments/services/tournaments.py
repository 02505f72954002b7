"""Setting a tournament up."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import games, limits
from tournaments.errors import Invalid
from tournaments.formats import FORMATS
from tournaments.formats.pairings import Options
from tournaments.models import Entrant, Job, League, Player, Tournament
from tournaments.queries.tables import scoring
from tournaments.services import jobs, texts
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
    entries_close_at: datetime | None = None

    @property
    def is_for_bots(self) -> bool:
        return bool(self.bots or self.entries_close_at)


def create_tournament(league: League, plan: Plan) -> Tournament:
    _check(plan)
    tournament = Tournament(
        league=league,
        name=texts.name(plan.name),
        format=plan.format,
        game=plan.game,
        is_for_bots=plan.is_for_bots,
        entries_close_at=plan.entries_close_at,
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
        bots = [[bot_player(league, current_version(slug, plan.game))] for slug in plan.bots]
        _enter(tournament, people + bots)
        if plan.entries_close_at:
            due_at = plan.entries_close_at
            jobs.enqueue(Job.Kind.START, [tournament.pk], Job.Priority.CHECK, due_at=due_at)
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
    if plan.entrants and plan.is_for_bots:
        raise Invalid(_("A tournament is for people or for bots, not both."))
    now = timezone.now()
    if plan.entries_close_at and not now < plan.entries_close_at < now + timedelta(days=366):
        raise Invalid(_("The deadline for entries must be within the coming year."))
    if plan.is_for_bots and plan.game == games.OTHER:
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
