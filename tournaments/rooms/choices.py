"""What the page for starting a game offers, and the room that a choice stands for."""

from engine.game import Game
from engine.rules import make_rules
from tournaments.rooms.opening import PERSON

LEVELS = {"easy": "random", "middling": "tidy", "strongest": "search"}
SHORT_MATCH_HANDS = 3


def usual_players(game: Game) -> int:
    """Seat four at a large set, and otherwise the fewest that the game allows."""
    is_large = game.options["set"].default != 6
    return 4 if is_large and 4 in game.players else game.players[0]


def seats(players: int, people: int, level: str, as_partners: bool) -> list[str]:
    """Seat the visitor first, then the friends, then bots. Partners sit opposite each other."""
    order = [0, 2, 1, 3] if as_partners and players == 4 else list(range(players))
    return [PERSON if seat in order[:people] else LEVELS[level] for seat in range(players)]


def short_match(game: Game) -> dict[str, int]:
    """Return the options that halve the target, or play only a few hands."""
    if "hands" in game.options:
        return {"hands": SHORT_MATCH_HANDS}
    return {"target": (make_rules(game.name, usual_players(game)).target + 1) // 2}
