"""What every route shares: who is asking, strict bodies, and pages of a list."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import BaseModel, ConfigDict, Field, model_validator

from tournaments.access import Visitor
from tournaments.accounts.users import user_with_token
from tournaments.models import User

Item = TypeVar("Item")


class Request(HttpRequest):
    auth: Visitor


class WriteRequest(HttpRequest):
    auth: User


class TokenAuth(HttpBearer):
    """Accepts a browser's session for reads. A write needs a token, which prevents CSRF."""

    def __call__(self, request: HttpRequest) -> Visitor:
        if request.method == "GET" and "Authorization" not in request.headers:
            return request.user
        user: User | None = super().__call__(request)
        if user is None:
            raise HttpError(401, _("Send a valid token: Authorization: Bearer TOKEN"))
        return user

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        return user_with_token(token)


def account_of(request: Request) -> User:
    """Return who is reading, on a route that is about their own account."""
    if not isinstance(request.auth, User):
        raise HttpError(401, _("Send a valid token: Authorization: Bearer TOKEN"))
    return request.auth


class Body(BaseModel):
    """Refuses a field that it does not know, and takes null as not given."""

    model_config = ConfigDict(extra="forbid")

    @model_validator(mode="before")
    @classmethod
    def _null_is_not_given(cls, data: Any) -> Any:
        return {k: v for k, v in data.items() if v is not None} if isinstance(data, dict) else data


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    count: int = Field(description="How many there are on all pages.")


class Window(BaseModel):
    limit: int = Field(100, ge=1, le=1000, description="The most items to return.")
    offset: int = Field(0, ge=0, le=10**9, description="How many items to skip.")

    @property
    def part(self) -> slice:
        return slice(self.offset, self.offset + self.limit)

    def page(
        self, items: Sequence[Any] | QuerySet[Any], show: Callable[[Any], Any]
    ) -> dict[str, Any]:
        count = items.count() if isinstance(items, QuerySet) else len(items)
        return {"items": [show(item) for item in items[self.part]], "count": count}
