"""What an account is called where anybody may read it."""

from tournaments.models import User


def public_name(user: User) -> str:
    """Return the account's name, or its number if the name may be an e-mail address."""
    return f"#{user.pk}" if "@" in user.username else user.username
