"""Tournament formats, one to a file. They know nothing of the database."""

from tournaments.formats import round_robin, single_elimination
from tournaments.formats.pairings import Format

FORMATS: dict[str, Format] = {
    "round-robin": round_robin.FORMAT,
    "single-elimination": single_elimination.FORMAT,
}
