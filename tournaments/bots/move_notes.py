"""What a replay adds for a bot's author: its output, its time and its view at each move."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from engine.arena.notes import MoveNote
from engine.choices import Choice, Place, Rerun
from engine.records import Record
from engine.view import View
from tournaments.bots import runs
from tournaments.models import BotLog, Match, Result

# A view lists every earlier hand, so in a very long match a hand's views are given without that.
MOST_PREVIOUS_HANDS = 200


@dataclass(frozen=True)
class OwnBots:
    """An account's bots in one match."""

    match_id: int
    names: set[str]
    notes: list[MoveNote]


def of_author(match: Match, result: Result, account_id: int | None) -> OwnBots | None:
    if account_id is None:
        return None
    own = match.seats.filter(player__bot__bot__owner=account_id)
    names = dict(own.values_list("player__bot", "player__name"))
    if not names:
        return None
    logs = BotLog.objects.filter(match=match, version__in=names)
    notes = [note for log in logs for note in runs.notes_in(log, result.record)]
    return OwnBots(match.pk, set(names.values()), notes)


def in_hand(own: OwnBots, games: Sequence[Record], number: int, index: int) -> dict[str, object]:
    """Describe the bots' choices in one hand, by the move that the replay shows them beside.

    The record gives the views, so those are there even when the notes are no longer kept.
    """
    game, rerun = games[number], Rerun(games[number].match)
    hand = game.match.hands[index]
    if not hand.deal.complete:
        return {}
    of_game = [note for note in own.notes if note.game == number + 1]
    notes = {Place(note.hand, note.move, note.is_stop): note for note in of_game}
    seeds = {note.seat: note.random_seed for note in of_game}
    seats = {*seeds, *(seat for seat, name in enumerate(game.players) if name in own.names)}
    views = {seat: View(rerun, seat, seeds.get(seat, 0)) for seat in seats}
    start = f"doublesix ask bot.py match-{own.match_id}.dom"
    if len(games) > 1:
        start += f" --match {number + 1}"
    without_seed = _(
        "The seed is no longer kept, so a bot that uses random numbers may choose otherwise."
    )
    shown = defaultdict(list)
    for choice in rerun.choices(index):
        if choice.seat in seats:
            note, seed = notes.get(choice.place), seeds.get(choice.seat)
            # The move that a forfeit cut short has no frame, and shares that of the move before.
            frame = choice.place.move - (choice.played is None)
            shown[frame].append(
                {
                    "about": _about(game, choice, note),
                    "output": ("…" if note.is_cut else "") + note.output.rstrip() if note else "",
                    "view": _view_text(views[choice.seat], note, has_seed=seed is not None),
                    "command": start + _flags(choice.place, seed),
                    "caveat": without_seed if seed is None else "",
                }
            )
    return {"bot_moves": shown}


def _about(game: Record, choice: Choice, note: MoveNote | None) -> str:
    words = {"bot": game.name_at(choice.seat)}
    if note:
        words["time"] = number_format(1000 * note.cpu_seconds, 2)
        parts = [_("%(bot)s took %(time)s ms of CPU.") % words]
    else:
        parts = [_("The time and the output of %(bot)s are no longer kept.") % words]
    if choice.place.is_stop:
        parts.append(_("It chose to stop after this move."))
    elif choice.played is None:
        parts.append(_("It was asked for the next move, and gave none."))
    return " ".join(parts)


def _view_text(view: View, note: MoveNote | None, *, has_seed: bool) -> str:
    """Write the view as JSON, a key on each line. What is no longer known is left out."""
    seen: dict[str, Any] = view.as_dict(note.time_left if note else 0)
    if not note:
        del seen["time_left"]
    if not has_seed:
        del seen["random_seed"]
    if view.hand_number > MOST_PREVIOUS_HANDS:
        del seen["previous"]
    lines = (f' "{key}": {json.dumps(value)}' for key, value in seen.items())
    return "{\n" + ",\n".join(lines) + "\n}"


def _flags(place: Place, random_seed: int | None) -> str:
    flags = f" --hand {place.hand} --move {place.move}{' --stop' if place.is_stop else ''}"
    return flags if random_seed is None else f"{flags} --random-seed {random_seed}"
