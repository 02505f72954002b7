"""Records, in a write's own transaction, that a form or a request has been acted on.

After a crash the site therefore knows whether it went through. If it did not, a repeat is acted
on, and of two copies that run together only the first to write is stored.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha256
from typing import Any
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from tournaments.errors import Conflict
from tournaments.models import SentForm, SentRequest


class Receipt:
    """One copy's right to act on what was sent."""

    def __init__(self, sent: SentForm | SentRequest) -> None:
        self.sent, self._writer = sent, uuid4().hex
        self._row: QuerySet[Any] = type(sent).objects.filter(pk=sent.pk)
        self._unless_taken = self._row.filter(writer__in=("", self._writer))

    def sign(self) -> None:
        if not self._unless_taken.update(writer=self._writer) and self._row.exists():
            raise Conflict(_("This was sent twice, and the other copy has gone through."))

    def keep(self, **answer: object) -> None:
        self._unless_taken.update(**answer)

    def withdraw(self, *, has_failed: bool) -> None:
        """Let it be sent again. A failure may have come after the write, and then that stands."""
        (self._row.filter(writer="") if has_failed else self._unless_taken).delete()


_held: ContextVar[Receipt | None] = ContextVar("receipt", default=None)


def claim(model: type[SentForm | SentRequest], digest: str, **fields: Any) -> Receipt | None:
    """Return a receipt, unless another copy has been acted on or is being acted on."""
    sent, is_first = model.objects.get_or_create(digest=digest, defaults=fields)
    row = model.objects.filter(pk=sent.pk, sent_at=sent.sent_at)
    if sent.has_expired:
        row.delete()
        return claim(model, digest, **fields)
    if is_first:
        return Receipt(sent)
    if sent.is_abandoned and row.filter(writer="").update(sent_at=timezone.now(), **fields):
        return Receipt(sent)
    return None


@contextmanager
def one_request() -> Iterator[None]:
    """Let go, at the end of the block, of any receipt that `hold` was given in it."""
    before = _held.set(None)
    try:
        yield
    finally:
        _held.reset(before)


def hold(receipt: Receipt) -> None:
    _held.set(receipt)


def held() -> Receipt | None:
    return _held.get()


def sign() -> None:
    """Call this in the transaction of a write that must not happen twice. `lock_league` does."""
    if receipt := held():
        receipt.sign()


def is_first_copy(key: str, leads_to: str) -> bool:
    """Say whether this is the first write with that key, for a script that sends one many times.

    Call it under the league's lock, so that the record stands or falls with the write.
    """
    digest = sha256(key.encode()).hexdigest()
    return SentForm.objects.get_or_create(digest=digest, defaults={"leads_to": leads_to})[1]
