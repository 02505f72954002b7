"""An account's own page, and the right to start leagues, which the site's owner gives."""

from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from tournaments import access
from tournaments.accounts import users
from tournaments.accounts.web.forms import EmailForm
from tournaments.models import User
from tournaments.web.pages import SignedInRequest, show_secret


@login_required
@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    form = _password_form(request, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session.pop("came_by_link", None)
        messages.success(request, _("Your password is set."))
        return redirect("account")
    return _page(request, form, EmailForm(instance=request.user))


@login_required
@require_POST
def new_token(request: SignedInRequest) -> HttpResponse:
    secret = users.new_token(request.user)
    show_secret(request, _("Copy this token now: it is not shown again."), secret)
    return redirect("account")


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    users.revoke_token(request.user, pk)
    messages.success(request, _("That token no longer works."))
    return redirect("account")


@login_required
@require_POST
def set_email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request.POST, instance=request.user)
    if not form.is_valid():
        return _page(request, _password_form(request, None), form)
    form.save()
    messages.success(request, _("Done."))
    return redirect("account")


@login_required
@require_POST
def ask_to_organise(request: SignedInRequest) -> HttpResponse:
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
def set_organiser(request: HttpRequest, pk: int) -> HttpResponse:
    access.site_owner(request.user)
    users.set_organiser(get_object_or_404(User, pk=pk), is_organiser="allow" in request.POST)
    return redirect("organisers")


def _password_form(request: SignedInRequest, data: QueryDict | None) -> "SetPasswordForm[User]":
    knows_password = request.user.has_usable_password() and "came_by_link" not in request.session
    return (PasswordChangeForm if knows_password else SetPasswordForm)(request.user, data)


def _page(request: SignedInRequest, password: BaseForm, email: BaseForm) -> HttpResponse:
    return render(request, "accounts/account.html", {"form": password, "email_form": email})
