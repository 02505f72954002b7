"""The table sizes at which each game is played."""

from engine.rules import GAMES

PLAYERS = {
    "block": range(2, 5),
    "partners": range(4, 5),
    "draw": range(2, 5),
    "trains": range(2, 11),
    "bergen": range(2, 5),
}
TABLES = [(game, players) for game in GAMES for players in PLAYERS[game]]
