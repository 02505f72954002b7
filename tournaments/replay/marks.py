"""What a replay shows of its review: the marks on a hand, and each player's costliest moves."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from django.utils.formats import number_format
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from analytics.figures.lines import Point, outlook
from engine import advice
from engine.bots.search.stakes import Stakes
from engine.choices import frame_of
from engine.hand import End, Hand
from engine.moves import STOP, Move, Play
from engine.records import Record
from tournaments.replay import words
from tournaments.replay.chains import links_of
from tournaments.replay.content import tables_of
from tournaments.replay.frames import frames_at, spans_of
from tournaments.replay.ghosts import place_ghost

Stored = Mapping[str, Any]


def marks(
    game: Record, index: int, decisions: Sequence[Stored], reader: words.Reader = words.ONLOOKER
) -> dict[str, object]:
    """Make each frame's remarks and better tiles, and the chart of the expected points."""
    hand = game.match.hands[index]
    positions = list(hand.positions())
    frames = list(frames_at(spans_of(hand), positions))
    tables = tables_of(hand)
    remarks, ghosts, points = defaultdict(list), {}, []
    for decision in decisions:
        position, (seat, played) = positions[decision["move"]], hand.history[decision["move"]]
        number, text = _frame_of(hand, decision), _verdict(game, position, played, decision, reader)
        told = words.move(game, hand, frames[number], reader)
        if played is STOP:  # A stop has no frame, and shares that of the tile before it.
            told = words.stop(game, seat, reader.seat)
            text = f"{told} {text}"
        remarks[number].append({"text": text, "is_mistake": decision["is_mistake"]})
        points.append(Point(number, decision["expected"], told, decision["is_mistake"]))
        if isinstance(best := _better_move(position, decision), Play):
            instead = position.copy()
            instead.play(best)
            link, laid = links_of(instead)[-1], frames[number].laid
            ghosts[number] = {name: place_ghost(link, each, laid) for name, each in tables.items()}
    if hand.end is not End.UNFINISHED:
        lead = Stakes(hand.rules, 0).worth(hand.points)
        ending = " ".join(words.hand_ending(game, hand, reader.seat))
        points.append(Point(len(frames) - 1, lead, ending, False))
    figure = outlook(points, words.labelled(game, reader).side_names[0], _)
    return {"remarks": remarks, "ghosts": ghosts, "figure": json.loads(figure.to_json())}


def costliest_moves(
    games: Sequence[Record], decisions: Sequence[Stored], reader: words.Reader = words.ONLOOKER
) -> list[tuple[str, list[dict[str, object]]]]:
    """List each player who had a decision, with the moves that cost them most."""
    games_as_listed = [words.labelled(game, reader) for game in games]
    by_player = defaultdict[str, list[Stored]](list)
    for decision in decisions:
        game = games_as_listed[decision["game"]]
        seat, _played = game.match.hands[decision["hand"]].history[decision["move"]]
        by_player[game.name_at(seat)].append(decision)
    seated = dict.fromkeys(
        g.name_at(seat) for g in games_as_listed for seat in range(len(g.players))
    )
    return [
        (
            name,
            [_summary(games, each, reader) for each in advice.costliest(own, lambda d: d["cost"])],
        )
        for name in seated
        if (own := by_player[name])
    ]


def place_of(game: Record, decision: Stored) -> str:
    """Write a decision's place as the replay reads it, after the `#` of its address."""
    frame = _frame_of(game.match.hands[decision["hand"]], decision)
    return f"game={decision['game'] + 1}&hand={decision['hand'] + 1}&move={frame}"


def _summary(games: Sequence[Record], decision: Stored, reader: words.Reader) -> dict[str, object]:
    game = games[decision["game"]]
    hand = game.match.hands[decision["hand"]]
    position = advice.position_before(hand, decision["move"])
    _seat, played = hand.history[decision["move"]]
    return {
        "game": decision["game"] + 1,
        "hand": decision["hand"] + 1,
        "move": _frame_of(hand, decision),
        "played": advice.in_words(position, played),
        "verdict": _verdict(game, position, played, decision, reader),
    }


def _frame_of(hand: Hand, decision: Stored) -> int:
    return frame_of(hand.history[: decision["move"] + 1])


def _better_move(position: Hand, decision: Stored) -> Move | None:
    if decision["cost"] < advice.LEAST_COST:
        return None
    return next((move for move in position.legal if str(move) == decision["best"]), None)


def _verdict(
    game: Record, position: Hand, played: Move, decision: Stored, reader: words.Reader
) -> str:
    if (best := _better_move(position, decision)) is None:
        return _("No better move was found.")
    cost = number_format(round(decision["cost"], 1), 1)
    facts = {"best": advice.in_words(position, best), "cost": cost}
    if decision["is_mistake"]:
        verdict = _("Mistake: %(best)s was better by %(cost)s points.") % facts
    else:
        verdict = capfirst(_("%(best)s may have been better, by %(cost)s points.") % facts)
    names = [game.name_at(seat) for seat in range(len(game.players))]
    reason = advice.reason(position, played, best, names, is_own=position.turn == reader.seat)
    return f"{verdict} {reason}".strip()
