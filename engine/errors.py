"""The errors that the engine raises."""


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
    """Text that is not a move, or that names a tile that does not exist."""


class IllegalMoveError(MoveError):
    """A move that the rules forbid here. Its text is written to follow the player's name."""


class AmbiguousMoveError(MoveError):
    """A tile that fits several different ends. Its text also follows the player's name."""


class RecordError(DominoError):
    """A refused record, with the line at fault, counted from 1."""

    def __init__(self, line: int, message: str) -> None:
        super().__init__(line, message)
        self.line = line
        self.message = message

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"
