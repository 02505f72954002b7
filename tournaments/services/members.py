"""Roles in a league, and the invitations that give them."""

import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import Invitation, League, Player, Role, User
from tournaments.services.accounts import digest
from tournaments.services.leagues import writing
from tournaments.services.roster import Who, one_of

INVITATION_LASTS = timedelta(days=14)


def invite(league: League, role: Role, who: Who | None = None) -> str:
    """The path of a link that works once. With `who`, it also links the account to that player."""
    secret = secrets.token_urlsafe(24)
    with writing(league.pk):
        league.invitations.create(
            role=role,
            player=one_of(league.players.filter(bot=None), who) if who else None,
            digest=digest(secret),
            expires_at=timezone.now() + INVITATION_LASTS,
        )
    return reverse("invitation", args=[secret])


def open_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now()).select_related("player")


def accept(invitation: Invitation, user: User) -> None:
    """It never lowers a role that the account already has."""
    league = invitation.league
    with writing(league.pk):
        if not Invitation.objects.filter(pk=invitation.pk).delete()[0]:
            raise Conflict(_("This invitation has been used."))
        league.memberships.get_or_create(user=user, defaults={"role": invitation.role})
        league.memberships.filter(user=user, role__lt=invitation.role).update(role=invitation.role)
        Player.objects.filter(pk=invitation.player_id or 0).update(user=user)


def revoke(league: League, pk: int) -> None:
    league.invitations.filter(pk=pk).delete()


def set_role(league: League, user: User, role: Role | None) -> None:
    """None takes the account out of the league."""
    with writing(league.pk):
        owners = league.memberships.filter(role=Role.OWNER)
        if role != Role.OWNER and list(owners.values_list("user", flat=True)) == [user.pk]:
            raise Conflict(_("A league needs an owner. Make someone else one first."))
        if role is None:
            league.memberships.filter(user=user).delete()
            league.players.filter(user=user).update(user=None)
        else:
            league.memberships.filter(user=user).update(role=role)
