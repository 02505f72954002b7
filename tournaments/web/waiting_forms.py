"""Keeps a form's text and files while its sender corrects it, answers a question or signs in.

Nothing is stored for a sender who is not signed in. Their form is kept in a page or a cookie.
"""

import secrets
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core import signing
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.db.models.functions import Length
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.csrf import csrf_failure
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from tournaments import questions
from tournaments.models import KeptFile
from tournaments.models.forms import REMEMBERED
from tournaments.questions import Question

Fields = list[tuple[str, str]]
REPEATS = "repeats"  # The field by which a form says that it stands for an earlier one.
_MOST_KEPT = 50
_MOST_KEPT_BYTES = 500_000_000
_COOKIE = "unsent"
_LONGEST_COOKIE = 2_000  # By default, nginx takes 4 KB of headers in all.


class KeptFileInput(forms.FileInput):
    template_name = "web/forms/kept_file.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if name in files or not (key := data.get(f"{name}-kept")):
            return files.get(name)
        recent = KeptFile.objects.filter(kept_at__gte=timezone.now() - REMEMBERED)
        kept = recent.filter(key=key).first() if key.isalnum() else None
        if kept is None:  # An empty file makes the form refuse it, where None would be ignored.
            return SimpleUploadedFile(gettext("the file"), b"")
        return SimpleUploadedFile(kept.name, bytes(kept.data))

    def get_context(self, name: str, value: Any, attrs: Any) -> dict[str, Any]:
        context = super().get_context(name, value, attrs)
        if value is not None:
            context["widget"]["kept"] = {"key": _keep(value), "name": value.name}
            context["widget"]["attrs"].pop("required", None)
        return context


class KeptFileField(forms.FileField):
    widget = KeptFileInput
    default_error_messages = {"empty": _("The file is empty, or was not kept. Choose it again.")}

    def bound_data(self, data: Any, initial: Any) -> Any:
        return data


def is_file_meant(file: UploadedFile | None, pasted: str, offered: str = "") -> bool:
    """Say whether to use the form's file and not its pasted text. Ask if it has both.

    `offered` is the form's initial text, which does not count as pasted.
    """
    if file is None or pasted.split() in ([], offered.split()):
        return file is not None
    text = gettext("You have given both a file and pasted text. Which one should be used?")
    choices = {"text": gettext("The pasted text"), "file": gettext("The file %s") % file.name}
    return questions.ask(questions.Question(text, choices, about=pasted.split())) == "file"


def _keep(file: UploadedFile) -> str:
    key = secrets.token_hex(32)
    if (file.size or 0) <= settings.BOT_UPLOAD_BYTES:
        file.seek(0)
        newest = KeptFile.objects.create(key=key, name=file.name or "", data=file.read())
        KeptFile.objects.filter(pk__lte=newest.pk - _MOST_KEPT).delete()
        _drop_large_files()
    return key


def _drop_large_files() -> None:
    """Keep the newest files that fit the room. An older, small one may still fit."""
    room = max(_MOST_KEPT_BYTES, settings.BOT_UPLOAD_BYTES)
    for pk, size in list(KeptFile.objects.order_by("-pk").values_list("pk", Length("data"))):
        if size > room:
            KeptFile.objects.filter(pk=pk).delete()
        else:
            room -= size


def ask(request: HttpRequest, questions: list[Question]) -> HttpResponse:
    fields = _typed(request) + _files(request, keep=request.user.is_authenticated)
    context = {"action": request.get_full_path(), "fields": fields, "questions": questions}
    return render(request, "web/forms/questions.html", context)


def sent_twice(request: HttpRequest, original: str, *, is_under_way: bool) -> HttpResponse:
    """Hold a repeat until its original is answered, or offer it if that has come to nothing."""
    fields = [(name, value) for name, value in _typed(request) if "password" not in name]
    fields += [*_files(request, keep=request.user.is_authenticated), (REPEATS, original)]
    context = {"action": request.get_full_path(), "fields": fields, "is_under_way": is_under_way}
    return render(request, "web/forms/sent_twice.html", context, status=202)


def sign_in_first(request: HttpRequest) -> HttpResponse:
    if "once" not in request.POST:
        return redirect_to_login(request.get_full_path())
    unsent = _without_files(request)
    cookie = signing.dumps(unsent, salt=_COOKIE, compress=True)
    if len(cookie) > _LONGEST_COOKIE:
        return render(request, "web/forms/unsent.html", unsent | {"must_sign_in": True}, status=403)
    response = redirect_to_login(reverse("unsent"))
    options: dict[str, Any] = {"secure": request.is_secure(), "httponly": True, "samesite": "Lax"}
    response.set_cookie(_COOKIE, cookie, REMEMBERED, path=reverse("unsent"), **options)
    return response


@login_required
@never_cache
@require_safe
def send_again(request: HttpRequest) -> HttpResponse:
    """Offer the form that was sent after the session had ended."""
    try:
        unsent = signing.loads(request.COOKIES.get(_COOKIE, ""), salt=_COOKIE, max_age=REMEMBERED)
    except signing.BadSignature:
        return redirect("home")
    response = render(request, "web/forms/unsent.html", unsent)
    response.delete_cookie(_COOKIE, path=reverse("unsent"), samesite="Lax")
    return response


def expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Offer to resend a form whose CSRF token has expired, as after a sign-in in another tab."""
    is_from_our_page = request.headers.get("Origin") == f"{request.scheme}://{request.get_host()}"
    has_password = any("password" in name for name in request.POST)
    if is_from_our_page and "once" in request.POST and not has_password:
        return render(request, "web/forms/unsent.html", _without_files(request), status=403)
    return csrf_failure(request, reason)


def _without_files(request: HttpRequest) -> dict[str, object]:
    """Return the form without its files, which are not stored for an unverified sender."""
    fields = _typed(request) + _files(request, keep=False)
    return {"action": request.get_full_path(), "fields": fields}


def _files(request: HttpRequest, *, keep: bool) -> Fields:
    """Return the hidden fields that refer to the form's files."""
    files: dict[str, Any] = request.FILES.dict()
    return [(f"{name}-kept", _keep(file) if keep else "gone") for name, file in files.items()]


def _typed(request: HttpRequest) -> Fields:
    return [
        (name, value)
        for name, values in request.POST.lists()
        for value in values
        if name not in ("csrfmiddlewaretoken", "once", REPEATS)
    ]
