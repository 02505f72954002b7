"""What people call the games, formats and keys that the code knows by name."""

from django.utils.translation import gettext as _


def games() -> dict[str, str]:
    return {
        "partners": _("Partners"),
        "block": _("Block"),
        "draw": _("Draw"),
        "trains": _("Trains"),
        "bergen": _("Bergen"),
        "other": _("Other game"),
    }


def formats() -> dict[str, str]:
    return {
        "round-robin": _("Round robin"),
        "single-elimination": _("Knockout"),
        "ladder": _("Ladder"),
    }
