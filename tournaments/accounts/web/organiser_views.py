"""Asking for the right to start leagues, and the site's owner giving it."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.accounts import users
from tournaments.models import User
from tournaments.web.pages import SignedInRequest


@login_required
@require_POST
def ask(request: SignedInRequest) -> HttpResponse:
    users.ask_to_organise(request.user)
    return redirect("home")


@require_safe
def organisers(request: HttpRequest) -> HttpResponse:
    access.site_owner(request.user)
    people = User.objects.filter(is_superuser=False, is_active=True)
    people = people.order_by("-wants_to_organise", "-is_organiser", "username")
    page = Paginator(people, 100).get_page(request.GET.get("page"))
    return render(request, "accounts/organisers.html", {"page": page})


@require_POST
def answer(request: HttpRequest, pk: int) -> HttpResponse:
    access.site_owner(request.user)
    users.set_organiser(get_object_or_404(User, pk=pk), is_organiser="allow" in request.POST)
    return redirect("organisers")
