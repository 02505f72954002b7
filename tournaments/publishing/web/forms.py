"""The choices of the page that publishes a league."""

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from tournaments.owner.web.fields import FolderField
from tournaments.web.edit_forms import EditForm


class LanguageForm(EditForm):
    language = forms.ChoiceField(label=_("Language of the pages"), choices=settings.LANGUAGES)


class FolderForm(LanguageForm):
    folder = FolderField(
        help_text=_("Its whole path on the computer that runs the site. It is made if it is new.")
    )
    field_order = ["folder"]
