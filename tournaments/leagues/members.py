"""Roles in a league, and the invitations that give them."""

import secrets
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments import questions
from tournaments.accounts.users import digest
from tournaments.errors import Conflict, Invalid
from tournaments.leagues import together
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef, one_of
from tournaments.leagues.secret_links import Renewal, renewed_if_roles_are_lost
from tournaments.models import Claim, Invitation, League, Membership, Player, Role, User

INVITATION_LASTS = timedelta(days=14)


def invite(
    league: League, role: Role, by: User, who: PlayerRef | None = None, *, reusable: bool = False
) -> str:
    """Make a link that gives the role. With `who`, it also links the account to a player."""
    if reusable and (role != Role.PLAYER or who):
        raise Invalid(_("A link for a whole class gives the role Player, and links to no player."))
    secret = secrets.token_urlsafe(24)
    with lock_league(league.pk):
        league.invitations.create(
            role=role,
            made_by=by,
            is_reusable=reusable,
            player=one_of(league.players.filter(bot=None), who) if who else None,
            digest=digest(secret),
            expires_at=timezone.now() + INVITATION_LASTS,
        )
    return reverse("invitation", args=[secret])


def open_invitations() -> QuerySet[Invitation]:
    """Return those that have not expired, and whose maker may still give the role."""
    maker = Membership.objects.filter(league=OuterRef("league"), user=OuterRef("made_by"))
    may_give = Q(made_by__is_superuser=True)
    for role in Role:
        may_give |= Q(Exists(maker.filter(role__gte=role.granted_by)), role=role)
    standing = Invitation.objects.filter(may_give, made_by__is_active=True)
    return standing.filter(expires_at__gt=timezone.now()).select_related("player")


def accept(invitation: Invitation, user: User) -> None:
    """Give the account the invitation's role, unless it has a higher one already."""
    league = invitation.league
    with lock_league(league.pk):
        found = open_invitations().filter(pk=invitation.pk)
        if not (found.exists() if invitation.is_reusable else found.delete()[0]):
            raise Conflict(_("This invitation has been used."))
        admit(league, user, Role(invitation.role), invitation.player)


def admit(league: League, user: User, role: Role, player: Player | None) -> None:
    """Give the account at least that role, and make the player its one player in the league.

    Lock the league first.
    """
    league.memberships.get_or_create(user=user, defaults={"role": role})
    league.memberships.filter(user=user, role__lt=role).update(role=role)
    if player:
        unlink(league.players.filter(Q(user=user) | Q(pk=player.pk)))
        linked = league.players.filter(pk=player.pk)
        linked.update(user=user)
        together.renew_pages_that_list(linked)
        Claim.objects.filter(Q(player=player) | Q(user=user, player__league=league)).delete()


def unlink(players: QuerySet[Player]) -> None:
    """Part these players of one league from their accounts. Lock the league first."""
    together.renew_pages_that_list(players)
    players.update(user=None)


def revoke(league: League, pk: int) -> None:
    league.invitations.filter(pk=pk).delete()


def set_role(league: League, user: User, role: Role | None) -> list[Renewal]:
    """Change a member's role, and renew the links that they may no longer use.

    None takes the account out of the league.
    """
    with lock_league(league.pk):
        owners = league.memberships.filter(role=Role.OWNER)
        if role != Role.OWNER and list(owners.values_list("user", flat=True)) == [user.pk]:
            raise Conflict(_("A league needs an owner. Make someone else one first."))
        with renewed_if_roles_are_lost([user.pk]) as renewals:
            if role is None:
                league.memberships.filter(user=user).delete()
                unlink(league.players.filter(user=user))
                user.claims.filter(player__league=league).delete()
            else:
                league.memberships.filter(user=user).update(role=role)
        if renewals:
            text = _(
                "The secret links that “%(user)s” could see will stop working at once. You will "
                "then have this to do: %(tasks)s"
            )
            tasks = "".join(f"\n• {each.to_do}" for each in renewals)
            questions.confirm(
                text % {"user": user, "tasks": tasks}, _("Go on, and renew the links")
            )
        # Deleted, so that they do not come back with the role.
        league.invitations.exclude(pk__in=open_invitations().values("pk")).delete()
    return renewals
