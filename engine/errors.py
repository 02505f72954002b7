"""Everything that the engine refuses."""


class DominoError(ValueError):
    """The base of the engine's errors. Its text is fit to show to a user."""


class RulesError(DominoError):
    """A game, table size or option that cannot be played. `option` names the one at fault."""

    def __init__(self, message: str, option: str | None = None) -> None:
        super().__init__(message)
        self.option = option


class MoveError(DominoError):
    """A refused move."""


class InvalidMoveError(MoveError):
    """Not a move at all: no such tile, or words that mean nothing."""


class IllegalMoveError(MoveError):
    """A move that the rules forbid here. The text reads on from the player's name."""


class AmbiguousMoveError(MoveError):
    """A tile that fits several ends, where the choice matters. The text reads on likewise."""


class RecordError(DominoError):
    """A refused record, with the line at fault, counted from 1."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"
