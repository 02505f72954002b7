"""Changing who is in a tournament, and who sits where."""

from collections.abc import Sequence

from django.db.models import F, Max, Q
from django.utils.translation import gettext as _

from tournaments import games, limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import draws, rounds, walkovers
from tournaments.formats import FORMATS
from tournaments.formats.pairings import Options
from tournaments.leagues import namesakes
from tournaments.leagues.lock import lock_league
from tournaments.leagues.participants import entered as entered_in
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.models import Entrant, Match, Player, Seat, Tournament
from tournaments.standings.snapshots import fixtures, snapshot

Status = Tournament.Status


def enter(
    tournament: Tournament, entrants: Sequence[Sequence[Player]], *, is_present: bool = False
) -> None:
    """As the lowest seeds. Call it while `writing`."""
    present = list(tournament.entrants.all())
    entered = {player for entrant in present for player in entrant.player_ids}
    _check_size(tournament, len(present) + len(entrants))
    for players in entrants:
        _check_shape(tournament, players)
        for player in players:
            if player.pk in entered:
                message = _("“%s” is entered twice. Give namesakes a club or a number each.")
                raise Invalid(message % player.name)
            entered.add(player.pk)
    last = tournament.entrants.aggregate(last=Max("seed"))["last"] or 0
    Entrant.objects.bulk_create(
        Entrant(
            tournament=tournament,
            player=player,
            partner=next(iter(rest), None),
            seed=seed,
            is_present=is_present,
        )
        for seed, (player, *rest) in enumerate(entrants, last + 1)
    )


def add_entrants(tournament: Tournament, entrants: Sequence[Sequence[PlayerRef]]) -> None:
    """Before the start or late. One who withdrew comes back."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.is_for_bots:
            raise Conflict(_("A tournament is for people or for bots, not both."))
        by_round = not tournament.is_ladder and FORMATS[tournament.format].by_round
        had_ended = tournament.status == Status.FINISHED and not tournament.is_ladder
        if had_ended and not by_round:
            raise Conflict(_("This tournament has finished."))
        is_present = tournament.status != Status.OPEN and bool(tournament.checked_in)
        new = []
        withdrawn = {
            frozenset(e.player_ids): e.pk for e in tournament.entrants.filter(has_withdrawn=True)
        }
        for players in namesakes.players_meant(tournament, entrants, _taken(tournament, entrants)):
            if back := withdrawn.get(frozenset(player.pk for player in players)):
                Entrant.objects.filter(pk=back).update(
                    has_withdrawn=False, is_present=is_present or F("is_present")
                )
            elif not pair_up(tournament, players):
                new.append(players)
        enter(tournament, new, is_present=is_present)
        if tournament.status != Status.OPEN and not tournament.is_ladder:
            if any(len(players) == 1 for players in new):
                rounds.confirm_those_alone(tournament, _("Add anyway"))
            _fit_in(tournament)
        if had_ended and tournament.status == Status.FINISHED:  # Not just for want of players.
            raise Conflict(_("This tournament has finished."))


def pair_up(tournament: Tournament, players: Sequence[Player]) -> bool:
    """Before the start, offer to give a partner to someone who entered alone. Return if it did."""
    if len(players) != 2 or players[0] == players[1] or tournament.status != Status.OPEN:
        return False
    entries = list(tournament.entrants.filter(Q(player__in=players) | Q(partner__in=players)))
    if not entries or any(each.partner_id for each in entries) or not questions.can_ask():
        return False
    _check_shape(tournament, players)
    names = {"alone": entries[0], "pair": " + ".join(map(str, players))}
    text = _("%(alone)s is entered alone. Enter the pair %(pair)s instead?") % names
    questions.confirm(text, _("Enter the pair"))
    kept, *others = entries
    tournament.entrants.filter(pk__in=[each.pk for each in others]).delete()
    kept.player, kept.partner = players
    kept.save()
    return True


def withdraw(tournament: Tournament, who: PlayerRef) -> None:
    """Results already played stand. Before the start, the entrant is simply taken off the list."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        entrant = find(tournament, who)
        if tournament.status == Status.OPEN:
            Entrant.objects.filter(pk=entrant.pk).delete()
        elif tournament.status == Status.FINISHED:
            raise Conflict(_("This tournament has finished."))
        elif not entrant.has_withdrawn:
            Entrant.objects.filter(pk=entrant.pk).update(has_withdrawn=True)
            if not tournament.is_ladder:
                rounds.replan_later_rounds(tournament)
                rounds.advance(tournament)


