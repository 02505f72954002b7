"""Asks a command's questions on a terminal. Without one, it stops and names the flags."""

import argparse
import sys
from collections.abc import Callable
from typing import TypeVar

from doublesix.commands import Refused
from tournaments.questions import Caller, Question, Unanswered, answered_by

Outcome = TypeVar("Outcome")


def add_answer_arguments(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("questions", "Needed only after the command has asked one.")
    group.add_argument("--confirm", action="store_true", help="go on where a question allows it")
    group.add_argument("--answer", action="append", default=[], metavar="ID=CHOICE")


def answering(act: Callable[[], Outcome], args: argparse.Namespace) -> Outcome:
    """Call `act` until its questions have their answers. It must change nothing until then."""
    given = (each.partition("=") for each in args.answer)
    answers = {f"answer-{name}": choice for name, _equals, choice in given}
    while True:
        try:
            with answered_by(Caller(answers, confirms_all=args.confirm)):
                return act()
        except Unanswered as unanswered:
            if not (sys.stdin and sys.stdin.isatty()):
                asked = "\n".join(map(_with_flags, unanswered.questions))
                raise Refused(f"{asked}\nNothing was changed. Add a flag to answer.") from None
            answers |= {each.field_name: _ask(each) for each in unanswered.questions}


def _with_flags(question: Question) -> str:
    name, lines = question.field_name.removeprefix("answer-"), [question.text]
    for choice, label in question.choices.items():
        also = " (or --confirm)" if choice == question.on_confirm else ""
        lines.append(f"  --answer {name}={choice}{also}  {label}")
    return "\n".join(lines)


def _ask(question: Question) -> str:
    numbered = {str(number): choice for number, choice in enumerate(question.choices, 1)}
    menu = (f"  {number}. {question.choices[choice]}" for number, choice in numbered.items())
    print(question.text, *menu, "Type a number, or nothing to stop:", sep="\n", file=sys.stderr)
    typed = sys.stdin.readline().strip()
    if not typed:
        raise Refused("Nothing was changed.")
    return numbered.get(typed, "")
