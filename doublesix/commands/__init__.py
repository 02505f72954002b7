"""One module per command, each with `add_arguments(parser)` and `run(args) -> int`."""


class Refused(Exception):
    """The input was refused: the command prints this message and exits with status 1."""


class WrongCall(Exception):
    """The arguments make no sense: the command prints this message and exits with status 2."""
