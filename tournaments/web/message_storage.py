"""Where the messages for a reader's next page are kept."""

from typing import Any

from django.contrib.messages.storage.cookie import CookieStorage
from django.contrib.messages.storage.fallback import FallbackStorage


class SessionsOnlyForAccounts(FallbackStorage):
    """Messages that overflow their cookie go into the session, but only if it is an account's.

    A visitor loses the oldest instead, and so can never have a session stored.
    """

    def _store(self, messages: list[Any], response: Any, *args: Any, **kwargs: Any) -> Any:
        is_anonymous = messages and not self.request.user.is_authenticated
        storage: Any = CookieStorage(self.request) if is_anonymous else super()
        return storage._store(messages, response, *args, **kwargs)
