"""Accounts and their public names, API tokens and one-time sign-in links."""

import hashlib
import secrets

from django.contrib.auth.tokens import default_token_generator
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import QuerySet
from django.urls import reverse

from tournaments.errors import Invalid
from tournaments.models import Token, User


@transaction.atomic
def ensure_user(name: str, *, organiser: bool = False) -> User:
    """Return the account of that name. A new one is made without a password."""
    name = User.normalize_username(name)
    user = User.objects.filter(username=name).first()
    if user is None:
        user = User(username=name)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise Invalid(f"{name!r}: {' '.join(error.messages)}") from error
    user.is_organiser = user.is_organiser or organiser
    user.save()
    return user


@transaction.atomic
def ensure_owner() -> User:
    """Return the site's first owner, passing over any who cannot sign in if another can.

    An account that only took the name is never promoted.
    """
    if owner := User.objects.filter(is_superuser=True).order_by("-is_active", "pk").first():
        return owner
    name = "owner"
    while User.objects.filter(username=name).exists():
        name = f"owner-{secrets.token_hex(2)}"
    return User.objects.create_superuser(name)


def ask_to_organise(user: User) -> None:
    User.objects.filter(pk=user.pk, is_organiser=False).update(wants_to_organise=True)


def set_organiser(user: User, *, is_organiser: bool) -> None:
    """Give or refuse the right to start leagues. Either answers a request for it."""
    User.objects.filter(pk=user.pk).update(is_organiser=is_organiser, wants_to_organise=False)


def waiting_to_organise() -> QuerySet[User]:
    return User.objects.filter(wants_to_organise=True, is_organiser=False, is_active=True)


def new_token(user: User) -> str:
    secret = f"ds_{secrets.token_urlsafe(32)}"
    Token.objects.create(user=user, digest=digest(secret), start=secret[:9])
    return secret


def revoke_token(user: User, pk: int) -> None:
    user.tokens.filter(pk=pk).delete()


def user_with_token(secret: str) -> User | None:
    return User.objects.filter(tokens__digest=digest(secret), is_active=True).first()


def sign_in_path(user: User) -> str:
    """Return a link that signs the user in once, within three days."""
    return reverse("sign-in-link", args=[user.pk, default_token_generator.make_token(user)])


def user_with_link(pk: int, token: str) -> User | None:
    user = User.objects.filter(pk=pk, is_active=True).first()
    return user if default_token_generator.check_token(user, token) else None


def digest(secret: str) -> str:
    # A token is 256 random bits, so a slow hash would add nothing.
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def public_name(user: User) -> str:
    """Return the account's name, or its number if the name may be an e-mail address."""
    return f"#{user.pk}" if "@" in user.username else user.username
