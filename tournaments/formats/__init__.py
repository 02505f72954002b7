"""Tournament formats, one to a file. They know nothing of the database."""

from tournaments.formats.double_elimination import DOUBLE_ELIMINATION
from tournaments.formats.ladder import LADDER
from tournaments.formats.pairings import Format
from tournaments.formats.rotating import ROTATING
from tournaments.formats.round_robin import ROUND_ROBIN, WITH_GROUPS
from tournaments.formats.single_elimination import SINGLE_ELIMINATION
from tournaments.formats.swiss import SWISS

FORMATS = {
    each.name: each
    for each in (ROUND_ROBIN, SINGLE_ELIMINATION, DOUBLE_ELIMINATION, SWISS, ROTATING, LADDER)
}
GROUPS = "groups"


def format_choices() -> dict[str, Format]:
    """List the formats as pages offer them, where a round robin with groups is its own choice."""
    return {ROUND_ROBIN.name: ROUND_ROBIN, GROUPS: WITH_GROUPS} | FORMATS
