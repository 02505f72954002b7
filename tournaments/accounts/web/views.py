"""Signing in and up, an account's own page, and the right to start leagues."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login, update_session_auth_hash
from django.contrib.auth import views as auth
from django.contrib.auth.decorators import login_required
from django.contrib.auth.forms import PasswordChangeForm, PasswordResetForm, SetPasswordForm
from django.core.paginator import Paginator
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from analytics.names import name_key
from tournaments import access
from tournaments.accounts import throttle, users
from tournaments.accounts.users import digest
from tournaments.accounts.web.forms import EmailForm, SignUpForm
from tournaments.leagues.members import open_invitations
from tournaments.models import User
from tournaments.web.pages import SignedInRequest, show_secret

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

    def get_success_url(self) -> str:
        return _landing(self.get_redirect_url() or _destination(self.request))

    def post(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        name, address = name_key(request.POST.get("username", "")), request.META["REMOTE_ADDR"]
        throttle.spend(throttle.ANY_SIGN_IN, address)
        throttle.spend(throttle.SIGN_IN, name, address)
        response = super().post(request, *args, **kwargs)
        if response.status_code == 302:
            throttle.forgive(throttle.SIGN_IN, name, address)
        return response


class NewPassword(auth.PasswordResetConfirmView):
    template_name = "accounts/new_password.html"
    post_reset_login = True

    def form_valid(self, form: Any) -> HttpResponse:
        self.success_url = _landing(_destination(self.request))
        return _remember_destination(self.request, super().form_valid(form))


def sign_up(request: HttpRequest) -> HttpResponse:
    context = _destination_context(request)
    if not settings.SIGN_UP_IS_OPEN:
        return render(request, "accounts/sign_up.html", context, status=403)
    form = SignUpForm(request.POST or None)
    if form.is_valid():
        # A whole class may sign up at once, from its school's single IP address.
        is_class = context["invitation"] and context["invitation"].is_reusable
        rate = throttle.CLASS_SIGN_UP if is_class else throttle.SIGN_UP
        throttle.spend(rate, request.META["REMOTE_ADDR"])
        login(request, form.save())
        return _go_on(request)
    return render(request, "accounts/sign_up.html", context | {"form": form})


@never_cache
def sign_in_link(request: HttpRequest, pk: int, token: str) -> HttpResponse:
    """Sign in only on POST, so that a chat app's preview does not use up the link."""
    user = users.user_with_link(pk, token)
    if user is None:
        if request.user.is_authenticated:
            return redirect("my-page")
        messages.error(request, _("That link has been used, or is more than three days old."))
        return redirect("sign-in")
    # `run.py` opened this for the owner. Nobody else's link may sign a visitor in unasked.
    is_opened = user.is_superuser and "opened" in request.GET
    if request.method != "POST":
        context = {"account": user, "is_opened": is_opened}
        return render(request, "accounts/sign_in_link.html", context)
    login(request, user)
    request.session["came_by_link"] = True
    has_lost_password = user.has_usable_password() and not is_opened
    return _go_on(request, reverse("account") if has_lost_password else "")


def lost_password(request: HttpRequest) -> HttpResponse:
    if not settings.SENDS_EMAIL:
        return render(request, "accounts/lost_password.html")
    form = PasswordResetForm(request.POST or None)
    if form.is_valid():
        throttle.spend(throttle.ANY_PASSWORD_RESET, request.META["REMOTE_ADDR"])
        throttle.spend(throttle.PASSWORD_RESET, name_key(form.cleaned_data["email"]))
        site = urlsplit(settings.SITE_URL)  # The request's host could be forged.
        form.save(domain_override=site.netloc, use_https=site.scheme == "https")
        messages.success(request, _("If an account has that address, a link is on its way to it."))
        return redirect("sign-in")
    return render(request, "accounts/lost_password.html", {"form": form})


def _go_on(request: HttpRequest, otherwise: str = "") -> HttpResponse:
    return _remember_destination(request, redirect(_landing(_destination(request) or otherwise)))


def _landing(destination: str) -> str:
    """Return where signing in leads. Whoever only came from the home page gets their own page."""
    is_chosen = destination not in ("", reverse("home"))
    return destination if is_chosen else reverse(settings.LOGIN_REDIRECT_URL)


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
    """Return what `accounts/destination.html` shows. It names a league only for an invitation."""
    path = _destination(request)
    secret = path.rstrip("/").rpartition("/")[2]
    return {
        "going_to": "" if path == reverse("home") else path,
        "invitation": open_invitations().filter(digest=digest(secret)).first(),
    }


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
    messages.success(request, _("Done."))
    return redirect("my-page")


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
