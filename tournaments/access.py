"""Who may see and change a league. Every page and API route finds its object through here."""

from collections.abc import Collection
from contextlib import suppress

from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import F, Q, QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.text import slugify
from django.utils.translation import gettext as _

from engine.bots import HOUSE_BOTS
from tournaments.accounts.users import digest
from tournaments.errors import Gone
from tournaments.federations import clubs, licences
from tournaments.leagues.bot_entries import house_bot
from tournaments.leagues.members import open_invitations
from tournaments.leagues.privacy import MaySee
from tournaments.models import (
    Affiliation,
    Bot,
    EarlierLink,
    Entrant,
    Invitation,
    League,
    Match,
    Membership,
    Player,
    Role,
    Room,
    RoomSeat,
    TableCode,
    Tournament,
    User,
    prepared_queries,
)
from tournaments.rooms import stored_rooms
from tournaments.teams import team_season

Visitor = User | AnonymousUser


def visible_leagues(visitor: Visitor) -> QuerySet[League]:
    return _readable(visitor).exclude(slug=League.ARENA)


def _readable(visitor: Visitor) -> QuerySet[League]:
    if not isinstance(visitor, User):
        return League.objects.filter(is_public=True)
    if visitor.is_superuser:
        return League.objects.not_hidden()
    return League.objects.filter(Q(is_public=True) | Q(pk__in=visitor.memberships.values("league")))


def has_role(visitor: Visitor, league: League, role: Role) -> bool:
    if not isinstance(visitor, User) or league.is_arena or league.is_online:
        return False
    memberships = Membership.objects.filter(league=league, user=visitor, role__gte=role)
    return visitor.is_superuser or memberships.exists()


def may_see(visitor: Visitor, league: League) -> MaySee:
    """Say which of the league's private details the visitor may see, public league or not."""
    is_member = has_role(visitor, league, Role.PLAYER)
    return MaySee(numbers=is_member and has_role(visitor, league, Role.ORGANISER), notes=is_member)


def leagues_with_role(visitor: Visitor, role: Role) -> QuerySet[League]:
    if not isinstance(visitor, User):
        raise PermissionDenied
    if visitor.is_superuser:
        return visible_leagues(visitor).exclude(slug=League.ONLINE)
    own = visitor.memberships.filter(role__gte=role).values("league")
    return League.objects.not_hidden().filter(pk__in=own)


def league(visitor: Visitor, slug: str, role: Role | None = None) -> League:
    """Find a league. A private one is "not found", so that its name does not leak."""
    if slug == League.ARENA:
        raise Http404
    return _league(visitor, prepared_queries.BY_SLUG, slug, role)


def league_or_arena(visitor: Visitor, slug: str) -> League:
    """Find a league, for the pages that the site's bot ladders have too."""
    return _league(visitor, prepared_queries.BY_SLUG, slug, None)


def player(visitor: Visitor, pk: int) -> Player:
    visible = Player.objects.filter(league__in=_readable(visitor))
    found = get_object_or_404(visible.select_related("league", "bot__bot"), pk=pk)
    _enter(visitor, found.league, None)
    return found


def affiliation(visitor: Visitor, slug: str, club: str) -> Affiliation:
    """Find a federation's club, or its request to join, for the federation's organiser."""
    found = league(visitor, slug, Role.ORGANISER).affiliations.select_related("club")
    return get_object_or_404(found, club__slug=club)


def club_player(visitor: Visitor, slug: str, pk: int) -> tuple[League, Player]:
    """Find a federation and a player of one of its clubs, for the federation's organiser."""
    federation = league(visitor, slug, Role.ORGANISER)
    return federation, get_object_or_404(licences.people(clubs.ids(federation)), pk=pk)


def visible_clubs(visitor: Visitor, federation: League) -> set[int]:
    """Return the ids of those whose own pages the visitor may see."""
    found = _readable(visitor).filter(pk__in=clubs.ids(federation))
    return set(found.values_list("pk", flat=True))


def hidden_clubs(visitor: Visitor, federation: League) -> set[int]:
    """Return the ids of the private clubs of whose matches the visitor may see only sums."""
    ids = set(clubs.ids(federation))
    return ids and ids - visible_clubs(visitor, federation)


def tournament(visitor: Visitor, pk: int, role: Role | None = None) -> Tournament:
    league = _league(visitor, prepared_queries.OF_TOURNAMENT, pk, None)
    if league.is_arena:
        raise Http404
    _enter(visitor, league, role)
    return _tournament_of(league, pk)


