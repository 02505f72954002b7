"""Everyone plays everyone, once or more through."""

from collections.abc import Iterator

from tournaments.formats.pairings import Event, Format, Options, Pairing


def pair(event: Event) -> list[Pairing]:
    if event.fixtures:
        return []
    rounds = list(_once_through(event.playing))
    return [
        Pairing(leg * len(rounds) + number, ((away,), (home,)) if leg % 2 else ((home,), (away,)))
        for leg in range(event.options.matches_per_pair)
        for number, meetings in enumerate(rounds, 1)
        for home, away in meetings
    ]


def _once_through(entrants: list[int]) -> Iterator[list[tuple[int, int]]]:
    """The circle method. Each is named first in half their matches, to within one."""
    circle = entrants if len(entrants) % 2 else entrants[:-1]
    size = len(circle)
    for turn in range(size):
        meetings = []
        if size < len(entrants):  # Otherwise circle[turn] rests.
            meeting = (circle[turn], entrants[-1])
            meetings.append(meeting[::-1] if turn % 2 else meeting)
        for step in range(1, size // 2 + 1):
            meeting = (circle[(turn + step) % size], circle[turn - step])
            meetings.append(meeting if step % 2 else meeting[::-1])
        yield meetings


def _size(entrants: int, options: Options) -> int:
    return entrants * (entrants - 1) // 2 * options.matches_per_pair


FORMAT = Format(pair, _size, ("matches_per_pair",))
