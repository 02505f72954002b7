"""Deleting an account. Its players, their results and its bots' matches stay in their leagues."""

from contextlib import suppress

from django.db.models import F, Q
from django.utils.translation import gettext as _

from tournaments import questions, receipts
from tournaments.accounts import throttle
from tournaments.accounts.users import public_name
from tournaments.bots import erasing, uploading
from tournaments.errors import Conflict, Gone, Invalid
from tournaments.leagues import members
from tournaments.leagues.lock import hold, one_write
from tournaments.leagues.secret_links import renewed_if_roles_are_lost
from tournaments.models import League, Membership, Result, Role, Room, User
from tournaments.rooms import open_tables, rated


def consequences() -> str:
    return _(
        "Your account, its tokens and its roles are deleted for good. Your name and results stay "
        "in your leagues. Your bots stop playing and their source is erased. Any secret links "
        "that your roles showed you, such as table codes, stop working for everybody."
    )


def obstacle(user: User) -> str:
    """Say why the account cannot be deleted yet, or "" if it can."""
    others = User.objects.filter(is_active=True).exclude(pk=user.pk)
    if user.is_superuser and not others.filter(is_superuser=True).exists():
        return _("You are this site's only owner. Make someone else one first.")
    owners = Membership.objects.filter(role=Role.OWNER)
    alone = League.objects.not_hidden().filter(pk__in=owners.filter(user=user).values("league"))
    alone = alone.exclude(pk__in=owners.filter(user__in=others).values("league"))
    if names := ", ".join(alone.order_by("slug").values_list("name", flat=True)):
        return (
            _("You are the only owner of: %s. Choose another owner, or remove the league.") % names
        )
    return ""


def delete_account(user: User, password: str) -> None:
    """Delete it in one transaction. An account that has no password needs none."""
    _check_password(user, password)
    with one_write():
        receipts.sign()
        if user.is_superuser:  # So that the last two owners cannot both go at once.
            list(
                User.objects.filter(is_superuser=True).order_by("pk").select_for_update(no_key=True)
            )
        uploading.lock_account(user)
        if reason := obstacle(user):
            raise Conflict(reason)
        questions.confirm(consequences(), _("Delete my account"))
        leagues = _leagues_that_name(user)
        with_bots = League.objects.filter(Q(players__bot__bot__owner=user) | Q(slug=League.ARENA))
        hold({league.pk for league in (*leagues, *with_bots)})
        erasing.erase_bots_of(user)
        for league in leagues:
            if league.is_online:
                rated.forget(league, user)
            members.set_role(league, user, None)
        _leave_rooms(user)
        with renewed_if_roles_are_lost([user.pk]):  # A site's owner has roles without memberships.
            User.objects.filter(pk=user.pk).delete()


def _leave_rooms(user: User) -> None:
    for seat in user.room_seats.filter(room__is_waiting=True):
        with suppress(Conflict, Gone):  # It has just begun, or has expired.
            open_tables.leave(seat)
    # In a tournament's room the name is that of the league's player, which stays.
    user.room_seats.filter(Q(room__match=None) | Q(name=public_name(user))).update(name="")
    user.room_seats.update(tally=None)
    Room.objects.filter(seats__user=user, is_finished=False).update(revision=F("revision") + 1)


def _check_password(user: User, password: str) -> None:
    if user.has_usable_password():
        throttle.spend(throttle.DELETION, user.pk)
        if not user.check_password(password):
            raise Invalid(_("That is not your password."))
        throttle.forgive(throttle.DELETION, user.pk)


def _leagues_that_name(user: User) -> list[League]:
    entered = Result.objects.filter(entered_by=user).values("match__tournament__league")
    named = (
        Q(pk__in=user.memberships.values("league"))
        | Q(pk__in=user.players.values("league"))
        | Q(pk__in=entered)
    )
    return list(League.objects.not_hidden().filter(named).order_by("pk"))
