"""My page, "This is me", and an account's download and deletion."""

import json

from django import forms
from django.contrib import messages
from django.contrib.auth import logout
from django.contrib.auth.decorators import login_required
from django.core.serializers.json import DjangoJSONEncoder
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from tournaments import access, questions
from tournaments.leagues import claims, together
from tournaments.leagues.web.home_views import about_starting_leagues
from tournaments.models import Role
from tournaments.personal import deletion, download, overview
from tournaments.web import pages
from tournaments.web.pages import SignedInRequest


class PasswordForm(forms.Form):
    password = forms.CharField(
        label=gettext_lazy("Password"),
        strip=False,
        widget=forms.PasswordInput({"autocomplete": "current-password"}),
    )


@login_required
@never_cache
@require_safe
def my_page(request: SignedInRequest) -> HttpResponse:
    context = overview.of_account(request.user)._asdict() | about_starting_leagues(request)
    return render(request, "personal/my_page.html", context)


@login_required
@require_POST
def show_together(request: SignedInRequest) -> HttpResponse:
    together.choose(request.user, is_shown="show" in request.POST)
    return redirect("my-page")


@login_required
@require_POST
def unlink_player(request: SignedInRequest, pk: int) -> HttpResponse:
    with pages.refusals_as_messages(request):
        claims.unlink(request.user, pk)
        messages.success(request, _("That player is no longer linked to your account."))
    return redirect("my-page")


@login_required
@require_POST
def withdraw_claim(request: SignedInRequest, pk: int) -> HttpResponse:
    claims.withdraw(request.user, pk)
    return redirect("my-page")


@require_POST
def claim_player(request: HttpRequest, pk: int) -> HttpResponse:
    player, user = access.player(request.user, pk), access.account(request.user)
    with pages.refusals_as_messages(request):
        claims.ask(player, user)
    return redirect("my-page")


@require_POST
def answer_claim(request: HttpRequest, slug: str, pk: int) -> HttpResponse:
    league = access.league(request.user, slug, Role.ORGANISER)
    with pages.refusals_as_messages(request):
        claim, accept = claims.find(league, pk), "accept" in request.POST
        claims.answer(claim, accept=accept)
        text = _("“%(user)s” is now %(player)s.") if accept else _("“%(user)s” was not linked.")
        messages.success(request, text % {"user": claim.user, "player": claim.player})
    return redirect("members", slug) if "members" in request.POST else redirect("my-page")


@login_required
@never_cache
@require_safe
def download_data(request: SignedInRequest) -> HttpResponse:
    data = download.data_of(request.user)
    text = json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False, indent=2)
    return pages.attachment("doublesix-data.json", text, "application/json")


@sensitive_post_parameters("password")
@login_required
@never_cache
def delete_account(request: SignedInRequest) -> HttpResponse:
    form_class = PasswordForm if request.user.has_usable_password() else forms.Form
    form = form_class(request.POST if request.method == "POST" else None)
    if form.is_valid():
        # The form states the consequences. A page that asked again would have to hold the password.
        confirmed = questions.Caller(request.POST, confirms_all=True)
        with pages.refusals_on(form), questions.answered_by(confirmed):
            deletion.delete_account(request.user, form.cleaned_data.get("password", ""))
            logout(request)
            messages.success(request, _("Your account has been deleted."))
            return redirect("home")
    context = {
        "form": form,
        "consequences": deletion.consequences(),
        "obstacle": deletion.obstacle(request.user),
    }
    return render(request, "personal/delete_account.html", context)
