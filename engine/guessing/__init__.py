"""Making a match from one seat's view, with a guess at the tiles that the seat cannot see."""

from engine.guessing.match import GuessedMatch, view_text

__all__ = ["GuessedMatch", "view_text"]
