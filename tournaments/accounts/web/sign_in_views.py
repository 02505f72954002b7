"""Signing in by password, new account, one-time link or e-mail, and going on to the wanted page."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth import views as auth
from django.contrib.auth.forms import PasswordResetForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from analytics.names import name_key
from tournaments.accounts import throttle, users
from tournaments.accounts.users import digest
from tournaments.accounts.web.forms import SignUpForm
from tournaments.leagues.members import open_invitations

# A link to reset a password, or to sign in once, arrives without the `next` of the sign-in page.
_COOKIE = "going-to"
_SECONDS_KEPT = 3600


class SignIn(auth.LoginView):
    template_name = "accounts/sign_in.html"

    def dispatch(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        response: Any = super().dispatch(request, *args, **kwargs)
        return _remember_destination(request, response)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(**kwargs) | _destination_context(self.request)

    def get_default_redirect_url(self) -> str:
        return _destination(self.request) or "/"

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        who = name_key(request.POST.get("username", "")), request.META["REMOTE_ADDR"]
        throttle.spend(throttle.SIGN_IN, *who)
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302:
            throttle.forgive(throttle.SIGN_IN, *who)
        return response


class NewPassword(auth.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        self.success_url = _destination(self.request) or "/"
        return _remember_destination(self.request, super().form_valid(form))


def sign_up(request: HttpRequest) -> HttpResponse:
    context = _destination_context(request)
    if not settings.SIGN_UP_IS_OPEN:
        return render(request, "accounts/sign_up.html", context, status=403)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        # A whole class signs up at once, from its school's one address.
        is_class = context["invitation"] and context["invitation"].is_reusable
        rate = throttle.CLASS_SIGN_UP if is_class else throttle.SIGN_UP
        throttle.spend(rate, request.META["REMOTE_ADDR"])
        login(request, form.save())
        return _go_on(request, "home")
    return render(request, "accounts/sign_up.html", context | {"form": form})


@never_cache
def sign_in_link(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    """Sign in on POST alone, so that a chat app's preview of the link does not spend it."""
    user = users.user_with_link(pk, token)
    if user is None:
        if request.user.is_authenticated:
            return redirect("home")
        messages.error(request, _("That link has been used, or is more than three days old."))
        return redirect("sign-in")
    if request.method != "POST":
        return render(request, "accounts/sign_in_link.html", {"account": user})
    login(request, user)
    request.session["came_by_link"] = True
    return _go_on(request, "account" if user.has_usable_password() else "home")


def lost_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        return render(request, "accounts/lost_password.html")
    form = PasswordResetForm(request.POST or None)
    if form.is_valid():
        throttle.spend(throttle.PASSWORD_RESET, name_key(form.cleaned_data["email"]))
        site = urlsplit(settings.SITE_URL)  # Never the request's host, which its sender chooses.
        form.save(domain_override=site.netloc, use_https=site.scheme == "https")
        messages.success(request, _("If an account has that address, a link is on its way to it."))
        return redirect("sign-in")
    return render(request, "accounts/lost_password.html", {"form": form})


def _go_on(request: HttpRequest, otherwise: str) -> HttpResponse:
    return _remember_destination(request, redirect(_destination(request) or otherwise))


def _destination(request: HttpRequest) -> str:
    """Return the path on this site that the visitor was going to, or ""."""
    path = request.GET.get("next", request.COOKIES.get(_COOKIE, ""))
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def _remember_destination(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Keep the destination until the visitor has signed in."""
    if request.user.is_authenticated:
        response.delete_cookie(_COOKIE, samesite="Lax")
    elif path := _destination(request):
        options: dict[str, Any] = {"secure": request.is_secure(), "httponly": True}
        response.set_cookie(_COOKIE, path, _SECONDS_KEPT, samesite="Lax", **options)
    return response


def _destination_context(request: HttpRequest) -> dict[str, Any]:
    """Return what `accounts/destination.html` shows. Only an invitation may name a league."""
    path = _destination(request)
    secret = path.rstrip("/").rpartition("/")[2]
    return {
        "going_to": "" if path == reverse("home") else path,
        "invitation": open_invitations().filter(digest=digest(secret)).first(),
    }
