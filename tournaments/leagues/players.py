"""Correcting the roster: a player's details, two spellings of one player, a stray name."""

from typing import Literal

from django.db.models import Q
from django.dispatch import Signal
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from analytics.names import clean_name, name_key
from tournaments import limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.leagues import claims, team_records, together
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, check_sex_and_born, one_of, tag_namesakes
from tournaments.models import (
    Entrant,
    Invitation,
    League,
    Match,
    Player,
    Result,
    RotatingTeam,
    SettledLicence,
    Substitution,
    Tournament,
    bulk,
    texts,
)
from tournaments.questions import Question

# Sent inside the lock with the player who is `kept`, for the features above this one.
merged = Signal()


def update_player(
    player: Player,
    *,
    name: str | None = None,
    club: str | None = None,
    number: str | None = None,
    sex: str | None = None,
    born: int | Literal["none"] | None = None,
) -> Player:
    """Change the details that are given, and return the player.

    If another player has the new name, offer to merge the two.
    """
    with lock_league(player.league_id):
        player.refresh_from_db()
        name = player.name if name is None else name
        old_name, player.name = player.name, texts.checked_name(name)
        if club is not None:
            player.club = texts.checked_line(club, limits.NAME_LENGTH)
        if number is not None:
            player.number = texts.checked_line(number, limits.NAME_LENGTH)
        if sex is not None:
            player.sex = sex
        if born is not None:
            player.born = None if born == "none" else born
        check_sex_and_born(player.name, player.sex, player.born)
        same = None
        if name_key(name) != player.key:  # So that a file with the old spelling imports as before.
            player.spellings.get_or_create(key=player.key)
            player.key = name_key(name)
            if not (same := _ask_if_the_same(player)):
                team_records.keep_old_name(player, old_name)
        player.save()
        if same:
            return merge(player.league, keep=PlayerRef(id=same), drop=PlayerRef(id=player.pk))
        tag_namesakes(player.league)
    return player


def _ask_if_the_same(renamed: Player) -> int | None:
    others = renamed.league.players.filter(bot=None, key=renamed.key).exclude(pk=renamed.pk)
    choices = {str(each.pk): _("Merge with %s") % each.name_with_number for each in others}
    if not choices:
        return None
    text = _("The league already has a player called “%s”. Is this the same person?") % renamed.name
    answer = questions.ask(Question(text, choices | {"no": _("Someone else")}))
    return None if answer == "no" else int(answer)


def forget_spelling(player: Player, spelling: str) -> None:
    with lock_league(player.league_id):
        if not player.spellings.filter(key=name_key(spelling)).delete()[0]:
            raise Invalid(_("“%s” is not an old spelling of this player.") % clean_name(spelling))


def delete_player(player: Player) -> None:
    """Delete a player who has no matches, other than void ones that came from a file."""
    with lock_league(player.league_id):
        void = Match.objects.filter(seats__player=player, status=Match.Status.VOID)
        ladders = [each for each in player.league.tournaments.all() if each.is_ladder]
        void = void.filter(tournament__in=ladders).exclude(file_row="")
        count = bulk.delete(Match.objects.filter(pk__in=list(void.values_list("pk", flat=True))))
        player.entries.filter(tournament__in=ladders, seats=None).delete()
        if tournament := _tournament_with(player):
            message = _("%(name)s is in “%(tournament)s”, and so cannot be deleted.")
            raise Conflict(message % {"name": player, "tournament": tournament})
        if count:
            text = ngettext(
                "%(name)s has %(count)d void match, which is deleted too.",
                "%(name)s has %(count)d void matches, which are deleted too.",
                count,
            )
            questions.confirm(text % {"name": player, "count": count}, _("Delete"))
        _delete(player)
        tag_namesakes(player.league)


def delete_if_unused(pk: int) -> None:
    """Delete a name that nothing refers to, and of which nothing else is known. Lock the league."""
    bare = Player.objects.filter(user=None, club="", number="", sex="", born=None, spellings=None)
    player = bare.filter(pk=pk).first()
    invitations = Invitation.objects.filter(player=pk, expires_at__gt=timezone.now())
    if player and not (_tournament_with(player) or invitations.exists()):
        _delete(player)


def _delete(player: Player) -> None:
    team_records.delete_unused(player.league_id)
    player.registrations.all().delete()
    together.renew_pages_that_list(Player.objects.filter(pk=player.pk))
    Player.objects.filter(pk=player.pk).delete()


def _tournament_with(player: Player) -> Tournament | None:
    tournaments = player.league.tournaments.all()
    for link in (
        "entrants__player",
        "entrants__partner",
        "matches__seats__player",
        "penalties__player",
        "rotating_teams__members__player",
        "entrants__substitutions__player_out",
        "entrants__substitutions__player_in",
    ):
        if found := tournaments.filter(**{link: player}).first():
            return found
    teams = player.registrations.current().values("team")
    if found := tournaments.filter(entrants__team__in=teams).first():
        return found
    reports = Result.objects.filter(match__tournament__in=tournaments.exclude(card={}))
    for legs, pk in reports.exclude(legs=[]).values_list("legs", "match__tournament"):
        if any(player.pk in side for leg in legs for side in leg["sides"]):
            return tournaments.get(pk=pk)
    return None