def match(visitor: Visitor, pk: int, role: Role | None = None) -> Match:
    league = _league(visitor, prepared_queries.OF_MATCH, pk, role)
    found = prepared_queries.row_or_404(Match, prepared_queries.BY_ID, pk)
    found.tournament = _tournament_of(league, found.tournament_id)
    return found


def calendar_key(user: User, tournament_id: int) -> str:
    """Return what stands for the user in one calendar's address, until their password changes."""
    about = f"{user.pk}:{tournament_id}:{user.password}"
    return f"{user.pk}-{salted_hmac('calendar', about, algorithm='sha256').hexdigest()[:32]}"


def calendar_reader(key: str, tournament_id: int) -> User | None:
    """Find whose key this is. A phone's calendar cannot sign in."""
    pk = key.partition("-")[0][:18]
    user = User.objects.filter(pk=int(pk), is_active=True).first() if pk.isdecimal() else None
    return user if user and constant_time_compare(key, calendar_key(user, tournament_id)) else None


def team_calendar_key(code: str) -> str:
    """Return what lets anybody read a team's calendar, for as long as its link has this code."""
    return salted_hmac("team-calendar", code, algorithm="sha256").hexdigest()[:32]


def team_by_calendar_key(key: str, tournament_id: int, player_id: int) -> Entrant | None:
    if not key:
        return None
    entry = Entrant.objects.filter(tournament=tournament_id, player=player_id)
    code = entry.values_list("team__captain_code", flat=True).first()
    return team_link(code) if code and constant_time_compare(key, team_calendar_key(code)) else None


def role_that_revokes(invitation: Invitation) -> Role:
    is_an_owners = has_role(invitation.made_by, invitation.league, Role.OWNER)
    return Role.OWNER if is_an_owners else Role(invitation.role).granted_by


def membership(visitor: Visitor, slug: str, pk: int, new_role: Role | None) -> Membership:
    """Find a member, if the visitor may take their role away and give them the new one."""
    found = get_object_or_404(league(visitor, slug, Role.ORGANISER).memberships, pk=pk)
    _enter(visitor, found.league, max(Role(found.role), new_role or Role.PLAYER).granted_by)
    return found


def invitation(secret: str) -> Invitation:
    if found := open_invitations().filter(digest=digest(secret)).first():
        return found
    raise Gone(_("This invitation has been used, withdrawn or has expired. Ask for a new one."))


def table_code(code: str) -> TableCode:
    """Find a table code. Whoever holds it may see that table and send in its score."""
    found = TableCode.objects.select_related("tournament__league").filter(code=code).first()
    if found is None:
        raise Gone(_("This code no longer works. Please tell the desk."))
    timezone.activate(found.tournament.league.zone)
    return found


def team_link(code: str) -> Entrant:
    """Find a team by its link. Whoever holds it may see its fixtures, and send their reports."""
    teams = Entrant.objects.filter(tournament__league__in=League.objects.not_hidden())
    teams = teams.exclude(tournament__card={}).select_related(
        "player", "team", "tournament__league"
    )
    teams = teams.order_by(F("tournament__division").asc(nulls_last=True), "pk")
    earlier = EarlierLink.objects.filter(code=code).values("stands_for")
    teams = teams.filter(Q(team__captain_code=code) | Q(team__captain_code__in=earlier))
    team = teams.first() if code and "\0" not in code else None
    if team is None:
        raise Gone(_("This link no longer works. Ask the organiser for your team's new one."))
    timezone.activate(team.tournament.league.zone)
    return team


def team_fixture(code: str, pk: int) -> tuple[Entrant, Match]:
    """Find one of a link's fixtures, and the team's entry in that fixture's tournament."""
    team = team_link(code)
    found = team_season.matches_of(team).filter(pk=pk).first()
    if found is None:
        raise Gone(_("This is not one of your team's fixtures."))
    return found.tournament.entrants.get(player=team.player_id), found


def room_seat(token: str) -> RoomSeat:
    """Find a seat by its link. Whoever holds it may see that seat's tiles, and play them."""
    stored_rooms.check_enabled()
    if seat := stored_rooms.seat_with(token):
        return seat
    raise stored_rooms.gone()


