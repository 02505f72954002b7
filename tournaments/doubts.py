"""Scores that are valid but unlikely, and so worth a second look before they are stored."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.translation import gettext as _

from engine.tiles import set_size


def doubt(scores: Sequence[int], game: str, rules: Mapping[str, Any], time_is_up: bool) -> str:
    """Why to ask again, or nothing."""
    target: int = rules.get("target", 0)
    if not target:
        return ""
    if sum(score >= target for score in scores) > 1:
        return _("More than one side is past the target of %d.") % target
    if max(scores) >= target + _richest_hand(game, rules):
        return _("%d is too far past the target: is there a stray digit?") % max(scores)
    if max(scores) < target and not time_is_up:
        return _("Nobody has reached the target of %d: is a digit missing?") % target
    return ""


def _richest_hand(game: str, rules: Mapping[str, Any]) -> int:
    """A generous bound on what the last hand can add."""
    if "set" not in rules:
        return int(rules["target"])
    tiles = set_size(rules["set"])
    return int({"bergen": 6, "trains": 5 * tiles}.get(game, rules["set"] * tiles))
