"""Rate limits, counted in the database so that every web process shares them.

None of them touches what a hall does from its one address: table codes, sign-up links, the desk.
"""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from tournaments.errors import OverQuota
from tournaments.models import Attempt


class Rate(NamedTuple):
    name: str
    most: int
    minutes: int


SIGN_IN = Rate("sign-in", 10, 5)  # For one name from one address.
# From one address. Without these two, endless different names would each be given a row.
ANY_SIGN_IN = Rate("any-sign-in", 2_000, 5)
ANY_PASSWORD_RESET = Rate("any-reset", 100, 60)
SIGN_UP = Rate("sign-up", 30, 10)  # From one address.
CLASS_SIGN_UP = Rate("class-sign-up", 300, 10)  # From one address, with a link for a class.
PASSWORD_RESET = Rate("reset", 3, 60)  # For one e-mail address.
REVIEW = Rate("review", 30, 5)  # From one address.
HAND_REVIEW = Rate("hand-review", 20, 10)  # From one address.
ROOM = Rate("room", 300, 10)  # From one address.
JOIN = Rate("join", 120, 10)  # Seats at open tables, from one address.
CLAIM = Rate("claim", 20, 60)  # By one account.
DELETION = Rate("deletion", 10, 5)  # Wrong passwords, by one account.
UPLOAD = Rate("upload", 60, 1)  # By one account.


def visitor_at(address: str) -> str:
    """Return a keyed hash of an address, to store in a room or a job in its place."""
    return salted_hmac("room", address, algorithm="sha256").hexdigest()


def spend(rate: Rate, *who: object) -> None:
    """Count an attempt, or refuse it."""
    now = timezone.now()
    with transaction.atomic():
        if _attempts(rate, who).filter(expires_at__gt=now).count() >= rate.most:
            raise OverQuota(_("Too many attempts. Try again in %d min.") % rate.minutes)
        Attempt.objects.create(
            key=_key(rate, who), expires_at=now + timedelta(minutes=rate.minutes)
        )


def forgive(rate: Rate, *who: object) -> None:
    _attempts(rate, who).delete()


def _attempts(rate: Rate, who: tuple[object, ...]) -> QuerySet[Attempt]:
    return Attempt.objects.filter(key=_key(rate, who))


def _key(rate: Rate, who: tuple[object, ...]) -> str:
    # The hash is keyed, since there are few enough addresses to try them all against a plain one.
    return salted_hmac("attempt", ascii((rate.name, who)), algorithm="sha256").hexdigest()
