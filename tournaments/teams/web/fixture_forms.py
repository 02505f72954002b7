from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments import limits


class RearrangeForm(forms.Form):
    date = forms.DateField(
        label=_("Date"),
        required=False,
        help_text=_("Leave it empty to postpone the fixture until a date is agreed."),
        widget=forms.DateInput(format="%Y-%m-%d", attrs={"type": "date"}),
    )
    time = forms.TimeField(
        label=_("Time"),
        required=False,
        widget=forms.TimeInput(format="%H:%M", attrs={"type": "time"}),
    )
    venue = forms.CharField(
        label=_("Venue"),
        required=False,
        max_length=limits.NAME_LENGTH,
        widget=forms.TextInput(attrs={"list": "venues"}),
    )
