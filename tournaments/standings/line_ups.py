"""Who has been in each of a tournament's fixed pairs, where a substitute has changed one."""

from typing import NamedTuple

from analytics.line_ups import LineUp, follow
from tournaments.models import Substitution, Tournament


class Change(NamedTuple):
    """Holds a pair before and after a substitution, and the first round of the new line-up."""

    old: LineUp
    new: LineUp
    round: int


def changes(tournament: Tournament) -> list[Change]:
    """List the changes of its pairs, the earliest first."""
    if tournament.format_spec.enters_alone or tournament.is_for_bots or tournament.is_team_event:
        return []
    made = Substitution.objects.filter(entrant__tournament=tournament).exclude(
        entrant__partner=None
    )
    rows = made.order_by("-pk").values_list(
        "entrant", "entrant__player", "entrant__partner", "player_out", "player_in", "round"
    )
    found, line_ups = [], dict[int, LineUp]()
    # Only the present line-up is stored, so each change is undone in turn, from the last.
    for entrant, player, partner, out, incoming, number in rows:
        new = line_ups.get(entrant, (str(player), str(partner)))
        line_ups[entrant] = tuple(str(out) if each == str(incoming) else each for each in new)
        found.append(Change(line_ups[entrant], new, number))
    return found[::-1]


def present(tournament: Tournament) -> dict[str, LineUp]:
    """Return the present line-up by the key of everyone who is or was in a changed pair."""
    return follow((each.old, each.new) for each in changes(tournament))
