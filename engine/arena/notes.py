"""What a bot printed for each move, and how long it took."""

from collections import deque
from typing import NamedTuple

MOST_NOTES = 2_000
MOST_CHARACTERS = 64_000


class MoveNote(NamedTuple):
    """`hand`, `move` and `is_stop` are the move's `Place`.

    `seat`, `random_seed` and `time_left` are as the bot's view had them.
    """

    hand: int
    move: int
    is_stop: bool
    seat: int
    random_seed: int
    time_left: float
    cpu_seconds: float
    output: str
    is_cut: bool
    """True if the start of the output, or all of it, is not kept."""
    game: int = 1
    """Its game's number, in a match of several."""


class Notebook:
    """Keeps the latest notes, and the output of as many of the latest as there is room for."""

    def __init__(self) -> None:
        self._older = deque[MoveNote]()
        self._with_output = deque[MoveNote]()
        self._characters = 0

    @property
    def notes(self) -> list[MoveNote]:
        return [*self._older, *self._with_output]

    def add(self, note: MoveNote) -> None:
        self._with_output.append(note)
        self._characters += len(note.output)
        while self._characters > MOST_CHARACTERS or len(self._with_output) > MOST_NOTES:
            old = self._with_output.popleft()
            self._characters -= len(old.output)
            self._older.append(old._replace(output="", is_cut=True) if old.output else old)
        if len(self._older) + len(self._with_output) > MOST_NOTES:
            self._older.popleft()
