"""What an account's own page shows. It has nothing of a league that the account may not read."""

from typing import NamedTuple

from django.conf import settings
from django.db.models import Q, QuerySet

from tournaments import access
from tournaments.leagues import claims
from tournaments.models import (
    Affiliation,
    Bot,
    Claim,
    League,
    Membership,
    Player,
    Rating,
    Role,
    User,
)
from tournaments.personal import upcoming
from tournaments.rankings import across_clubs, appearances
from tournaments.rooms import opening, own_rooms
from tournaments.rooms.own_rooms import OwnRoom

LATEST_MATCHES = 5
LATEST_ROOMS = 6


class OwnPlayer(NamedTuple):
    player: Player
    upcoming: list[upcoming.Upcoming]
    latest: list[appearances.Appearance]
    has_hidden_matches: bool
    ratings: list[Rating]


class Overview(NamedTuple):
    upcoming: list[upcoming.Upcoming]
    players: list[OwnPlayer]
    leagues: list[League]
    is_yet_to_begin: bool  # They may start a league, and have none but the samples.
    own_claims: list[Claim]
    claims_to_answer: list[Claim]
    clubs_to_answer: list[Affiliation]
    bots: list[Bot]
    own_rooms: list[OwnRoom]


def of_account(user: User) -> Overview:
    run = _leagues(user, Role.ORGANISER)
    seats = opening.seats_of(user)[: LATEST_ROOMS if settings.ROOMS_ARE_ON else 0]
    players = [_own_player(user, player) for player in players_of(user)]
    asking = Affiliation.objects.filter(federation__in=run, is_accepted=False)
    leagues = list(_leagues(user, Role.PLAYER).order_by("is_sample", "slug"))
    return Overview(
        upcoming=upcoming.soonest_first(each for own in players for each in own.upcoming),
        players=players,
        leagues=leagues,
        is_yet_to_begin=user.may_start_leagues and all(each.is_sample for each in leagues),
        own_claims=list(claims_of(user)),
        claims_to_answer=list(claims.waiting().filter(player__league__in=run)),
        clubs_to_answer=list(asking.select_related("club", "federation").order_by("pk")),
        bots=list(user.bots.order_by("slug")),
        own_rooms=[own_rooms.of(seat) for seat in seats],
    )


def players_of(user: User) -> QuerySet[Player]:
    readable = user.players.filter(league__in=access.visible_leagues(user))
    return readable.select_related("league").order_by("league__slug", "pk")


def claims_of(user: User) -> QuerySet[Claim]:
    return claims.waiting().filter(user=user, player__league__in=access.visible_leagues(user))


def _leagues(user: User, role: Role) -> QuerySet[League]:
    """The site's owner has every role everywhere, but is given only leagues that nobody runs."""
    own = Q(pk__in=user.memberships.filter(role__gte=role).values("league"))
    if user.is_superuser:
        own |= ~Q(pk__in=Membership.objects.filter(role__gte=Role.ORGANISER).values("league"))
    return access.visible_leagues(user).filter(own).exclude(slug=League.ONLINE)


def _own_player(user: User, player: Player) -> OwnPlayer:
    played = across_clubs.Matches(player, access.visible_clubs(user, player.league))
    ratings = player.ratings.filter(ranking__period="").select_related("ranking")
    return OwnPlayer(
        player=player,
        upcoming=upcoming.of_player(player),
        latest=played.read(played.listed(most=LATEST_MATCHES)),
        has_hidden_matches=across_clubs.plays_in(player, access.hidden_clubs(user, player.league)),
        ratings=list(ratings.defer("profile", "ranking__report").order_by("-played", "pk")),
    )
