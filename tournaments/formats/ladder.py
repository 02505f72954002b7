"""A ladder pairs nothing ahead. Its matches are logged, imported or, for bots, scheduled."""

from tournaments.formats.options import gettext_noop
from tournaments.formats.pairings import Format

LADDER = Format(
    name="ladder",
    title=gettext_noop("Ladder"),
    pair=lambda event: [],
    size=lambda entrants, options: 0,
    start_error=lambda event: "",
    pairs_ahead=False,
)
