"""Why a feature refused a request. The message is for the person who asked."""


class Refusal(Exception):
    status: int


class Invalid(Refusal):
    """The input is wrong, whatever the state of things."""

    status = 422


class Conflict(Refusal):
    """The input is fine, but not in this state."""

    status = 409


class Gone(Refusal):
    """A link no longer works: it was used, closed or revoked."""

    status = 404


class TooLarge(Refusal):
    status = 413


class OverQuota(Refusal):
    status = 429
