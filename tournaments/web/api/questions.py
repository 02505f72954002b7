"""How the API asks a question: it answers 409, and takes the same request again with the answer."""

import json
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.parser import Parser
from pydantic import BaseModel, Field, ValidationError

from tournaments import questions
from tournaments.errors import Invalid


class Answers(BaseModel):
    confirm: bool = Field(False, description="Give each question its `on_confirm` answer.")
    answers: dict[str, str] = Field({}, description="After a 409: a choice for each question's id.")


class ParserWithoutAnswers(Parser):
    """Leaves `answers` out of a body, so that no route need declare them."""

    def parse_body(self, request: HttpRequest) -> Any:
        body = super().parse_body(request)
        if isinstance(body, dict):
            body.pop("answers", None)
        return body


def taking_answers(route: Callable[..., Any]) -> Callable[..., Any]:
    """Decorate a route, so that the features which it calls find the request's answers."""

    @wraps(route)
    def answered(request: HttpRequest, **arguments: Any) -> Any:
        if request.method == "GET":
            return route(request, **arguments)
        given = _answers_in(request)
        with questions.answered_by(questions.Caller(given.answers, confirms_all=given.confirm)):
            return route(request, **arguments)

    return answered


def as_json(unanswered: questions.Unanswered) -> dict[str, Any]:
    asked = unanswered.questions
    if all(each.on_confirm for each in asked):
        how = _("Nothing was changed. To go on, send it again with ?confirm=true or `answers`.")
    else:
        how = _("Nothing was changed. To go on, send it again with `answers`.")
    return {
        "detail": " ".join([*(each.text for each in asked), how]),
        "questions": [each.as_json() for each in asked],
    }


def _answers_in(request: HttpRequest) -> Answers:
    try:
        return Answers(
            confirm=request.GET.get("confirm", False),  # type: ignore[arg-type]
            answers=_json_body(request).get("answers") or {},
        )
    except ValidationError as error:
        if error.errors()[0]["loc"][0] == "confirm":
            raise Invalid(_("`confirm` is true or false.")) from error
        raise Invalid(_("`answers` has a text for each question's id.")) from error


def _json_body(request: HttpRequest) -> dict[str, Any]:
    """Return the body's fields. A route that takes no body ignores one that is not JSON."""
    try:
        if request.content_type == "multipart/form-data":
            return {"answers": json.loads(request.POST.get("answers", "{}"))}
        body = json.loads(request.body)
    except (ValueError, RecursionError):
        return {}
    return body if isinstance(body, dict) else {}
