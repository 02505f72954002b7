"""Who may see and change a league. Every page and API route finds its object through here."""

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.models import League, Match, Membership, Role, Tournament, User

Visitor = User | AnonymousUser


def visible_leagues(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, User):
        return League.objects.filter(is_public=True)
    if visitor.is_superuser:
        return League.objects.all()
    return League.objects.filter(Q(is_public=True) | Q(pk__in=visitor.memberships.values("league")))


def has_role(visitor: Visitor, league: League, role: Role) -> bool:
    if not isinstance(visitor, User):
        return False
    memberships = Membership.objects.filter(league=league, user=visitor, role__gte=role)
    return visitor.is_superuser or memberships.exists()


def league(visitor: Visitor, slug: str, role: Role | None = None) -> League:
    """404 if the visitor may not see it, so that a private league's name does not leak."""
    found = get_object_or_404(visible_leagues(visitor), slug=slug)
    _enter(visitor, found, role)
    return found


def tournament(visitor: Visitor, pk: int, role: Role | None = None) -> Tournament:
    visible = Tournament.objects.filter(league__in=visible_leagues(visitor))
    found = get_object_or_404(visible.select_related("league"), pk=pk)
    _enter(visitor, found.league, role)
    return found


def match(visitor: Visitor, pk: int, role: Role | None = None) -> Match:
    visible = Match.objects.filter(tournament__league__in=visible_leagues(visitor))
    found = get_object_or_404(visible.select_related("tournament__league"), pk=pk)
    _enter(visitor, found.tournament.league, role)
    return found


def founder(visitor: Visitor) -> User:
    """The visitor, if they may start a league."""
    if isinstance(visitor, User) and visitor.may_start_leagues:
        return visitor
    raise PermissionDenied(_("Only organisers may start a league. Ask the site's owner."))


def _enter(visitor: Visitor, league: League, role: Role | None) -> None:
    """Check the role, and show the rest of this request's times in the league's zone."""
    if role is not None and not has_role(visitor, league, role):
        message = _("This needs the role “%(role)s” in %(league)s.")
        raise PermissionDenied(message % {"role": role.label, "league": league})
    timezone.activate(league.zone)
