"""Where someone was going when they had to sign in, whichever way in they then take."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from tournaments.accounts.users import digest
from tournaments.leagues.members import open_invitations

# A link to reset a password, or to sign in once, arrives without the `next` of the sign-in page.
_COOKIE = "going-to"
_SECONDS_KEPT = 3600


def wanted(request: HttpRequest) -> str:
    """Return the path on this site that the visitor was going to, or ""."""
    path = request.GET.get("next", request.COOKIES.get(_COOKIE, ""))
    return path if path.startswith("/") and url_has_allowed_host_and_scheme(path, None) else ""


def remember(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """Keep the destination until the visitor has signed in."""
    if request.user.is_authenticated:
        response.delete_cookie(_COOKIE, samesite="Lax")
    elif path := wanted(request):
        options: dict[str, Any] = {"secure": request.is_secure(), "httponly": True}
        response.set_cookie(_COOKIE, path, _SECONDS_KEPT, samesite="Lax", **options)
    return response


def described(request: HttpRequest) -> dict[str, Any]:
    """Return what `accounts/destination.html` shows. Only an invitation may name a league."""
    path = wanted(request)
    secret = path.rstrip("/").rpartition("/")[2]
    return {
        "going_to": "" if path == reverse("home") else path,
        "invitation": open_invitations().filter(digest=digest(secret)).first(),
    }
