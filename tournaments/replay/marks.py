"""A review's marks on one hand of a replay."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from analytics.figures.review import Point, outlook
from engine.records import Record
from tournaments.replay import words
from tournaments.replay.frames import frames_of


def marks(game: Record, index: int, decisions: Sequence[Mapping[str, Any]]) -> dict[str, object]:
    """The mistakes by frame, and the chart of the hand's expected outcome."""
    hand = game.match.hands[index]
    by_move = {decision["move"]: decision for decision in decisions}
    frames = list(frames_of(hand))
    mistakes, points = {}, []
    for number, frame in enumerate(frames):
        if decision := by_move.get(frame.move):
            if decision["is_mistake"]:
                facts = {"best": decision["best"], "cost": number_format(decision["cost"], 1)}
                mistakes[number] = _("Mistake: %(best)s was better by %(cost)s points.") % facts
            told = words.move(game, hand, frame)
            points.append(Point(number, decision["expected"], told, number in mistakes))
    if hand.end != "unfinished":
        first, *others = hand.points
        ending = " ".join(words.hand_ending(game, hand))
        points.append(Point(len(frames) - 1, first - sum(others) / len(others), ending, False))
    figure = outlook(points, game.side_names[0], _)
    return {"mistakes": mistakes, "figure": json.loads(figure.to_json())}
