"""Lets a service ask the person at a page before it does something that they may not mean.

A question with no answer yet raises `Unanswered`, which undoes the transaction. The page then shows
the question, and sends the same form again with the answer. The API, commands and workers have
nobody to ask, so there each function says what happens instead.
"""

import hashlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TypeVar

from django.utils.translation import gettext as _

from tournaments.errors import Conflict, NeedsRollBack

GO_BACK = "go-back"

Candidate = TypeVar("Candidate")
Answer = TypeVar("Answer")

_form: ContextVar[Mapping[str, object] | None] = ContextVar("form", default=None)


@dataclass(frozen=True)
class Question:
    """A question for a page. `choices` has a label for each answer; with none, it is typed."""

    text: str
    choices: Mapping[str, str] = field(default_factory=dict)
    about: object = ""  # Whatever else must still be the same for an answer to hold.

    @property
    def field_name(self) -> str:
        """Name the answer after the question, so that a changed question is asked again."""
        words = ascii((self.text, list(self.choices), self.about))
        return f"answer-{hashlib.sha256(words.encode()).hexdigest()[:16]}"


class Unanswered(Exception):
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions


@contextmanager
def answered_by(form: Mapping[str, object]) -> Iterator[None]:
    """Take answers from the fields of a form that a page sent."""
    before = _form.set(form)
    try:
        yield
    finally:
        _form.reset(before)


def can_ask() -> bool:
    return _form.get() is not None


def stop_if_going_back() -> None:
    """Refuse a form that was sent again only to get back to it, with what was typed."""
    if GO_BACK in (_form.get() or ()):
        raise Conflict(_("Nothing was changed."))


def ask(question: Question) -> str | None:
    """Return the answer, or None where there is nobody to ask."""
    if (form := _form.get()) is None:
        return None
    stop_if_going_back()
    answer = str(form.get(question.field_name, "")).strip()
    if not answer or (question.choices and answer not in question.choices):
        raise Unanswered([question])
    return answer


def confirm(text: str, go_on: str, about: object = "") -> None:
    """Return once the person has pressed `go_on`, or at once where there is nobody to ask."""
    ask(Question(text, {"yes": go_on}, about))


def confirm_roll_back(text: str) -> None:
    """Ask before results are lost. Where there is nobody to ask, refuse."""
    if not can_ask():
        raise NeedsRollBack(text)
    confirm(text, _("Roll back, and lose those results"))


def for_each(items: Iterable[Candidate], settle: Callable[[Candidate], Answer]) -> list[Answer]:
    """Call `settle` on each item, and put all the questions that this raises on one page."""
    answers, questions = [], []
    for item in items:
        try:
            answers.append(settle(item))
        except Unanswered as unanswered:
            questions += unanswered.questions
    if questions:
        raise Unanswered(list({each.field_name: each for each in questions}.values()))
    return answers
