"""Presets, which give a new tournament the settings that its organiser left out."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from django.utils.translation import gettext, gettext_lazy

from tournaments.errors import Invalid

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


class Preset(NamedTuple):
    title: "StrOrPromise"
    game: str
    rules: Mapping[str, Any]
    scoring: Mapping[str, Any]


PRESETS = {
    "federation": Preset(
        title=gettext_lazy("Federation: partners to 200, by wins and effectiveness"),
        game="partners",
        rules={"target": 200},
        # A score for a bye that came from the league would override the full bye.
        scoring={"order": ["wins", "effectiveness", "for"], "full_bye": True, "bye_score": None},
    ),
}


def named(name: str) -> Preset:
    if name not in PRESETS:
        message = gettext("“%(preset)s” is not a preset. Choose from: %(presets)s.")
        raise Invalid(message % {"preset": name, "presets": ", ".join(PRESETS)})
    return PRESETS[name]
