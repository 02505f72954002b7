"""Keeps a stale page from undoing what was saved after it was opened.

Each field also sends the value that its page showed. Django's `show_hidden_initial` does so too,
but it still cleans the stale value, and takes a missing hidden value for an empty one.
"""

from typing import Any

from django import forms
from django.utils.safestring import SafeString

_DATES_AND_TIMES = (forms.DateField, forms.TimeField, forms.DateTimeField)


class _EditedField(forms.BoundField):
    form: "EditForm"

    @property
    def data(self) -> Any:
        if self.form.is_untouched(self.name):
            return self.field.prepare_value(self.initial)
        return super().data

    def __str__(self) -> SafeString:
        if not _holds_one_value(self.field) or (shown := self._shown()) is None:
            return self.as_widget()
        return self.as_widget() + forms.HiddenInput().render(self.html_initial_name, shown)

    def _shown(self) -> Any:
        """Return the value to compare with next time. A refused change must stay a change."""
        if self.form.is_bound and not self.form.is_untouched(self.name):
            return self.form.data.get(self.html_initial_name)
        value = self.field.prepare_value(self.initial)
        if isinstance(self.field, _DATES_AND_TIMES):
            value = self.field.widget.format_value(value)
        return "" if value is None else value


class EditForm(forms.Form):
    """Edits stored values. `initial` holds the site's present ones, in a bound form too.

    A field that the user left alone counts as sent with its present value.
    """

    bound_field_class = _EditedField

    def is_untouched(self, name: str) -> bool:
        """Say whether the user is known to have left the field as the page showed it."""
        field, bound = self.fields[name], self[name]
        if not _holds_one_value(field):
            return False
        if bound.html_initial_name not in self.data:
            # The page did not have this field, unless it sends no initial values at all.
            prefix = self.add_initial_prefix("")
            sends_them = any(key.startswith(prefix) for key in self.data)
            return sends_them and bound.html_name not in self.data
        try:
            shown = field.to_python(self.data[bound.html_initial_name])
        except forms.ValidationError:
            return False
        sent = field.widget.value_from_datadict(self.data, self.files, bound.html_name)
        return not field.has_changed(shown, sent)


def _holds_one_value(field: forms.Field) -> bool:
    return not isinstance(field, forms.FileField | forms.MultipleChoiceField)
