"""Tournament formats, one to a file. They know nothing of the database."""

from tournaments.formats import double_elimination, rotating, round_robin, single_elimination, swiss
from tournaments.formats.pairings import Format

FORMATS: dict[str, Format] = {
    "round-robin": round_robin.FORMAT,
    "single-elimination": single_elimination.FORMAT,
    "double-elimination": double_elimination.FORMAT,
    "swiss": swiss.FORMAT,
    "rotating": rotating.FORMAT,
}
