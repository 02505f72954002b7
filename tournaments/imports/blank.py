"""Makes a blank file of results to fill in."""

from django.utils.translation import gettext as _

from tournaments.standings import exports


def blank_file(format: str) -> bytes:
    """Write the headings in the reader's language. A sample row might be imported by mistake."""
    headings = [
        _("Date"),
        _("Round"),
        *(each % side for side in "AB" for each in (_("Player %s"), _("Partner %s"))),
        *(_("Points %s") % side for side in "AB"),
    ]
    return exports.as_file((headings, []), format)
