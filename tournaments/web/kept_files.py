"""A file field that keeps its file when the form comes back with an error or a question."""

import secrets
from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from django import forms
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile, UploadedFile
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from tournaments import questions
from tournaments.models import KeptFile

_KEPT_FOR = timedelta(days=1)
_MOST_KEPT = 50


class KeptFileInput(forms.FileInput):
    template_name = "web/forms/kept_file.html"

    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        if name in files or not (key := data.get(f"{name}-kept")):
            return files.get(name)
        kept = KeptFile.objects.filter(key=key).first() if key.isalnum() else None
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


def as_fields(files: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Keep these files, and return the hidden fields that refer to them."""
    return [(f"{name}-kept", _keep(files[name])) for name in files]


def _keep(file: UploadedFile) -> str:
    key = secrets.token_hex(32)
    if (file.size or 0) <= settings.BOT_UPLOAD_BYTES:
        file.seek(0)
        newest = KeptFile.objects.create(key=key, name=file.name or "", data=file.read())
        old = KeptFile.objects.filter(kept_at__lt=timezone.now() - _KEPT_FOR)
        (old | KeptFile.objects.filter(pk__lte=newest.pk - _MOST_KEPT)).delete()
    return key
