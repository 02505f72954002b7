"""Keeps what was typed in a form while its sender answers a question or signs in."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.csrf import csrf_failure
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments.questions import Question
from tournaments.web import kept_files

Fields = list[tuple[str, str]]


def ask(request: HttpRequest, questions: list[Question]) -> HttpResponse:
    fields = _typed(request) + kept_files.as_fields(request.FILES)
    context = {"action": request.get_full_path(), "fields": fields, "questions": questions}
    return render(request, "web/forms/questions.html", context)


def sign_in_first(request: HttpRequest) -> HttpResponse:
    if "once" not in request.POST:
        return redirect_to_login(request.get_full_path())
    request.session["unsent"] = _without_files(request)
    return redirect_to_login(reverse("unsent"))


@login_required
@never_cache
@require_safe
def send_again(request: HttpRequest) -> HttpResponse:
    """Offer the form that was sent after the session had ended."""
    unsent = request.session.pop("unsent", None)
    return render(request, "web/forms/unsent.html", unsent) if unsent else redirect("home")


def expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer to resend a form whose CSRF token has expired, as after a sign-in in another tab."""
    is_from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    has_password = any("password" in name for name in request.POST)
    if is_from_our_page and "once" in request.POST and not has_password:
        return render(request, "web/forms/unsent.html", _without_files(request), status=403)
    return csrf_failure(request, reason)


def _without_files(request: HttpRequest) -> dict[str, object]:
    """Return the form without its files, which are not stored for an unverified sender."""
    fields = _typed(request) + [(f"{name}-kept", "gone") for name in request.FILES]
    return {"action": request.get_full_path(), "fields": fields}


def _typed(request: HttpRequest) -> Fields:
    return [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "once")
    ]
