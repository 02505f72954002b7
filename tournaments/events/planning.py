"""Setting a tournament up, and removing it."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from datetime import time as time_of_day
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.cards import Card
from tournaments import games, limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import (
    dates,
    entrants,
    imported,
    listed,
    presets,
    rotating_teams,
    rounds,
    season_limits,
    squads,
    venues,
)
from tournaments.formats import FORMATS
from tournaments.formats.options import OPTIONS
from tournaments.formats.pairings import Format
from tournaments.jobs import queue
from tournaments.leagues import hidden, lock, manage
from tournaments.leagues.bot_entries import bot_player, current_version
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Job, League, Tournament, texts
from tournaments.standings.snapshots import snapshot


@dataclass(frozen=True)
class Plan:
    """Holds what an organiser asks for. Entrants are best seed first, each one player or a pair."""

    name: str
    format: str
    game: str
    entrants: Sequence[Sequence[PlayerRef]] = ()
    bots: Sequence[str] = ()
    rules: Mapping[str, Any] = field(default_factory=dict)
    options: Mapping[str, Any] = field(default_factory=dict)
    scoring: Mapping[str, Any] = field(default_factory=dict)
    best_of: int = 1
    season: str = ""
    seed: int | None = None
    entries_close_at: datetime | None = None
    class_contest: bool = False
    entries_per_account: int | None = None
    card: Card | None = None
    division: int | None = None
    starts: date | None = None
    every_days: int = 7
    breaks: Sequence[date] = ()
    time: time_of_day | None = None
    held_on: date | None = None
    preset: str = ""  # It gives the game if that is empty, and the rules and scoring left out.
    description: str = ""

    @property
    def is_for_bots(self) -> bool:
        return bool(self.bots or self.entries_close_at)


def create_tournament(league: League, plan: Plan) -> Tournament:
    plan = _with_preset(plan)
    _check(plan)
    tournament = Tournament(
        league=league,
        name=texts.checked_name(plan.name),
        description=texts.checked_paragraphs(plan.description, limits.RULES_AND_PRIZES_LENGTH),
        format=plan.format,
        game=plan.game,
        is_for_bots=plan.is_for_bots,
        entries_close_at=plan.entries_close_at,
        rules=dict(plan.rules),
        options=dict(plan.options),
        scoring=manage.checked_scoring(league.scoring | dict(plan.scoring)),
        best_of=plan.best_of,
        division=plan.division,
        seed=secrets.token_hex(16) if plan.seed is None else str(plan.seed),
    )
    games.rules_in_force(plan.game, plan.rules, tournament.most_sides)
    set_card(tournament, plan.card)
    dates.set_up(tournament, plan.starts, plan.every_days, plan.breaks)
    dates.set_time(tournament, plan.time)
    dates.announce(tournament, plan.held_on)
    with lock.lock_league(league.pk):
        tournament.season = manage.season_named(league, plan.season)
        set_entry_terms(tournament, plan.class_contest, plan.entries_per_account)
        season_limits.check_saving(tournament, len(plan.entrants))
        tournament.save()
        typed, people = rotating_teams.set_up(tournament, plan.entrants)
        bots = [
            [bot_player(league, current_version(slug, plan.game, league))] for slug in plan.bots
        ]
        if people or bots:
            entrants.enter(tournament, people + bots)
            squads.set_up(tournament, typed, people)
        if plan.entries_close_at:
            queue_start(tournament)
        # A tournament may be created empty, and filled later.
        elif (people or bots) and (error := FORMATS[plan.format].start_error(snapshot(tournament))):
            raise Invalid(error)
    return tournament


def check_with_card(tournament: Tournament, card: Card) -> None:
    """Check the settings of a tournament that is not saved yet, and give it the card."""
    check_options(format_named(tournament.format), tournament.options)
    games.check_teams(tournament.game, tournament.rules)
    games.rules_in_force(tournament.game, tournament.rules, tournament.most_sides)
    set_card(tournament, card)


def close_ladder(tournament: Tournament) -> None:
    with lock.lock_league(tournament.league_id):
        if not tournament.is_ladder:
            raise Conflict(_("Only a ladder is closed by hand."))
        rounds.set_status(tournament, Tournament.Status.FINISHED)


def delete_tournament(tournament: Tournament) -> None:
    with lock.lock_league(tournament.league_id):
        others = venues.sharing_with(tournament).exclude(pk=tournament.pk)
        hidden.remove_tournament(tournament)
        venues.mark_clashes(others)


def set_entry_terms(tournament: Tournament, is_class: bool | None, most: int | None) -> None:
    """Change what is given. A limit of 0 is no limit. Entries that were made already stay."""
    before = tournament.is_class_contest, tournament.entries_per_account
    terms = (
        before[0] if is_class is None else is_class,
        before[1] if most is None else most or None,
    )
    if terms == before:
        return
    if tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The tournament has started, so the terms of entry cannot change."))
    if not tournament.entries_close_at:
        raise Invalid(
            _("A class contest, or a limit on entries, needs a deadline for bot entries.")
        )
    if terms[0] and League.objects.filter(pk=tournament.league_id, is_public=True).exists():
        raise Invalid(_("A class contest needs a private league. Change the league's settings."))
    tournament.is_class_contest, tournament.entries_per_account = terms
    if before[0] and not terms[0]:
        tournament.entrants.update(shares_source=False)


def set_card(tournament: Tournament, card: Card | None) -> None:
    """Once play has begun, only what the legs are worth can change."""
    if card is None:
        return
    is_first_of_list = not tournament.is_team_event and imported.is_imported(tournament)
    if is_first_of_list and tournament.is_ladder:
        listed.make_round_robin(tournament)
    old, format = tournament.card_spec, tournament.format_spec
    is_alike = is_first_of_list or (old and (old.legs, old.score) == (card.legs, card.score))
    if tournament.status != Tournament.Status.OPEN and not is_alike:
        raise Conflict(_("The tournament has started, so the legs of its card cannot change."))
    if tournament.is_ladder or format.enters_alone or tournament.is_for_bots:
        raise Invalid(_("A card is for teams of people, in a round robin, a Swiss or a knockout."))
    if tournament.best_of > 1:
        raise Invalid(_("A fixture is decided by its card, so it cannot be the best of several."))
    if tournament.pk and tournament.entrants.exclude(partner=None).exists():
        raise Invalid(_("A card is for teams, and this tournament has pairs."))
    for leg in card.legs:
        tournament.rules_of(leg)
    tournament.card = card.as_dict()
    if is_first_of_list:
        rounds.being_played(tournament).update(rules=tournament.match_rules(2))


def queue_start(tournament: Tournament) -> None:
    due_at = tournament.entries_close_at
    queue.enqueue(Job.Kind.START, tournament.pk, Job.Priority.CHECK, due_at=due_at)


def format_named(name: str) -> Format:
    if name not in FORMATS:
        message = _("“%(format)s” is not a format. Choose from: %(formats)s.")
        raise Invalid(message % {"format": name, "formats": ", ".join(FORMATS)})
    return FORMATS[name]


def _with_preset(plan: Plan) -> Plan:
    if not plan.preset:
        if not plan.game:
            raise Invalid(_("Give a game, or a preset."))
        return plan
    preset = presets.named(plan.preset)
    return replace(
        plan,
        game=plan.game or preset.game,
        rules={**preset.rules, **plan.rules},
        scoring={**preset.scoring, **plan.scoring},
    )


def _check(plan: Plan) -> None:
    check_options(format_named(plan.format), plan.options)
    games.check_teams(plan.game, plan.rules)
    games.rules_in_force(plan.game, plan.rules, sides=2)
    if plan.entrants and plan.is_for_bots:
        raise Invalid(_("A tournament is for people or for bots, not both."))
    check_deadline(plan.entries_close_at)
    if plan.is_for_bots:
        check_bots_can_play(plan.game)


def check_deadline(deadline: datetime | None) -> None:
    now = timezone.now()
    if deadline and not now < deadline < now + timedelta(days=366):
        raise Invalid(_("The deadline for entries must be within the coming year."))


def check_bots_can_play(game: str) -> None:
    if game == games.OTHER:
        raise Invalid(_("Bots cannot play a game of which only scores are kept."))


def check_options(format: Format, options: Mapping[str, Any]) -> None:
    chosen = {name for name, value in options.items() if value != OPTIONS[name].default}
    if options.get("qualifiers") == 2:  # The groups' default, which every format has always taken.
        chosen.remove("qualifiers")
    for option in chosen - set(format.options):
        message = _("“%(option)s” does not apply to the format %(format)s.")
        raise Invalid(message % {"option": option, "format": format.name})
