"""Renewing a league's secret links, when somebody who saw them loses the role that shows them.

An organiser sees sign-up links, table codes, teams' links and the seats of matches' rooms. Any
member may have joined by the link for a whole class. Each of these works without a role.
"""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import StrEnum

from django.db.models import F
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.leagues.lock import hold, lock_league, one_write
from tournaments.models import (
    Entrant,
    League,
    Match,
    Membership,
    Role,
    Room,
    RoomSeat,
    TableCode,
    Tournament,
    User,
)


class LinkKind(StrEnum):
    SIGN_UP = "sign-up"
    TABLE_CODES = "table-codes"
    TEAM_LINKS = "team-links"
    ROOM = "room"
    CLASS = "class"


@dataclass(frozen=True)
class Renewal:
    """Links that people were using and that have stopped working. `path` leads to the new ones."""

    kind: LinkKind
    name: str
    path: str

    @property
    def to_do(self) -> str:
        return {
            LinkKind.SIGN_UP: _("Share the new sign-up link of %s."),
            LinkKind.TABLE_CODES: _("Print the table codes of %s again."),
            LinkKind.TEAM_LINKS: _("Give the captains of %s their new links."),
            LinkKind.ROOM: _("Send the players of %s the new links to their seats."),
            LinkKind.CLASS: _("Make a new link for a whole class to join %s."),
        }[self.kind] % self.name


def new_code() -> str:
    return secrets.token_urlsafe(16)


@contextmanager
def renewed_if_roles_are_lost(user_ids: Collection[int]) -> Iterator[list[Renewal]]:
    """Wrap a change to these accounts or their roles. The list is filled when the block ends."""
    renewals: list[Renewal] = []
    with one_write():
        before = _roles(user_ids)
        yield renewals
        after = _roles(user_ids)
        left = {league for league, _user in before.keys() - after.keys()}
        demoted = {
            league
            for (league, user), role in before.items()
            if after.get((league, user), 0) < Role.ORGANISER <= role
        }
        hold(left | demoted)
        for league in League.objects.not_hidden().filter(pk__in=left | demoted).order_by("pk"):
            with lock_league(league.pk):
                if league.pk in demoted:
                    renewals += _renew_organisers_links(league)
                if league.pk in left:
                    renewals += _revoke_class_links(league)


def renew_those_seen_by(league: League, role: int) -> list[Renewal]:
    """Renew what somebody with that role saw. With 0, that is nothing. Lock the league first."""
    renewals = _renew_organisers_links(league) if role >= Role.ORGANISER else []
    return renewals + (_revoke_class_links(league) if role else [])


def _roles(user_ids: Collection[int]) -> dict[tuple[int, int], int]:
    """Return the roles that the accounts can use, by the ids of the league and the account."""
    users = User.objects.filter(pk__in=user_ids, is_active=True)
    memberships = Membership.objects.filter(user__in=users).values_list("league", "user", "role")
    roles = {(league, user): role for league, user, role in memberships}
    for owner in users.filter(is_superuser=True):
        leagues = League.objects.values_list("pk", flat=True)
        roles |= {(league, owner.pk): Role.OWNER for league in leagues}
    return roles


def _renew_organisers_links(league: League) -> list[Renewal]:
    """Those of a finished tournament are renewed too, but nobody needs to be given them."""
    tournaments = league.tournaments.order_by("pk")
    codes = TableCode.objects.filter(tournament__league=league)
    teams = league.teams.exclude(captain_code="")
    with_sign_up = tournaments.exclude(sign_up_code="")
    for rows, field in ((with_sign_up, "sign_up_code"), (codes, "code"), (teams, "captain_code")):
        for pk in list(rows.values_list("pk", flat=True)):
            rows.filter(pk=pk).update(**{field: new_code()})
    unfinished = tournaments.exclude(status=Tournament.Status.FINISHED)
    entries = Entrant.objects.filter(team__in=teams)
    of_teams = unfinished.filter(pk__in=entries.values("tournament")).exclude(card={})
    renewals = [
        Renewal(kind, each.name, reverse(page, args=[each.pk]))
        for kind, page, found in (
            (LinkKind.SIGN_UP, "hall", with_sign_up.filter(status=Tournament.Status.OPEN)),
            (
                LinkKind.TABLE_CODES,
                "print-codes",
                unfinished.filter(pk__in=codes.values("tournament")),
            ),
            (LinkKind.TEAM_LINKS, "match-reports", of_teams),
        )
        for each in found
    ]
    return renewals + _renew_seats(league)


def _renew_seats(league: League) -> list[Renewal]:
    unplayed = Match.objects.filter(tournament__league=league).exclude(status__in=Match.OVER)
    seats = RoomSeat.objects.filter(room__match__in=unplayed, room__expires_at__gt=timezone.now())
    for pk in list(seats.values_list("pk", flat=True)):
        # An account that has sat in a seat is shown its link again, so that is forgotten too.
        RoomSeat.objects.filter(pk=pk).update(
            token=secrets.token_hex(16), user=None, is_taken=False, came_at=None
        )
    # Nobody can move until they have their new link, so the clocks wait for them.
    Room.objects.filter(pk__in=seats.values("room")).update(due_at=None, revision=F("revision") + 1)
    matches = Match.objects.filter(pk__in=seats.values("room__match")).in_order().detailed()
    return [
        Renewal(LinkKind.ROOM, " – ".join(each.side_names), reverse("match-room", args=[each.pk]))
        for each in matches
    ]


def _revoke_class_links(league: League) -> list[Renewal]:
    """Only a hash of an invitation is kept, so a new one has to be made and not just shown."""
    links = league.invitations.filter(is_reusable=True, expires_at__gt=timezone.now())
    if not links.delete()[0]:
        return []
    return [Renewal(LinkKind.CLASS, league.name, reverse("members", args=[league.slug]))]
