"""Setting a tournament up, and changing its settings."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from datetime import time as time_of_day
from typing import Any, Literal

from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.cards import Card
from tournaments import games, limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import (
    called_off,
    dates,
    entrants,
    imported,
    listed,
    presets,
    roll_backs,
    rotating_teams,
    rounds,
    season_limits,
    season_teams,
    squads,
    venues,
)
from tournaments.formats import FORMATS
from tournaments.formats.options import OPTIONS
from tournaments.formats.pairings import Format
from tournaments.jobs import queue
from tournaments.leagues import bot_entries, hidden, lock, manage
from tournaments.leagues.bot_entries import bot_player, current_version
from tournaments.leagues.roster import PlayerRef
from tournaments.models import Job, League, Tournament, texts
from tournaments.standings.progress import current_round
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
    _set_card(tournament, plan.card)
    dates.set_up(tournament, plan.starts, plan.every_days, plan.breaks)
    dates.set_time(tournament, plan.time)
    dates.announce(tournament, plan.held_on)
    with lock.lock_league(league.pk):
        tournament.season = manage.season_named(league, plan.season)
        _set_entry_terms(tournament, plan.class_contest, plan.entries_per_account)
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


@lock.one_write()
def update_tournament(
    tournament: Tournament,
    *,
    name: str | None = None,
    description: str | None = None,
    season: str | None = None,
    scoring: Mapping[str, Any] | None = None,
    round_count: int | Literal["default"] | None = None,
    qualifiers: int | Literal["none"] | None = None,
    game: str | None = None,
    rules: Mapping[str, Any] | None = None,
    best_of: int | None = None,
    entries_close_at: datetime | None = None,
    class_contest: bool | None = None,
    entries_per_account: int | None = None,
    card: Card | None = None,
    division: int | Literal["none"] | None = None,
    starts: date | Literal["none"] | None = None,
    every_days: int | None = None,
    breaks: Sequence[date] | None = None,
    time: time_of_day | Literal["none"] | None = None,
    held_on: date | Literal["none"] | None = None,
    roll_back: bool = False,
) -> None:
    """Change what is given. A new number of rounds can end play early, or extend it."""
    if entries_close_at not in (None, tournament.entries_close_at):
        _move_deadline(tournament, entries_close_at)
    with roll_backs.changing_standings(tournament, roll_back=roll_back):
        if name is not None:
            tournament.name = texts.checked_name(name)
        if description is not None:
            longest = limits.RULES_AND_PRIZES_LENGTH
            tournament.description = texts.checked_paragraphs(description, longest)
        season_before, left = tournament.season_id, venues.sharing_with(tournament)
        if division is not None:
            tournament.division = None if division == "none" else division
        breaks_before = tournament.breaks
        dates.set_up(tournament, starts, every_days, breaks)
        dates.set_time(tournament, time)
        dates.announce(tournament, held_on)
        if season is not None:
            tournament.season = manage.season_named(tournament.league, season)
        if scoring is not None:
            tournament.scoring = manage.checked_scoring(scoring)
        game = tournament.game if game is None else game
        rules = tournament.rules if rules is None else rules
        old_game, old_rules = tournament.game, tournament.rules
        _set_game(tournament, game, dict(rules), best_of or tournament.best_of)
        if not card and isinstance(division, int) and (like := imported.model_for(tournament)):
            card, tournament.scoring = like.card_spec, like.scoring
        _set_card(tournament, card or tournament.card_spec)
        if isinstance(division, int):
            imported.make_division(tournament)
        if (old_game, old_rules) != (tournament.game, tournament.rules):
            imported.follow_game(tournament, old_game)
        _set_entry_terms(tournament, class_contest, entries_per_account)
        season_limits.check_saving(tournament)
        tournament.save()
        if tournament.season_id != season_before:
            season_teams.follow_season(tournament)
            venues.mark_clashes(left.exclude(pk=tournament.pk))
            venues.mark_clashes(venues.sharing_with(tournament))
        season_teams.attach(tournament)
        if division is not None or season is not None:
            squads.check_one_squad_each(tournament)
        called_off.follow({tournament: breaks_before})
        if round_count is not None:
            _set_rounds(tournament, None if round_count == "default" else round_count)
        if qualifiers is not None:
            _set_qualifiers(tournament, None if qualifiers == "none" else qualifiers)


def check_with_card(tournament: Tournament, card: Card) -> None:
    """Check the settings of a tournament that is not saved yet, and give it the card."""
    _check_options(format_named(tournament.format), tournament.options)
    games.rules_in_force(tournament.game, tournament.rules, tournament.most_sides)
    _set_card(tournament, card)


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


def _set_game(tournament: Tournament, game: str, rules: dict[str, Any], best_of: int) -> None:
    if (game, rules, best_of) == (tournament.game, tournament.rules, tournament.best_of):
        return
    if imported.is_imported(tournament) and best_of == tournament.best_of:
        if game != tournament.game and rules == tournament.rules and game != games.OTHER:
            rules = games.without_wins(rules)  # The game itself now says which score wins.
        if games.lowest_wins(game, rules) != games.lowest_wins(tournament.game, tournament.rules):
            imported.check_no_legs(tournament)
        _check_sanctions_still_count(tournament, games.rules_in_force(game, rules, sides=2))
    elif tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The tournament has started, so its game and its rules cannot change."))
    if tournament.is_for_bots and game != tournament.game:
        _check_bots_can_play(game)
        for slug in tournament.entrants.values_list("player__bot__bot__slug", flat=True):
            current_version(slug, game, tournament.league)
    tournament.game, tournament.rules, tournament.best_of = game, rules, best_of
    games.rules_in_force(game, rules, tournament.most_sides)
    pair = tournament.entrants.exclude(partner=None).first()
    if pair and not tournament.is_played_in_pairs and game != games.OTHER:
        raise Invalid(_("“%s” is a pair, but this game is not played in teams.") % pair)


def _check_sanctions_still_count(tournament: Tournament, rules: Mapping[str, Any]) -> None:
    takes_none = rules.get("wins") == "lowest" or not rules.get("target")
    if takes_none and tournament.matches.filter(sanctions__isnull=False).exists():
        raise Conflict(_("It has sanctions, which need a target and the highest score to win."))


def _set_entry_terms(tournament: Tournament, is_class: bool | None, most: int | None) -> None:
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


def _set_card(tournament: Tournament, card: Card | None) -> None:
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


def _set_rounds(tournament: Tournament, count: int | None) -> None:
    if count == tournament.options.get("rounds"):
        return
    _check_options(tournament.format_spec, {"rounds": count})
    if tournament.has_bracket:
        raise Conflict(_("The knockout is drawn. Undo its pairing first."))
    if (count or 0) < (begun := current_round(tournament)):
        raise Conflict(_("Round %d has been paired. Undo it first.") % begun)
    tournament.options["rounds"] = count
    tournament.save()
    entrants.check_size(tournament, tournament.entrants.count())
    if tournament.status != Tournament.Status.OPEN:
        rounds.replan_later_rounds(tournament)
        rounds.advance(tournament)


def _set_qualifiers(tournament: Tournament, count: int | None) -> None:
    if count == tournament.options.get("qualifiers"):
        return
    _check_options(tournament.format_spec, {"qualifiers": count})
    if tournament.has_bracket:
        raise Conflict(_("The knockout is drawn. Undo its pairing first."))
    tournament.options["qualifiers"] = count
    event = snapshot(tournament, tournament.matches.none())
    if count and event.entrants and (error := tournament.format_spec.start_error(event)):
        raise Invalid(error)
    tournament.save()
    if tournament.status != Tournament.Status.OPEN:
        rounds.advance(tournament)


def _move_deadline(tournament: Tournament, deadline: datetime | None) -> None:
    _check_deadline(deadline)
    # A worker locks its job before the league. The same order here avoids a deadlock.
    Job.objects.filter(kind=Job.Kind.START, target=tournament.pk).delete()
    with lock.lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if not tournament.is_for_bots:
            raise Invalid(_("A tournament is for people or for bots, not both."))
        if tournament.status != Tournament.Status.OPEN:
            raise Conflict(_("The tournament has started, so its entries cannot open again."))
        tournament.entries_close_at = deadline
        tournament.save()
        bot_entries.catch_up(tournament)
        queue_start(tournament)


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
    _check_options(format_named(plan.format), plan.options)
    games.rules_in_force(plan.game, plan.rules, sides=2)
    if plan.entrants and plan.is_for_bots:
        raise Invalid(_("A tournament is for people or for bots, not both."))
    _check_deadline(plan.entries_close_at)
    if plan.is_for_bots:
        _check_bots_can_play(plan.game)


def _check_deadline(deadline: datetime | None) -> None:
    now = timezone.now()
    if deadline and not now < deadline < now + timedelta(days=366):
        raise Invalid(_("The deadline for entries must be within the coming year."))


def _check_bots_can_play(game: str) -> None:
    if game == games.OTHER:
        raise Invalid(_("Bots cannot play a game of which only scores are kept."))


def _check_options(format: Format, options: Mapping[str, Any]) -> None:
    chosen = {name for name, value in options.items() if value != OPTIONS[name].default}
    if options.get("qualifiers") == 2:  # The groups' default, which every format has always taken.
        chosen.remove("qualifiers")
    for option in chosen - set(format.options):
        message = _("“%(option)s” does not apply to the format %(format)s.")
        raise Invalid(message % {"option": option, "format": format.name})
