"""Lets a feature ask its caller before it does something that they may not mean.

A question with no answer yet raises `Unanswered`, which undoes the transaction. A page, the API or
a command then shows the question, and makes the same call again with the answer. A worker has
nobody to ask, so there a question is a refusal.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

from django.utils.translation import gettext as _

from tournaments.errors import Conflict

GO_BACK = "go-back"
_ANSWER = "answer-"

Candidate = TypeVar("Candidate")
Answer = TypeVar("Answer")


@dataclass(frozen=True)
class Question:
    """`choices` has a label for each answer. With no choices, the answer is typed."""

    text: str
    choices: Mapping[str, str] = field(default_factory=dict)
    about: object = ""  # Whatever else must still be the same for an answer to hold.
    on_confirm: str | None = None  # The answer of a program that says only "go on".

    @property
    def field_name(self) -> str:
        """Name the answer after the question, so that a changed question is asked again."""
        words = ascii((self.text, list(self.choices), self.about))
        return f"{_ANSWER}{hashlib.sha256(words.encode()).hexdigest()[:16]}"

    def as_json(self) -> dict[str, Any]:
        shown = {"text": self.text, "choices": dict(self.choices), "on_confirm": self.on_confirm}
        return {"id": self.field_name, **shown}


class Unanswered(Exception):
    def __init__(self, questions: Iterable[Question]) -> None:
        self.questions = list({each.field_name: each for each in questions}.values())


@dataclass(frozen=True)
class Caller:
    """Whoever made this request, with the answers that they have given so far."""

    answers: Mapping[str, object]
    is_at_a_page: bool = False
    confirms_all: bool = False


_caller: ContextVar[Caller | None] = ContextVar("caller", default=None)
_put_off: ContextVar[list[Question] | None] = ContextVar("put_off", default=None)


@contextmanager
def answered_by(caller: Caller) -> Iterator[None]:
    before = _caller.set(caller)
    try:
        yield
    finally:
        _caller.reset(before)


@contextmanager
def asked_together() -> Iterator[None]:
    """Put a program's questions off until the end of this block, which must be in a transaction.

    The program then sees all that it is about to confirm, and not only the first question.
    """
    if _put_off.get() is not None:
        yield
        return
    questions: list[Question] = []
    before = _put_off.set(questions)
    try:
        yield
    except Unanswered as unanswered:
        questions += unanswered.questions
    finally:
        _put_off.reset(before)
    if questions:
        raise Unanswered(questions)


def is_at_a_page() -> bool:
    """Say whether a person typed this into a page. A program means exactly what it states."""
    caller = _caller.get()
    return caller is not None and caller.is_at_a_page


def has_answers() -> bool:
    """Say whether this request answers any question."""
    caller = _caller.get()
    return caller is not None and any(name.startswith(_ANSWER) for name in caller.answers)


def answers_to(asked: Mapping[str, str | None]) -> dict[str, str]:
    """Return this request's answers to a worker's questions, given as `on_confirm` by name."""
    caller = _caller.get() or Caller({})
    given = {
        name: caller.answers.get(name) or (caller.confirms_all and on_confirm)
        for name, on_confirm in asked.items()
    }
    return {name: str(answer) for name, answer in given.items() if answer}


def stop_if_going_back() -> None:
    """Refuse a form that was sent again only to get back to it, with what was typed."""
    if (caller := _caller.get()) and GO_BACK in caller.answers:
        raise Conflict(_("Nothing was changed."))


def ask(question: Question, otherwise: str = "") -> str:
    """Return the answer. `otherwise` stands for one that follows from what the caller has said."""
    caller = _caller.get()
    if otherwise and not (caller and question.field_name in caller.answers):
        return otherwise
    if caller is None:
        raise Conflict(question.text)
    stop_if_going_back()
    answer = str(caller.answers.get(question.field_name, "")).strip()
    if answer and (answer in question.choices or not question.choices):
        return answer
    if question.on_confirm and not answer and not caller.is_at_a_page:
        if caller.confirms_all:
            return question.on_confirm
        if (put_off := _put_off.get()) is not None:
            put_off.append(question)
            return question.on_confirm
    raise Unanswered([question])


def confirm(text: str, go_on: str, about: object = "") -> None:
    """Ask about a consequence that the caller did not state. `go_on` labels the button."""
    ask(Question(text, {"yes": go_on}, about, on_confirm="yes"))


def double_check(text: str, go_on: str) -> None:
    """Ask whether what was typed into a page is a slip. A program is taken at its word."""
    if is_at_a_page():
        confirm(text, go_on)


def for_each(items: Iterable[Candidate], settle: Callable[[Candidate], Answer]) -> list[Answer]:
    """Call `settle` on each item, and put all the questions that this raises on one page."""
    answers, questions = [], []
    for item in items:
        try:
            answers.append(settle(item))
        except Unanswered as unanswered:
            questions += unanswered.questions
    if questions:
        raise Unanswered(questions)
    return answers