def merge(league: League, keep: PlayerRef, drop: PlayerRef) -> Player:
    """Give all that `drop` has to `keep`. From now on the name of `drop` finds `keep`."""
    with lock_league(league.pk):
        people = league.players.filter(bot=None)
        kept, dropped = one_of(people, keep), one_of(people, drop)
        _check_no_team_joins_a_squad(kept, dropped)
        _check_substitutions(kept, dropped)
        _make_one_entrant(kept, dropped)
        _make_one_squad_member(kept, dropped)
        team_records.merge_teams(kept, dropped)
        _make_one_team_member(kept, dropped)
        _make_one_licence(kept, dropped)
        claims.merge(kept, dropped)
        for related in (
            dropped.seats,
            dropped.entries,
            dropped.penalties,
            dropped.sanctions,
            dropped.spellings,
        ):
            related.update(player=kept)
        dropped.substitutions_out.update(player_out=kept)
        dropped.substitutions_in.update(player_in=kept)
        Entrant.objects.filter(partner=dropped).update(partner=kept)
        for team in RotatingTeam.objects.filter(members__player=kept):
            if team.starters.count() > team.STARTERS:  # A reserve, and someone who plays alone.
                raise _two_people(kept, dropped, team.tournament)
        Invitation.objects.filter(player=dropped).update(player=kept)
        kept.spellings.get_or_create(key=dropped.key)
        kept.club, kept.number = kept.club or dropped.club, kept.number or dropped.number
        kept.sex, kept.born = kept.sex or dropped.sex, kept.born or dropped.born
        kept.save()
        dropped.delete()
        merged.send(Player, kept=kept)
        tag_namesakes(league)
        kept.refresh_from_db()
    return kept


def _check_no_team_joins_a_squad(kept: Player, dropped: Player) -> None:
    for team, member in ((kept, dropped), (dropped, kept)):
        if member.registrations.exists() and team.entries.exclude(tournament__card={}).exists():
            raise Invalid(_("“%s” is a team, not a player.") % team)


def _check_substitutions(kept: Player, dropped: Player) -> None:
    """Refuse if one was replaced in a tournament in which the other plays, or was replaced too."""
    for one, other in ((kept, dropped), (dropped, kept)) if kept != dropped else ():
        entries = Entrant.objects.filter(Q(player=other) | Q(partner=other))
        changes = Substitution.objects.filter(Q(player_out=other) | Q(player_in=other))
        theirs = {each.tournament_id for each in entries if not _is_spare(each)}
        theirs.update(changes.values_list("entrant__tournament", flat=True))
        if made := one.substitutions_out.filter(entrant__tournament__in=theirs).first():
            raise _two_people(kept, dropped, made.entrant.tournament)


def _make_one_entrant(kept: Player, dropped: Player) -> None:
    """Where both are entered, remove the mistaken entry. Refuse if they are two people."""
    if kept == dropped:
        raise Invalid(_("Choose two different players."))
    ours, theirs = (
        {e.tournament_id: e for e in Entrant.objects.filter(Q(player=each) | Q(partner=each))}
        for each in (kept, dropped)
    )
    for pk in ours.keys() & theirs.keys():
        spare, real = sorted((theirs[pk], ours[pk]), key=_is_spare, reverse=True)
        if not _is_spare(spare):
            raise _two_people(kept, dropped, spare.tournament)
        if spare.tournament.format_spec.everyone_meets:  # The real entry has these opponents too.
            Match.objects.filter(seats__entrant=spare, key="").delete()
        spare.seats.update(entrant=real)
        spare.delete()
    if met := Match.objects.filter(seats__player=kept).filter(seats__player=dropped).first():
        raise _two_people(kept, dropped, met.tournament)


def _make_one_squad_member(kept: Player, dropped: Player) -> None:
    """Give `kept` the squads and the legs of `dropped`. Refuse if they are two people."""
    if tournament := team_records.where_rivals(kept, dropped):
        raise _two_people(kept, dropped, tournament)
    team_records.merge_registrations(kept, dropped)
    reports = Result.objects.filter(match__tournament__in=kept.league.tournaments.exclude(card={}))
    for result in reports.exclude(legs=[]):
        named = [leg for leg in result.legs if any(dropped.pk in side for side in leg["sides"])]
        for leg in named:
            if result.state == Result.State.FINAL and any(kept.pk in s for s in leg["sides"]):
                raise _two_people(kept, dropped, result.match.tournament)
            leg["sides"] = [[kept.pk if p == dropped.pk else p for p in s] for s in leg["sides"]]
        if named:
            result.save(update_fields=["legs"])


def _make_one_team_member(kept: Player, dropped: Player) -> None:
    """Give `kept` the places of `dropped` in teams of four. Refuse if they are in rival teams."""
    dropped.rotating_places.filter(team__members__player=kept).delete()
    shared = Tournament.objects.filter(rotating_teams__members__player=kept)
    if tournament := shared.filter(rotating_teams__members__player=dropped).first():
        raise _two_people(kept, dropped, tournament)
    dropped.rotating_places.update(player=kept)


def _make_one_licence(kept: Player, dropped: Player) -> None:
    """Keep a federation's answers, whether the two are its own players or a club's."""
    SettledLicence.objects.filter(counts_as=dropped).update(counts_as=kept)
    if not SettledLicence.objects.filter(player=kept).exists():
        SettledLicence.objects.filter(player=dropped).update(player=kept)


def _is_spare(entrant: Entrant) -> bool:
    """Say whether this entry of one player has played nothing, and is not due to."""
    is_out = entrant.has_withdrawn or entrant.tournament.status == Tournament.Status.OPEN
    has_played = Match.objects.filter(seats__entrant=entrant).played().exists()
    return is_out and not (entrant.partner_id or has_played)


def _two_people(one: Player, other: Player, tournament: Tournament) -> Conflict:
    message = _("%(one)s and %(other)s are two people in %(tournament)s.")
    return Conflict(message % {"one": one, "other": other, "tournament": tournament})
