"""Asking whether "Red Lion" and "The Red Lion" are one venue, so that it is not booked twice."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable

from django.utils.translation import gettext as _

from analytics.names import name_key, near_matches, plain
from tournaments import questions
from tournaments.models import Season, Team
from tournaments.questions import Question

_ARTICLES = re.compile(r"^(?:the|ye|el|la|los|las|bar)\s+|,\s*the$|\s+(?:inn|pub|hotel|tavern)$")
_AND = re.compile(r"\s*[&+]\s*|\s+y\s+")


def settled(
    season: Season | None, names: Iterable[str], moving: Team | None = None
) -> dict[str, str]:
    """Return the spelling to store for each venue that was typed.

    The season's venues keep their spelling, but for that of the team that is `moving`.
    A program is not asked.
    """
    names = list(names)
    teams = season.teams.exclude(venue="").order_by("pk") if season else Team.objects.none()
    stored = [team.venue for team in teams if team != moving]
    spellings: dict[str, str] = {}
    for name in filter(None, (*stored, *names)):
        spellings.setdefault(name_key(name), name)
    if questions.is_at_a_page():
        known = set(map(name_key, stored))
        alike = {key: first for key, first in _look_alikes(spellings).items() if key not in known}
        answers = questions.for_each(alike, lambda k: _are_one(spellings[alike[k]], spellings[k]))
        for (key, first), are_one in zip(alike.items(), answers, strict=True):
            if are_one:
                spellings[key] = spellings[first]
    return {name: spellings.get(name_key(name), name) for name in names}


def _look_alikes(keys: Collection[str]) -> dict[str, str]:
    """Return, for each key that looks like an earlier one, that earlier key."""
    by_core: defaultdict[str, list[str]] = defaultdict(list)
    for key in keys:
        by_core[_ARTICLES.sub("", _AND.sub(" and ", plain(key)))].append(key)
    found = {key: first for first, *others in by_core.values() for key in others}
    for one, other in near_matches(by_core):
        found.setdefault(by_core[other][0], by_core[one][0])
    order = {key: at for at, key in enumerate(keys)}
    return dict(sorted(found.items(), key=lambda pair: order[pair[0]]))


def _are_one(first: str, other: str) -> bool:
    text = _("Are “%(first)s” and “%(other)s” one venue?") % {"first": first, "other": other}
    choices = {"one": _("One venue, “%s”") % first, "two": _("Two venues")}
    return questions.ask(Question(text, choices)) == "one"