def swap(tournament: Tournament, one: PlayerRef, other: PlayerRef) -> None:
    """In the present round, or throughout where all was drawn at once. Before the start: seeds."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        first, second = find(tournament, one), find(tournament, other)
        if first == second or first.has_withdrawn or second.has_withdrawn:
            raise Invalid(_("Choose two different entrants who are still playing."))
        if tournament.status == Status.OPEN:
            first.seed, second.seed = second.seed, first.seed
            Entrant.objects.bulk_update([first, second], ["seed"])
            return
        in_round = rounds.last_round(tournament)
        if tournament.format == "round-robin" and in_round.filter(key="").exists():
            in_round = Match.objects.filter(tournament=tournament)  # Late entrants' draws too.
        matches = in_round.filter(
            pk__in=Seat.objects.filter(entrant__in=[first, second]).values("match")
        )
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
        Seat.objects.filter(match__in=changed).delete()
        draws.seat(tournament, moved)
        draws.queue_bot_matches(tournament, changed)
        rounds.replan_later_rounds(tournament)
        rounds.advance(tournament)


def find(tournament: Tournament, who: PlayerRef) -> Entrant:
    """By either of its players."""
    player = one_of(entered_in(tournament), who)
    return tournament.entrants.get(Q(player=player) | Q(partner=player))


def _taken(tournament: Tournament, new: Sequence[Sequence[PlayerRef]]) -> set[int]:
    """Return the players who cannot be entered again. One who is alone may yet get a partner."""
    playing = tournament.entrants.filter(has_withdrawn=False)
    if tournament.status == Status.OPEN and all(len(entrant) == 2 for entrant in new):
        playing = playing.exclude(partner=None)
    return {player for entrant in playing for player in entrant.player_ids}


def _fit_in(tournament: Tournament) -> None:
    form = FORMATS[tournament.format]
    if form.by_round:
        rounds.replan_later_rounds(tournament)
    elif tournament.matches.filter(key__gt="").exists():
        raise Conflict(_("The bracket is drawn. To add someone, undo the pairing and start again."))
    else:
        walkovers.reopen(tournament)
        draws.store(tournament, form.pair(snapshot(tournament)))
    rounds.advance(tournament)


def _check_shape(tournament: Tournament, players: Sequence[Player]) -> None:
    names = " + ".join(map(str, players))
    if not 1 <= len(players) <= 2:
        raise Invalid(_("An entrant is one name or a pair, not “%s”.") % names)
    if len(players) == 2 and tournament.format == "rotating":
        raise Invalid(_("“%s” is a pair, but in this format everyone enters alone.") % names)
    may_pair = tournament.has_teams or tournament.game == games.OTHER
    if len(players) == 2 and not may_pair:
        raise Invalid(_("“%s” is a pair, but this game is not played in teams.") % names)


def _check_size(tournament: Tournament, count: int) -> None:
    if count > limits.ENTRANTS:
        raise Invalid(_("A tournament takes at most %d entrants.") % limits.ENTRANTS)
    form = FORMATS.get(tournament.format)
    if form and (size := form.size(count, Options(**tournament.options))) > limits.MATCHES:
        message = _("That would be %(size)d matches, and a tournament takes at most %(most)d.")
        raise Invalid(message % {"size": size, "most": limits.MATCHES})
