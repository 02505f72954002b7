"""What people call the games, formats and keys that the code knows by name."""

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from analytics.tiebreaks import TIEBREAKS
from engine.games import GAMES
from tournaments.formats import FORMATS


def games() -> dict[str, str]:
    names = ["partners", *GAMES]  # A form starts with the first, which leagues play most.
    return {name: GAMES[name].title() for name in names} | {"other": _("Other game")}


def formats() -> dict[str, str]:
    return {name: _(each.title) for name, each in FORMATS.items()}


def keys() -> dict[str, tuple[str, str]]:
    """Each column of a table: its heading, and its full name."""
    return {
        "played": (pgettext("played", "P"), _("Played")),
        "won": (pgettext("won", "W"), _("Won")),
        "drawn": (pgettext("drawn", "D"), _("Drawn")),
        "lost": (pgettext("lost", "L"), _("Lost")),
        **{key: each.labels() for key, each in TIEBREAKS.items()},
    }


def flaws() -> dict[str, str]:
    return {
        "rematch": _("a rematch"),
        "second-bye": _("a second bye"),
        "repeated-partner": _("a repeated partner"),
        "team-mates": _("team-mates at one table"),
        "venue": _("two fixtures at one venue"),
    }


def stage(name: str) -> str:
    if name.startswith("group-"):
        return _("Group %s") % name.removeprefix("group-")
    return {
        "knockout": _("Knockout"),
        "third-place": _("Third place"),
        "winners": _("Winners' bracket"),
        "losers": _("Losers' bracket"),
        "final": _("Final"),
    }.get(name, "")
