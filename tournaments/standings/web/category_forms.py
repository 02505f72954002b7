"""Categories on the settings pages, typed as a line each."""

import re
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from tournaments.errors import Invalid
from tournaments.models import League, Tournament
from tournaments.standings import categories
from tournaments.standings.categories import Category
from tournaments.web.edit_forms import EditForm

_CONDITIONS = re.compile(
    r"(?P<sex>[fm])?[\s,]*(?:(?P<from_age>[0-9]{1,3})?\s*[-–]\s*(?P<to_age>[0-9]{1,3})?)?"
)


class CategoriesForm(EditForm):
    """Goes inside the settings form of a league or a tournament."""

    categories = forms.CharField(
        label=_("Categories"),
        help_text=_(
            "A line for each, with f or m, a range of ages, or both: “Women: f”, “Under 18: -17”, "
            "“Senior men: m 60-”. Anyone who can see the tables can see who is in each."
        ),
        widget=forms.Textarea(attrs={"rows": 4}),
        required=False,
    )

    def __init__(self, data: Any, owner: League | Tournament) -> None:
        lines = (_line(Category(**each)) for each in owner.categories)
        super().__init__(data, initial={"categories": "\n".join(lines)})
        self._owner = owner
        if not categories.may_have(owner):
            del self.fields["categories"]

    def clean_categories(self) -> list[dict[str, Any]]:
        lines = enumerate(self.cleaned_data["categories"].splitlines(), 1)
        try:
            return categories.checked([_read(n, line) for n, line in lines if line.strip()])
        except Invalid as error:
            raise forms.ValidationError(str(error)) from error

    def save(self) -> None:
        is_sent = "categories" in self.data and "categories" in self.fields
        if is_sent and self.cleaned_data["categories"] != self._owner.categories:
            categories.store(self._owner, self.cleaned_data["categories"])


def _read(number: int, line: str) -> dict[str, Any]:
    name, _colon, conditions = line.rpartition(":")
    found = _CONDITIONS.fullmatch(" ".join(conditions.lower().split()))
    if not (name.strip() and found):
        text = _("Line %d should be a name, a colon, and a sex or ages, such as “Under 18: -17”.")
        raise forms.ValidationError(text % number)
    ages = {key: int(found[key]) for key in ("from_age", "to_age") if found[key]}
    return {"name": name, "sex": found["sex"], **ages}


def _line(category: Category) -> str:
    ages = "-".join("" if age is None else str(age) for age in (category.from_age, category.to_age))
    return " ".join(filter(None, (f"{category.name}:", category.sex, "" if ages == "-" else ages)))
