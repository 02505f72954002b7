"""The choices of the page that publishes a league."""

from pathlib import Path

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _


class LanguageForm(forms.Form):
    language = forms.ChoiceField(label=_("Language of the pages"), choices=settings.LANGUAGES)


class FolderForm(LanguageForm):
    folder = forms.CharField(
        label=_("Folder"),
        max_length=500,
        help_text=_("Its whole path on the computer that runs the site. It is made if it is new."),
    )
    field_order = ["folder"]

    def clean_folder(self) -> Path:
        # Windows puts quotation marks around a path that is copied.
        folder = Path(self.cleaned_data["folder"].strip('"'))
        return folder.expanduser() if folder.parts[:1] == ("~",) else folder
