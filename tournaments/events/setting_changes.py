"""Changing a tournament's settings."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from datetime import time as time_of_day
from typing import Any, Literal

from django.utils.translation import gettext as _

from analytics.cards import Card
from tournaments import games, limits
from tournaments.errors import Conflict, Invalid
from tournaments.events import (
    called_off,
    dates,
    entrants,
    imported,
    planning,
    roll_backs,
    rounds,
    season_limits,
    season_teams,
    squads,
    venues,
)
from tournaments.leagues import bot_entries, lock, manage
from tournaments.leagues.bot_entries import current_version
from tournaments.models import Job, Tournament, texts
from tournaments.standings.progress import current_round
from tournaments.standings.snapshots import snapshot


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
        planning.set_card(tournament, card or tournament.card_spec)
        if isinstance(division, int):
            imported.make_division(tournament)
        if (old_game, old_rules) != (tournament.game, tournament.rules):
            imported.follow_game(tournament, old_game)
        planning.set_entry_terms(tournament, class_contest, entries_per_account)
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


def _set_game(tournament: Tournament, game: str, rules: dict[str, Any], best_of: int) -> None:
    if (game, rules, best_of) == (tournament.game, tournament.rules, tournament.best_of):
        return
    # A value that is already stored may stay. As text, 1 differs from True.
    teams, stored = (str(each.get("teams", "no")) for each in (rules, tournament.rules))
    if (game, teams) != (tournament.game, stored):
        games.check_teams(game, rules)
    if imported.is_imported(tournament) and best_of == tournament.best_of:
        if game != tournament.game and rules == tournament.rules and game != games.OTHER:
            rules = games.without_wins(rules)  # The game itself now says which score wins.
        if games.lowest_wins(game, rules) != games.lowest_wins(tournament.game, tournament.rules):
            imported.check_no_legs(tournament)
        _check_sanctions_still_count(tournament, games.rules_in_force(game, rules, sides=2))
    elif tournament.status != Tournament.Status.OPEN:
        raise Conflict(_("The tournament has started, so its game and its rules cannot change."))
    if tournament.is_for_bots and game != tournament.game:
        planning.check_bots_can_play(game)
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


def _set_rounds(tournament: Tournament, count: int | None) -> None:
    if count == tournament.options.get("rounds"):
        return
    planning.check_options(tournament.format_spec, {"rounds": count})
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
    planning.check_options(tournament.format_spec, {"qualifiers": count})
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
    planning.check_deadline(deadline)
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
        planning.queue_start(tournament)
