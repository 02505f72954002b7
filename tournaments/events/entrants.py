"""Changing who is in a tournament, and who sits where."""

from collections.abc import Sequence
from functools import partial

from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments import games, limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import (
    draws,
    drop_outs,
    rotating_teams,
    rounds,
    season_limits,
    season_teams,
    squads,
    withdrawals,
)
from tournaments.leagues import team_records
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.leagues.roster import entered as entered_in
from tournaments.models import Entrant, Match, Player, Seat, Tournament, bulk
from tournaments.standings.snapshots import fixtures


def enter(
    tournament: Tournament, entrants: Sequence[Sequence[Player]], *, is_present: bool = False
) -> None:
    """Add entrants as the lowest seeds. Call it inside `lock_league`."""
    present = list(tournament.entrants.all())
    entered = {player for entrant in present for player in entrant.player_ids}
    replaced = tournament.entrants.exclude(partner=None).filter(substitutions__isnull=False)
    former = set(replaced.values_list("substitutions__player_out", flat=True)) - entered
    check_size(tournament, len(present) + len(entrants))
    season_limits.check_entering(tournament, len(entrants))
    for players in entrants:
        _check_shape(tournament, players)
        for player in players:
            if player.pk in former:
                raise Invalid(
                    _("%s was replaced in a pair, and can come back only there.") % player
                )
            if player.pk in entered:
                message = _("“%s” is entered twice. Give namesakes a club or a number each.")
                raise Invalid(message % player.name)
            entered.add(player.pk)
    last = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
    entry = partial(Entrant, tournament=tournament, is_present=is_present)
    Entrant.objects.bulk_create(
        entry(seed=seed, player=players[0], partner=players[1] if len(players) == 2 else None)
        for seed, players in enumerate(entrants, last + 1)
    )
    rotating_teams.check_starters(tournament)
    season_teams.attach(tournament)


def add_entrants(tournament: Tournament, entrants: Sequence[Sequence[PlayerRef]]) -> None:
    """Add entrants, before or after the start. An entrant who withdrew comes back."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.is_for_bots:
            raise Conflict(_("A tournament is for people or for bots, not both."))
        had_ended = tournament.status == Tournament.Status.FINISHED and not tournament.is_ladder
        if had_ended and not (tournament.format_spec.by_round or _left_the_bracket(tournament)):
            raise Conflict(_("This tournament has finished."))
        is_present = tournament.status != Tournament.Status.OPEN and bool(tournament.checked_in)
        new = []
        gone = tournament.entrants.filter(has_withdrawn=True)
        withdrawn = {frozenset(each.player_ids): each for each in gone}
        taken = _taken(tournament, entrants)
        typed, found = rotating_teams.set_up(tournament, entrants, taken)
        left_bracket = {frozenset(each.player_ids) for each in _left_the_bracket(tournament)}
        for players in found:
            if back := withdrawn.get(frozenset(player.pk for player in players)):
                Entrant.objects.filter(pk=back.pk).update(
                    has_withdrawn=False, is_present=is_present or F("is_present")
                )
                if back.is_struck_out:
                    withdrawals.bring_back(back)
                withdrawals.reopen_walkovers(tournament, back)
            elif not pair_up(tournament, players):
                new.append(players)
        enter(tournament, new, is_present=is_present)
        squads.set_up(tournament, typed, found)
        if left_bracket and all(frozenset(p.pk for p in each) in left_bracket for each in found):
            _reseat_bracket(tournament)
        elif tournament.status != Tournament.Status.OPEN and not tournament.is_ladder:
            if any(len(players) == 1 for players in new):
                rounds.confirm_those_alone(tournament, _("Add anyway"))
            _pair_late_entrants(tournament)
        if had_ended and tournament.status == Tournament.Status.FINISHED:  # No round was left.
            raise Conflict(_("This tournament has finished."))
        drop_outs.return_to_cups(tournament, [players[0] for players in found])


def may_add(tournament: Tournament) -> bool:
    """Say whether to offer it. A withdrawal may have ended a knockout, and can be taken back."""
    is_over = tournament.status == Tournament.Status.FINISHED
    return not tournament.is_for_bots and (not is_over or _left_the_bracket(tournament).exists())


def pair_up(tournament: Tournament, players: Sequence[Player]) -> bool:
    """Before the start, offer to turn a lone entry into this pair. Return whether it was done."""
    if len(players) != 2 or players[0] == players[1] or tournament.status != Tournament.Status.OPEN:
        return False
    entries = list(tournament.entrants.filter(Q(player__in=players) | Q(partner__in=players)))
    if not entries or any(each.partner_id for each in entries):
        return False
    _check_shape(tournament, players)
    names = {"alone": entries[0], "pair": " + ".join(map(str, players))}
    text = _("%(alone)s is entered alone. Enter the pair %(pair)s instead?") % names
    questions.confirm(text, _("Enter the pair"))
    kept, *others = entries
    bulk.delete(tournament.entrants.filter(pk__in=[each.pk for each in others]))
    kept.team = kept.team if kept.player == players[0] else None
    kept.player, kept.partner = players
    kept.save()
    team_records.delete_unused(tournament.league_id)
    return True


def withdraw(tournament: Tournament, who: PlayerRef, *, strike_out: bool = False) -> None:
    """Withdraw an entrant, and keep or strike out their results. Before the start, delete it."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        entrant = find(tournament, who)
        if tournament.status == Tournament.Status.OPEN:
            bulk.delete(Entrant.objects.filter(pk=entrant.pk))
            rotating_teams.leave(entrant)
            team_records.delete_unused(tournament.league_id)
        elif strike_out:
            withdrawals.strike_out(tournament, entrant)
            rounds.advance(tournament)
        elif tournament.status == Tournament.Status.FINISHED:
            raise Conflict(_("This tournament has finished."))
        elif not entrant.has_withdrawn:
            withdrawals.look_after_partner(tournament, entrant)
            Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True)
            if not tournament.is_ladder:
                rounds.replan_later_rounds(tournament)
                rounds.advance(tournament)
        drop_outs.leave_cups(tournament, entrant.player)


