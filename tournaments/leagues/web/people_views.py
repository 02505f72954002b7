"""A league's roster, its members' roles, and invitations."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.db.models import Prefetch
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from analytics.names import near_matches, plain
from tournaments import access
from tournaments.leagues import claims, lock, members, players
from tournaments.leagues.secret_links import Renewal
from tournaments.leagues.web.people_forms import EditPlayerForm, InvitationForm, MergeForm
from tournaments.models import Match, Role, User
from tournaments.web import addresses, pages


def roster(request: HttpRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    people = sorted(league.players.filter(bot=None), key=lambda player: plain(player.name))
    form = MergeForm(people, request.POST or None)
    if form.is_valid():
        with pages.refusals_on(form):
            kept = players.merge(league, **form.cleaned_data)
            messages.success(request, _("The two are now one player, %s.") % kept)
            return redirect("roster", slug)
    context = {
        "league": league,
        "form": form,
        "players": Paginator(people, 100).get_page(request.GET.get("page")),
        "alike": near_matches(player.name for player in people)[:20],
    }
    return render(request, "leagues/roster.html", context)


def edit_player(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    player = get_object_or_404(league.players, pk=pk, bot=None)
    form = EditPlayerForm(request.POST or None, initial=vars(player))
    if form.is_valid():
        with pages.refusals_on(form):
            if "delete" in request.POST:
                players.delete_player(player)
                messages.success(request, _("%s was deleted.") % player)
                return redirect("roster", slug)
            with lock.one_write():
                for spelling in request.POST.getlist("forget"):
                    players.forget_spelling(player, spelling)
                players.update_player(player, **form.cleaned_data)
            return redirect("roster", slug)
    context = {
        "league": league,
        "form": form,
        "spellings": player.spellings.exclude(key=player.key).order_by("key"),
        "has_played": player.seats.exclude(match__status=Match.Status.VOID).exists(),
        "is_in_a_squad": player.registrations.current().exists(),
    }
    return render(request, "leagues/edit_player.html", context)


@never_cache
def league_members(request: pages.SignedInRequest, slug: str) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    own = Role.OWNER if access.has_role(request.user, league, Role.OWNER) else Role.ORGANISER
    roles = [role for role in Role if role.granted_by <= own]
    people = league.players.filter(bot=None).order_by("key")
    form = InvitationForm(people, roles, request.POST or None)
    if form.is_valid():
        role, player = form.cleaned_data["role"], form.cleaned_data["player"]
        with pages.refusals_on(form):
            reusable = form.cleaned_data["reusable"]
            path = members.invite(league, role, request.user, player, reusable=reusable)
            text = _("Send this link. It works once, within 14 days, and is not shown again:")
            if reusable:
                text = _(
                    "Give this link to the class. It works for 14 days, and is not shown again:"
                )
            pages.show_secret(request, text, addresses.public(request, path))
            return redirect("members", slug)
    invitations = members.open_invitations().filter(league=league)
    memberships = league.memberships.select_related("user").order_by("-role", "pk")
    linked = Prefetch("user__players", people, to_attr="linked")
    context = {
        "league": league,
        "form": form,
        "roles": roles,
        "memberships": memberships.prefetch_related(linked),
        "claims": claims.waiting().filter(player__league=league),
        "invitations": [(each, access.role_that_revokes(each) <= own) for each in invitations],
    }
    return render(request, "leagues/members.html", context)


@require_POST
def set_role(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    role = next((role for role in Role if str(role.value) == request.POST.get("role")), None)
    membership = access.membership(request.user, slug, pk, role)
    league = membership.league
    if role and request.POST.get("initial-role") == str(role.value):  # As `EditForm` does.
        return redirect("members", slug)
    with pages.refusals_as_messages(request):
        show_renewals(request, members.set_role(league, membership.user, role))
    stays = access.has_role(request.user, league, Role.ORGANISER)
    return redirect("members", slug) if stays else redirect("home")


def show_renewals(request: HttpRequest, renewals: list[Renewal]) -> None:
    """Say what to print or send again, with a link to each."""
    if renewals:
        tasks = ((each.path, each.to_do) for each in renewals)
        links = format_html_join(" ", '<br><a href="{}">{}</a>', tasks)
        messages.warning(request, format_html("{} {}", _("The old links no longer work."), links))


@require_POST
def revoke_invitation(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    for found in league.invitations.filter(pk=pk):
        access.league(request.user, slug, access.role_that_revokes(found))
        members.revoke(league, pk)
    return redirect("members", slug)


def invitation(request: HttpRequest, secret: str) -> HttpResponse:
    found = access.invitation(secret)
    if not isinstance(request.user, User):
        return redirect_to_login(request.path)
    if request.method != "POST":
        return render(request, "leagues/invitation.html", {"invitation": found})
    members.accept(found, request.user)
    return redirect(found.league)