def seat_in_room(token: str, room_id: int) -> RoomSeat | None:
    """Find a seat of this room by its token. A room that does not exist is refused."""
    with suppress(Gone):
        if (seat := room_seat(token)).room_id == room_id:
            return seat
    if not Room.objects.filter(pk=room_id, expires_at__gt=timezone.now()).exists():
        raise stored_rooms.gone()
    return None


def public_room(pk: int) -> Room:
    """Find a room that is or was an open table. Any other is "gone", so ids tell nothing."""
    stored_rooms.check_enabled()
    if room := Room.objects.filter(pk=pk, is_public=True, expires_at__gt=timezone.now()).first():
        return room
    raise Gone(_("That table has closed. Join another, or open your own."))


def watched_room(visitor: Visitor, token: str) -> Room:
    """Find a room by its link for watchers. A tournament's is only for its league's readers."""
    stored_rooms.check_enabled()
    rooms = Room.objects.filter(watch_token=token, expires_at__gt=timezone.now())
    room = rooms.first() if token.isascii() and token.isalnum() else None
    if room is None or room.is_void:  # A void room no longer says whose league it was of.
        raise stored_rooms.gone()
    if room.match_id:
        match(visitor, room.match_id)
    return room


def sign_up_code(code: str) -> Tournament:
    if found := Tournament.objects.filter(sign_up_code=code).first():
        return found
    raise Gone(_("Sign-up has closed. Please ask at the desk."))


def signed_up_for(visitor: Visitor, pk: int, players: Collection[int]) -> Tournament:
    """Find a tournament for a phone that signed these players up. It may see only their seats."""
    entries = Entrant.objects.filter(Q(player__in=players) | Q(partner__in=players), tournament=pk)
    entries = entries.filter(tournament__league__in=League.objects.not_hidden())
    entry = entries.select_related("tournament__league").first()
    return entry.tournament if entry else tournament(visitor, pk)


def account(visitor: Visitor) -> User:
    """Return the visitor, if they are signed in."""
    if not isinstance(visitor, User):
        raise PermissionDenied
    return visitor


def founder(visitor: Visitor) -> User:
    """Return the visitor, if they may start a league."""
    if isinstance(visitor, User) and visitor.may_start_leagues:
        return visitor
    raise PermissionDenied(_("This account may not start leagues. The home page says how to ask."))


def site_owner(visitor: Visitor) -> None:
    if not visitor.is_superuser:
        raise PermissionDenied(_("This page is for the site's owner."))


def author(visitor: Visitor) -> User:
    """Return the visitor, if they may submit bots."""
    if isinstance(visitor, User) and visitor.may_submit_bots:
        return visitor
    raise PermissionDenied(_("This account may not submit bots. Ask the site's owner."))


def bot(visitor: Visitor, slug: str) -> Bot:
    """Find a bot that the visitor may see. Its source and logs are for whoever `owns` it."""
    if slug in HOUSE_BOTS:
        return house_bot(slug).bot
    visible = Q(league=None) | Q(league__in=_readable(visitor)) | Q(owner=visitor.pk or 0)
    return get_object_or_404(Bot.objects.filter(visible), slug=slugify(slug))


def owns(visitor: Visitor, bot: Bot) -> bool:
    return isinstance(visitor, User) and bot.owner_id == visitor.pk


def own_bot(visitor: Visitor, slug: str) -> Bot:
    if not owns(visitor, found := bot(visitor, slug)):
        raise PermissionDenied(_("Only the owner of %s may do that.") % found)
    return found


def _league(visitor: Visitor, condition: str, value: int | str, role: Role | None) -> League:
    """Read the league before anything of it, so that a page is never older than its version."""
    found = prepared_queries.row_or_404(League, condition, value)
    if not (found.is_public or _readable(visitor).filter(pk=found.pk).exists()):
        raise Http404
    _enter(visitor, found, role)
    return found


def _tournament_of(league: League, pk: int) -> Tournament:
    found = prepared_queries.row_or_404(Tournament, prepared_queries.BY_ID, pk)
    if found.league_id != league.pk:  # It has just been removed.
        raise Http404
    found.league = league
    return found


def _enter(visitor: Visitor, league: League, role: Role | None) -> None:
    """Check the role, and show the rest of this request's times in the league's zone."""
    if role is not None and not has_role(visitor, league, role):
        message = _("This needs the role “%(role)s” in %(league)s.")
        raise PermissionDenied(message % {"role": role.label, "league": league})
    timezone.activate(league.zone)