def swap(tournament: Tournament, one: PlayerRef, other: PlayerRef) -> None:
    """Swap two entrants' seats in the last round or draw. Before the start, swap their seeds."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        first, second = find(tournament, one), find(tournament, other)
        if first == second or first.has_withdrawn or second.has_withdrawn:
            raise Invalid(_("Choose two different entrants who are still playing."))
        if tournament.status == Tournament.Status.OPEN:
            first.seed, second.seed = second.seed, first.seed
            Entrant.objects.bulk_update([first, second], ["seed"])
            return
        in_round = rounds.last_round(tournament)
        if tournament.format_spec.everyone_meets and in_round.filter(key="").exists():
            in_round = Match.objects.filter(tournament=tournament)  # Late entrants' draws too.
        their_seats = Seat.objects.filter(entrant__in=[first, second])
        matches = in_round.filter(pk__in=their_seats.values("match"))
        seated = fixtures(matches)
        present = {e for each in seated.values() for side in each.pairing.sides for e in side}
        if not {first.pk, second.pk} <= present:
            raise Conflict(_("Both must have a seat in the present round."))
        if matches.exclude(status__in=["waiting", "ready", "bye"]).exists():
            raise Conflict(_("One of them already has a result there."))
        exchange = {first.pk: second.pk, second.pk: first.pk}
        moved = {
            pk: tuple(tuple(exchange.get(e, e) for e in side) for side in each.pairing.sides)
            for pk, each in seated.items()
        }
        changed = Match.objects.filter(pk__in=seated)
        changed.update(revision=F("revision") + 1, flaw="")
        draws.seat(tournament, moved)
        draws.queue_bot_matches(tournament, changed)
        rounds.replan_later_rounds(tournament)
        rounds.advance(tournament)


def find(tournament: Tournament, who: PlayerRef) -> Entrant:
    """Find an entrant by either of its players."""
    player = one_of(entered_in(tournament), who)
    return tournament.entrants.get(Q(player=player) | Q(partner=player))


def _taken(tournament: Tournament, new: Sequence[Sequence[PlayerRef]]) -> set[int]:
    """Return the players who cannot be entered again. A lone entrant may still get a partner."""
    playing = tournament.entrants.filter(has_withdrawn=False)
    if tournament.status == Tournament.Status.OPEN and all(len(entrant) == 2 for entrant in new):
        playing = playing.exclude(partner=None)
    return {player for entrant in playing for player in entrant.player_ids}


def _left_the_bracket(tournament: Tournament) -> QuerySet[Entrant]:
    return tournament.entrants.filter(has_withdrawn=True, seats__match__key__gt="")


def _reseat_bracket(tournament: Tournament) -> None:
    if rounds.advance(tournament):
        raise Conflict(_("It is too late to come back: whoever took that place has played again."))


def _pair_late_entrants(tournament: Tournament) -> None:
    if tournament.goes_by_round:
        rounds.replan_later_rounds(tournament)
    elif tournament.matches.filter(key__gt="").exists():
        raise Conflict(_("The bracket is drawn. To add someone, undo the pairing and start again."))
    else:
        rounds.pair_afterwards(tournament)
    rounds.advance(tournament)


def _check_shape(tournament: Tournament, players: Sequence[Player]) -> None:
    names = " + ".join(map(str, players))
    if not 1 <= len(players) <= 2:
        raise Invalid(_("An entrant is one name or a pair, not “%s”.") % names)
    if len(players) == 2 and tournament.format_spec.enters_alone:
        raise Invalid(_("“%s” is a pair, but in this format everyone enters alone.") % names)
    if len(players) == 2 and tournament.is_team_event:
        raise Invalid(_("“%s” is a pair, but here each entrant is a team with one name.") % names)
    may_pair = tournament.is_played_in_pairs or tournament.game == games.OTHER
    if len(players) == 2 and not may_pair:
        raise Invalid(_("“%s” is a pair, but this game is not played in teams.") % names)


def check_size(tournament: Tournament, count: int) -> None:
    if count > limits.ENTRANTS:
        raise Invalid(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    if (size := tournament.format_spec.size(count, tournament.format_options)) > limits.MATCHES:
        message = _("That would be %(size)d matches, and a tournament takes at most %(most)d.")
        raise Invalid(message % {"size": size, "most": limits.MATCHES})
