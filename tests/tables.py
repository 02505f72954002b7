"""The table sizes and the options with which each game is played."""

from contextlib import suppress

from engine.errors import RulesError
from engine.games import GAMES
from engine.rules import make_rules

PLAYERS = {name: game.players for name, game in GAMES.items()}
TABLES = [(game, players) for game in GAMES for players in PLAYERS[game]]
SMALL = {"target": range(1, 40), "hand-size": range(1, 15), "reserve": range(6)}
SMALL["hands"] = range(1, 3)


def random_rules(game, players, random, share=0.6, small=SMALL):
    """Choose a low target, and other values for that `share` of the options."""
    while True:
        options = {
            name: random.choice(small.get(name, option.values))
            for name, option in GAMES[game].options.items()
            if name in ("target", "hands") or random.random() < share
        }
        with suppress(RulesError):
            rules = make_rules(game, players, options)
            if (
                rules.settings.get("six-love") != "yes" or rules.target <= 3
            ):  # Or it takes too long.
                return rules
