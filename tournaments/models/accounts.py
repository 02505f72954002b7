from django.conf import settings
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.utils.translation import gettext_lazy as _


class User(AbstractUser):
    """An account. A superuser is an owner of the site."""

    is_organiser = models.BooleanField(_("may start leagues"), default=False)
    wants_to_organise = models.BooleanField(default=False)  # Until the site's owner answers.
    # Whether others see, on each of this person's players, their other public leagues.
    shows_leagues_together = models.BooleanField(default=False, db_default=False)

    @property
    def may_start_leagues(self) -> bool:
        return self._is_among(settings.WHO_STARTS_LEAGUES)

    @property
    def may_submit_bots(self) -> bool:
        return self._is_among(settings.WHO_SUBMITS_BOTS)

    def _is_among(self, who: str) -> bool:
        return self.is_superuser or who == "anyone" or (who == "organisers" and self.is_organiser)


class Token(models.Model):
    """An API token. Only its hash is kept, and enough of its start to recognise it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    start = models.CharField(max_length=12)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.start}…"


class Attempt(models.Model):
    """One use of something that is rate-limited. It counts until it expires."""

    key = models.CharField(max_length=64, db_index=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return self.key
