"""The league that holds the results of rated rooms. It has a ladder for each game."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import override

from analytics.names import name_key
from engine.match_rules import SEATS
from engine.records import write_record
from engine.rules import make_rules
from tournaments import labels, questions
from tournaments.accounts.users import public_name
from tournaments.errors import Invalid
from tournaments.events import planning
from tournaments.formats.ladder import LADDER
from tournaments.leagues import roster
from tournaments.leagues.bot_entries import bot_player, house_bot
from tournaments.leagues.lock import lock_league, one_write
from tournaments.models import League, Match, Player, Result, Room, RoomSeat, Tournament, User
from tournaments.results import entering, logged_matches, records
from tournaments.results.entries import Entry
from tournaments.rooms import playing


def enter(room_id: int) -> Callable[[], None]:
    """Log a finished rated room in its game's ladder, as a job. A repeat changes nothing."""

    def store() -> None:
        due = Room.objects.filter(pk=room_id, is_rated=True, is_finished=True, rated_match=None)
        league = League.objects.get_or_create(slug=League.ONLINE, defaults={"name": "Online"})[0]
        with lock_league(league.pk):
            if room := due.first():
                due.update(rated_match=_log(league, room))

    return store


def void(matches: Sequence[Match], by: User) -> None:
    """Make rated matches count for nothing, as the site's owner does with a cheat's."""
    if not all(match.tournament.league.is_online for match in matches):
        raise Invalid(_("Choose only rated matches. Any other is voided on its own page."))
    with one_write():
        text = _("These matches will count for nothing in the ratings. This cannot be undone.")
        questions.double_check(text, _("Void the results"))
        for match in matches:
            reason = _("Voided by the site's owner")
            entering.enter_result(
                match, Entry(void=True, revision=match.revision, reason=reason), by
            )


def forget(league: League, user: User) -> None:
    """Take an account's name off its player and its records. The results stay, as its rivals'."""
    with lock_league(league.pk):
        for player in league.players.filter(user=user):
            _rename(player, _former_player())
            roster.tag_namesakes(league)
            player.refresh_from_db()
            for match in Match.objects.detailed().filter(seats__player=player):
                _rename_in_record(match, player)


def _log(league: League, room: Room) -> Match:
    players = [_player(league, seat) for seat in room.seated]
    roster.tag_namesakes(league)
    tagged = league.players.in_bulk([player.pk for player in players])
    game = replace(playing.record_of(room), players=[str(tagged[each.pk]) for each in players])
    sides = [[players[number] for number in side] for side in room.rules.sides]
    ladder = _ladder(league, room.game)
    match = logged_matches.add_match(ladder, sides, ladder.rules)
    result = Result(match=match, record=write_record(game), played_on=room.moved_at.date())
    records.fill(result, [game], [range(len(sides))])
    entering.make_final(match, result)
    return match


def _player(league: League, seat: RoomSeat) -> Player:
    """Find a seat's player by its account or its bot, since two may have one name."""
    if seat.bot:
        return bot_player(league, house_bot(seat.bot))
    player = league.players.filter(user=seat.user).first() if seat.user else None
    player = player or Player(league=league, user=seat.user)
    _rename(player, public_name(seat.user) if seat.user else _former_player())
    return player


def _ladder(league: League, game: str) -> Tournament:
    if ladder := league.tournaments.filter(game=game).first():
        return ladder
    with override(settings.LANGUAGE_CODE):
        name = _("%s ladder") % labels.games()[game]
    return planning.create_tournament(league, planning.Plan(name, LADDER.name, game))


def _former_player() -> str:
    with override(settings.LANGUAGE_CODE):
        return _("Former player")


def _rename(player: Player, name: str) -> None:
    """Save the name. Unlike the roster, this keeps no spelling of the one before."""
    if player.name != name:
        player.name, player.key = name, name_key(name)
        player.save()


def _rename_in_record(match: Match, player: Player) -> None:
    """Change one line, since reading every record again would hold the lock for too long."""
    seated = [seat.player_id for side in match.sides for seat in side]
    numbers = [number for side in make_rules(match.game, len(seated)).sides for number in side]
    start = f"Player {SEATS[numbers[seated.index(player.pk)]]}: "
    for result in match.results.all():
        line = re.compile(f"^{start}.*$", re.MULTILINE)
        result.record = line.sub(lambda _old: f"{start}{player}", result.record)
        result.save(update_fields=["record"])
