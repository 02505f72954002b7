"""A bot that is somebody's program, run in a process of its own for each seat of each match."""

import builtins
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

from analytics.translation import _
from engine.arena import runtime
from engine.arena.child import Child, LaunchError
from engine.arena.conversation import Conversation, out_of_memory
from engine.arena.launcher.python_host import FAILED, NO_PLAY
from engine.arena.limits import Limits
from engine.arena.notes import MoveNote, Notebook
from engine.arena.seats import BotFault, SeatedBot
from engine.choices import Place
from engine.moves import Move
from engine.view import View, move_text

_SHOWN_ANSWER = 500
_SHOWN_LOG = 2_000
_SHOWN_VIEW = 20_000
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")


@dataclass(frozen=True)
class ProgramBot:
    """`folder` holds `bot.py` or an executable `bot`, and the bot may read all of it."""

    name: str
    folder: Path
    limits: Limits
    confined: bool = True

    def open(self, random_seed: int) -> SeatedBot:
        return ProgramPlayer(self, random_seed)


class ProgramPlayer:
    def __init__(self, bot: ProgramBot, random_seed: int) -> None:
        self._folder = Path(bot.folder).resolve()
        self._limits = bot.limits
        self._notebook = Notebook()
        self._python = self._started = (self._folder / "bot.py").is_file()
        self._talk = Conversation(self._child(bot.confined), bot.limits)
        if not self._python:
            return  # An executable says nothing until it is asked.
        try:
            self._talk.start(b"%d\n" % random_seed)
            self._receive()
            self._talk.take_printed()  # What it prints as it loads belongs to no move.
        except BotFault as fault:
            raise self._with_details(fault) from None
        except BaseException:
            self.close()
            raise

    @property
    def cpu_seconds(self) -> float:
        return self._talk.cpu_seconds

    @property
    def log(self) -> str:
        return self._safe_text(self._talk.log.decode(errors="replace")) if self._talk.log else ""

    @property
    def notes(self) -> list[MoveNote]:
        return self._notebook.notes

    def choose(self, view: View) -> Move:
        time_left = self._talk.time_left
        try:
            move = self._move_for(view, view.as_text(round(time_left, 3)))
        except BotFault:
            self._take_note(view, None, time_left)
            raise
        self._take_note(view, move, time_left)
        return move

    def _take_note(self, view: View, move: Move | None, time_left: float) -> None:
        printed = self._talk.take_printed()
        note = MoveNote(
            *Place.of(view.hand_number, view.history, move),
            seat=view.seat,
            random_seed=view.random_seed,
            time_left=round(time_left, 3),
            cpu_seconds=round(time_left - self._talk.time_left, 6),
            output=self._safe_text(printed.end.decode(errors="replace")) if printed.end else "",
            is_cut=printed.is_cut,
        )
        self._notebook.add(note)

    def _move_for(self, view: View, question: str) -> Move:
        answer = self.ask(question)
        for move in view.legal:
            if move_text(move) == answer:
                return move
        try:
            meant = json.loads(answer.removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            fault = BotFault(_("gave an illegal answer: the line is not JSON"))
        else:
            for move in view.legal:
                if json.loads(move_text(move)) == meant:
                    return move
            fault = BotFault(_("made an illegal move: its answer is not one of the legal moves"))
        raise self._with_details(fault, question, answer)

    def ask(self, question: str) -> str:
        """Send one line and return the bot's answer."""
        line = f"{question}\n".encode()
        try:
            if self._started:
                self._talk.send(line)
            else:
                self._started = True
                self._talk.start(line, until_read=True)
            return self._receive()
        except BotFault as fault:
            raise self._with_details(fault, question) from None

    def close(self) -> None:
        self._talk.close()

    def _child(self, confined: bool) -> Child:
        if not (self._python or (self._folder / "bot").is_file()):
            raise LaunchError(f"{self._folder} holds neither bot.py nor bot")
        if hasattr(os, "fork"):
            from engine.arena.forked import ForkedChild

            return ForkedChild(self._folder, self._python, self._limits, confined)
        from engine.arena.spawned import SpawnedChild

        return SpawnedChild(self._folder, self._python, confined)

    def _receive(self) -> str:
        line = self._talk.receive()
        if not (self._python and line.startswith(FAILED)):
            return line.decode(errors="replace")
        try:
            kind, traceback = map(str, json.loads(line.removeprefix(FAILED)))
        except (ValueError, TypeError, RecursionError):
            kind = traceback = ""
        summary = {
            NO_PLAY: _("defines no function play(view)"),
            "MemoryError": out_of_memory(self._limits),
            "SystemExit": _("exited without answering"),
        }.get(kind, _("crashed with {kind}", kind=kind) if kind in vars(builtins) else _("crashed"))
        raise BotFault(f"{summary}\n\n{traceback}")

    def _with_details(self, fault: BotFault, question: str = "", answer: str = "") -> BotFault:
        """End the bot, and add to the fault all that its author needs to repeat it."""
        self.close()
        log = self.log
        if len(question) > _SHOWN_VIEW:  # Only `previous`, near the end, grows without bound.
            question = f"{question[: _SHOWN_VIEW - 100]} … {question[-100:]}"
        details = {
            _("The view it was given"): question,
            _("It answered"): self._safe_text(answer[:_SHOWN_ANSWER]),
            _("The last that it printed"): log[-_SHOWN_LOG:].strip(),
        }
        parts = [f"{title}:\n{text}" for title, text in details.items() if text]
        return BotFault("\n\n".join([self._safe_text(str(fault)).strip(), *parts]), log)

    def _safe_text(self, text: str) -> str:
        """Make a bot's text safe for a terminal and a database."""
        text = runtime.without_our_paths(text.replace("\r\n", "\n"), self._folder)
        return _UNPRINTABLE.sub("\ufffd", text)
