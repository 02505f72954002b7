"""Keeping a match's record from what an onlooker sees, one tap at a time."""

from engine.onlooker.match import Onlooker

__all__ = ["Onlooker"]
