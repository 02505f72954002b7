"""Replacing one partner of a fixed pair, or a team's starter, from their next match."""

from django.db.models import F, Max, Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.errors import Conflict, Invalid
from tournaments.events import entrants, rotating_teams, rounds
from tournaments.leagues import namesakes
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, entered, one_of
from tournaments.models import (
    Entrant,
    Match,
    Player,
    Result,
    RotatingTeam,
    Sanction,
    Seat,
    Substitution,
    Tournament,
)
from tournaments.standings.progress import current_round


def of_tournament(tournament: Tournament) -> QuerySet[Substitution]:
    made = Substitution.objects.filter(entrant__tournament=tournament)
    return made.select_related("player_out", "player_in")


def are_possible(tournament: Tournament) -> bool:
    """Say whether it has pairs or teams of four, and matches still to come."""
    if tournament.status == Tournament.Status.FINISHED or tournament.is_ladder:
        return False
    if tournament.format_spec.enters_alone:
        return tournament.rotating_teams.exists()
    return tournament.entrants.exclude(partner=None).exists()


def substitute(tournament: Tournament, out: PlayerRef, incoming: PlayerRef) -> Substitution:
    """Put `incoming` in the place of `out`, in every match that has no result yet."""
    with lock_league(tournament.league_id):
        tournament.refresh_from_db()
        if tournament.status == Tournament.Status.FINISHED:
            raise Conflict(_("This tournament has finished."))
        if not are_possible(tournament):
            raise Conflict(_("Substitutes are for fixed pairs and teams of four, in drawn rounds."))
        leaver = one_of(entered(tournament), out)
        entrant = entrants.find(tournament, PlayerRef(id=leaver.pk))
        team = rotating_teams.team_of(tournament.pk, leaver.pk)
        _check_may_leave(entrant, leaver, team)
        player, *partner = namesakes.players_meant(tournament, [[incoming]], with_numbers=True)[0]
        if partner:
            raise Invalid(_("Name one player to come in."))
        _check_may_come_in(entrant, player)
        due = _matches_due(entrant, leaver)
        first_round = min(due.values(), default=0) or _next_round(entrant)
        had_withdrawn = entrant.has_withdrawn
        if team:
            seated_as = _change_starter(entrant, team, player)
        else:
            seated_as = _change_partner(entrant, leaver, player)
        Seat.objects.filter(match__in=due, player=leaver).update(player=player, entrant=seated_as)
        changed = Match.objects.filter(pk__in=due)
        changed.update(revision=F("revision") + 1)
        changed.filter(flaw="repeated-partner").update(flaw="")
        made = entrant.substitutions.create(player_out=leaver, player_in=player, round=first_round)
        if had_withdrawn and tournament.status == Tournament.Status.RUNNING:
            # The rounds that were fixed ahead have had no seat for this place since it fell empty.
            rounds.replan_later_rounds(tournament)
            rounds.advance(tournament)
    return made


def _check_may_leave(entrant: Entrant, leaver: Player, team: RotatingTeam | None) -> None:
    if not (team or entrant.partner_id):
        message = _("%s is in no pair or team. Withdraw them, and add the other as an entrant.")
        raise Conflict(message % leaver)
    if not entrant.has_withdrawn:
        return
    if team is None:
        raise Conflict(_("%s has withdrawn. Add the pair again first.") % entrant)
    if rotating_teams.has_no_place(entrant):
        raise Conflict(
            _("%(player)s is not a starter of %(team)s.") % {"player": leaver, "team": team}
        )


def _check_may_come_in(entrant: Entrant, player: Player) -> None:
    tournament = entrant.tournament
    entries = tournament.entrants.filter(Q(player=player) | Q(partner=player))
    if entries.filter(Q(has_withdrawn=False) | Q(pk=entrant.pk)).exists():
        raise Invalid(_("%s is entered already, and so cannot come in.") % player)
    black = player.sanctions.filter(match__tournament=tournament, card=Sanction.Colour.BLACK)
    if black.exists():
        raise Invalid(_("%s has had a black card, and cannot come back.") % player)
    others = tournament.entrants.exclude(pk=entrant.pk)
    was_in = Q(player=player) | Q(partner=player) | Q(substitutions__player_out=player)
    if entrant.partner_id and (other := others.filter(was_in).first()):
        message = _("%(player)s has been entered with %(other)s, and cannot play for another pair.")
        raise Invalid(message % {"player": player, "other": other})


def _matches_due(entrant: Entrant, leaver: Player) -> dict[int, int]:
    """Return the round of each of the leaver's matches that nobody has sent a result for."""
    own = Match.objects.filter(seats__entrant=entrant, seats__player=leaver)
    due = own.filter(status__in=Match.UNPLAYED)
    due = due.exclude(results__state__in=(Result.State.SUBMITTED, Result.State.PENDING))
    if match := due.filter(sanctions__player=leaver).first():
        message = _(
            "%(player)s has a sanction in round %(round)d, at table %(table)d. "
            "Enter that result first, or lift the sanction."
        )
        raise Conflict(message % {"player": leaver, "round": match.round, "table": match.table})
    return dict(due.values_list("pk", "round"))


def _next_round(entrant: Entrant) -> int:
    """Return the round after the last in which the entrant has a seat, if it may have one more."""
    tournament = entrant.tournament
    if tournament.goes_by_round:
        return current_round(tournament) + 1
    own = tournament.matches.filter(seats__entrant=entrant)
    last: int = own.aggregate(last=Max("round"))["last"] or 0
    is_all_drawn = tournament.has_bracket or (last and not tournament.ends_in_bracket)
    if is_all_drawn and not own.filter(status__in=Match.IN_PLAY).exists():
        raise Conflict(_("%s has no match left to play.") % entrant)
    return last + 1


def _change_partner(pair: Entrant, leaver: Player, player: Player) -> Entrant:
    if pair.player == leaver:
        pair.player = player
    else:
        pair.partner = player
    pair.save(update_fields=["player", "partner"])
    return pair


def _change_starter(starter: Entrant, team: RotatingTeam, player: Player) -> Entrant:
    """Put the starter on the bench, and return the entry of the player who comes in."""
    entries = starter.tournament.entrants
    if not team.members.filter(player=player).exists():
        rotating_teams.join(team, player)
    entries.filter(pk=starter.pk).update(has_withdrawn=True)
    if not entries.filter(player=player).update(has_withdrawn=False, is_present=starter.is_present):
        entrants.enter(starter.tournament, [[player]], is_present=starter.is_present)
    return entries.get(player=player)
