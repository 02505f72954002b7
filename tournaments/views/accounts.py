from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme as is_safe_url
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET, require_POST

from tournaments.forms.accounts import SignUpForm
from tournaments.services import accounts
from tournaments.views.pages import SignedInRequest


def sign_up(request: HttpRequest) -> HttpResponse:
    if not settings.SIGN_UP_IS_OPEN:
        return render(request, "accounts/sign_up.html", status=403)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        login(request, form.save(), "django.contrib.auth.backends.ModelBackend")
        wanted = request.GET.get("next", "")
        return redirect(wanted if wanted[:1] == "/" and is_safe_url(wanted, None) else "home")
    return render(request, "accounts/sign_up.html", {"form": form})


@require_GET
def sign_in_link(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    user = accounts.user_with_link(pk, token)
    if user is None:
        if request.user.is_authenticated:
            return redirect("home")
        messages.error(request, _("That link has been used, or is more than three days old."))
        return redirect("sign-in")
    login(request, user, "django.contrib.auth.backends.ModelBackend")
    request.session["came_by_link"] = True
    return redirect("account" if user.has_usable_password() else "home")


@login_required
@never_cache
def account(request: SignedInRequest) -> HttpResponse:
    knows_password = request.user.has_usable_password() and "came_by_link" not in request.session
    kind = PasswordChangeForm if knows_password else SetPasswordForm
    form = kind(request.user, request.POST or None)
    if form.is_valid():
        update_session_auth_hash(request, form.save())
        request.session.pop("came_by_link", None)
        messages.success(request, _("Your password is set."))
        return redirect("account")
    return render(request, "accounts/account.html", {"form": form})


@login_required
@never_cache
@require_POST
def new_token(request: SignedInRequest) -> HttpResponse:
    return render(request, "accounts/token.html", {"token": accounts.new_token(request.user)})


@login_required
@require_POST
def revoke_token(request: SignedInRequest, pk: int) -> HttpResponse:
    accounts.revoke_token(request.user, pk)
    messages.success(request, _("That token no longer works."))
    return redirect("account")
