"""Which room's bots think next."""

from collections.abc import Hashable, Sequence

from engine.bots.search.trials import is_costly
from tournaments.models import Room

_REMEMBERED = 20_000
_COST_OF_A_TURN = 0.01  # So that processes which are free together go to different addresses.

Place = tuple[Hashable, ...]


def place_of(room: Room) -> Place:
    """List the groups that a room is in, from the widest to the room itself."""
    return room.opened_from, is_costly(room.rules), (room.game, room.players), room.pk


class Turns:
    """At each level of a place, the group that has had the least time goes next.

    So addresses share the time equally. Within one, all its costly rooms count as one, and a
    hundred of them hold up a usual game for no longer than one does.
    """

    def __init__(self) -> None:
        self._used: dict[Place, float] = {}
        self._least: dict[Place, float] = {}  # Among each group's members, when it last chose.

    def choose(self, waiting: Sequence[Place]) -> Place:
        """Choose a place. Of those that are level, the first in the list goes."""
        if len(self._used) > _REMEMBERED:  # Everybody starts level again.
            self._used, self._least = {}, {}
        chosen: Place = ()
        for depth in range(1, len(waiting[0]) + 1):
            # Time is not saved up: whoever comes or returns starts level with the least served.
            least = self._least.get(chosen, 0.0)
            groups = dict.fromkeys(place[:depth] for place in waiting)
            used = {group: max(self._used.get(group, 0.0), least) for group in groups}
            self._used |= used
            self._least[chosen] = min(used.values())
            chosen = min(used, key=used.__getitem__)
            waiting = [place for place in waiting if place[:depth] == chosen]
        self.charge(chosen, _COST_OF_A_TURN)
        return chosen

    def charge(self, place: Place, seconds: float) -> None:
        for depth in range(1, len(place) + 1):
            self._used[place[:depth]] = self._used.get(place[:depth], 0.0) + seconds
