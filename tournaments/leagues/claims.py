"""Claims: an account says "This is me" of a player, and an organiser of the league answers."""

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.accounts import throttle
from tournaments.errors import Conflict, Gone
from tournaments.leagues import members, together
from tournaments.leagues.lock import lock_league
from tournaments.models import Claim, League, Player, Role, User


def waiting() -> QuerySet[Claim]:
    return Claim.objects.filter(user__is_active=True).select_related("player__league", "user")


def find(league: League, pk: int) -> Claim:
    if claim := waiting().filter(player__league=league, pk=pk).first():
        return claim
    raise Gone(_("That request has already been answered, or was withdrawn."))


def obstacle(player: Player, user: User | None) -> str:
    """Say why the account may not claim the player, or "" if it may. None is any new account."""
    league = player.league
    if player.bot_id or league.is_arena or player.entries.exclude(tournament__card={}).exists():
        return _("%s is not a person.") % player
    if league.is_online:
        return _("In rated play, each player is the account that played.")
    if league.is_sample:
        return _("%s is sample data.") % player
    if user and (own := user.players.filter(league=league).first()):
        return _("In this league you are already %s.") % own
    if player.user_id:
        return _("%s is linked to another account. Tell the league's organiser.") % player
    if user and (claim := user.claims.filter(player__league=league).first()):
        return _("You have already asked to be %s in this league.") % claim.player
    return ""


def ask(player: Player, user: User) -> Claim:
    throttle.spend(throttle.CLAIM, user.pk)
    with lock_league(player.league_id):
        stored = Player.objects.filter(pk=player.pk).select_related("league").first()
        if stored is None:
            raise Gone(_("This player has been merged or deleted."))
        if reason := obstacle(stored, user):
            raise Conflict(reason)
        return stored.claims.create(user=user)


def withdraw(user: User, pk: int) -> None:
    own = user.claims.filter(pk=pk)
    for league in list(own.values_list("player__league", flat=True)):
        with lock_league(league):
            own.delete()


def answer(claim: Claim, *, accept: bool) -> None:
    """Accept or refuse. Accepting links the account to the player, and makes it a member."""
    with lock_league(claim.player.league_id):
        stored = find(claim.player.league, claim.pk)  # A merge may have moved it.
        stored.delete()
        if accept:
            members.admit(stored.player.league, stored.user, Role.PLAYER, stored.player)


def unlink(user: User, player_id: int) -> None:
    """Part the account from one of its players. It stays a member of the league."""
    own = user.players.filter(pk=player_id, league__in=League.objects.not_hidden())
    if own.filter(league__slug=League.ONLINE).exists():  # Or a poor rating could be shed.
        raise Conflict(_("In rated play, each player is the account that played."))
    for league in list(own.values_list("league", flat=True)):
        with lock_league(league):
            members.unlink(own)


def merge(kept: Player, dropped: Player) -> None:
    """Give `kept` the account and claims of `dropped`. The caller locks the league and saves."""
    both = Player.objects.filter(pk__in=(kept.pk, dropped.pk))
    together.renew_pages_that_list(both)
    if kept.user and dropped.user and kept.user != dropped.user:
        text = _("The two are linked to different accounts. Which one is %s?") % kept
        choices = {str(each.pk): each.username for each in (kept.user, dropped.user)}
        question = questions.Question(text, choices, on_confirm=str(kept.user_id))
        kept.user_id = int(questions.ask(question))
    kept.user_id = kept.user_id or dropped.user_id
    if kept.user_id:
        Claim.objects.filter(player__in=both).delete()
    dropped.claims.filter(user__in=kept.claims.values("user")).delete()
    dropped.claims.update(player=kept)
