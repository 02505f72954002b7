"""A review's marks on one hand of a replay."""

import json
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from analytics.figures.review import Point, outlook
from engine.bots.search.stakes import Stakes
from engine.records import Record
from tournaments.replay import words
from tournaments.replay.frames import frames_of

_LEAST_SHOWN = 0.05  # A smaller cost would be written as 0.0.


def marks(game: Record, index: int, decisions: Sequence[Mapping[str, Any]]) -> dict[str, object]:
    """Make the remarks on each frame's decisions, and the chart of the expected points."""
    hand = game.match.hands[index]
    frames = list(frames_of(hand))
    shown = [frame.move or 0 for frame in frames[1:]]
    remarks, points = defaultdict(list), []
    for decision in decisions:
        number, verdict = bisect_right(shown, decision["move"]), _verdict(decision)
        if decision["move"] == frames[number].move:
            told, text = words.move(game, hand, frames[number]), verdict
        else:  # A stop has no frame, and shares that of the tile before it.
            told = words.stop(game, hand.history[decision["move"]][0])
            text = f"{told} {verdict}"
        remarks[number].append({"text": text, "is_mistake": decision["is_mistake"]})
        points.append(Point(number, decision["expected"], told, decision["is_mistake"]))
    if hand.end != "unfinished":
        lead = Stakes(hand.rules, 0).worth(hand.points)
        ending = " ".join(words.hand_ending(game, hand))
        points.append(Point(len(frames) - 1, lead, ending, False))
    figure = outlook(points, game.side_names[0], _)
    return {"remarks": remarks, "figure": json.loads(figure.to_json())}


def _verdict(decision: Mapping[str, Any]) -> str:
    facts = {"best": decision["best"], "cost": number_format(round(decision["cost"], 1), 1)}
    if decision["is_mistake"]:
        return _("Mistake: %(best)s was better by %(cost)s points.") % facts
    if decision["cost"] >= _LEAST_SHOWN:
        return _("%(best)s may have been better, by %(cost)s points.") % facts
    return _("No better move was found.")
