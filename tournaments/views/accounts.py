from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, SetPasswordForm
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tournaments.forms.accounts import EmailForm
from tournaments.services import accounts
from tournaments.views.pages import SignedInRequest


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
    return render(
        request,
        "accounts/account.html",
        {"form": form, "email_form": EmailForm(instance=request.user)},
    )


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


@login_required
@require_POST
def set_email(request: SignedInRequest) -> HttpResponse:
    form = EmailForm(request.POST, instance=request.user)
    if form.is_valid():
        form.save()
        messages.success(request, _("Done."))
    else:
        messages.error(request, str(form["email"].errors[0]))
    return redirect("account")
