"""How a page asks `doublesix serve` to stop or to start again, once its answer has been sent."""

from enum import Enum


class Wish(Enum):
    STOP = "stop"
    RESTART = "restart"


wish: Wish | None = None


def ask(what: Wish) -> None:
    global wish
    wish = what
