from datetime import date
from zoneinfo import ZoneInfo

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments import limits
from tournaments.models.accounts import User
from tournaments.models.bots import BotVersion


class LeagueQuerySet(models.QuerySet["League"]):
    def not_hidden(self) -> "LeagueQuerySet":
        return self.exclude(slug__startswith=League.HIDDEN)


class League(models.Model):
    ARENA = "_bots"  # The slug of the league that holds the site's bot ladders.
    ONLINE = "_online"  # That of the league of rated rooms. Nobody has a role in either.
    HIDDEN = "_hidden-"  # How the slug of a hidden league starts: see `leagues/hidden.py`.

    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    slug = models.SlugField(max_length=60, unique=True)
    is_public = models.BooleanField(_("public"), default=True)
    description = models.TextField(
        _("description"),
        max_length=limits.DESCRIPTION_LENGTH,
        blank=True,
        default="",
        db_default="",
    )
    contact = models.CharField(
        _("contact"), max_length=limits.CONTACT_LENGTH, blank=True, default="", db_default=""
    )
    # Empty without a logo. It is in the logo's address, so that browsers may keep the picture.
    logo_digest = models.CharField(max_length=16, blank=True, default="", db_default="")
    is_sample = models.BooleanField(default=False)
    time_zone = models.CharField(_("time zone"), max_length=64, default="UTC")
    # Of its published pages. At first it is that of whoever made the league.
    language = models.CharField(max_length=20, default="en", db_default="en")
    # What was chosen of `Scoring`: for its own tables, and for new tournaments to start from.
    scoring = models.JSONField(default=dict, blank=True)
    # If given, a season is a circuit: these are the points for first place, second, and so on.
    place_points = models.JSONField(default=list, blank=True)
    # How many of a player's results count in the circuit. Null: all of them.
    best_results = models.PositiveSmallIntegerField(null=True, blank=True)
    # Each has a `name`, and any of `sex`, `from_age` and `to_age`.
    categories = models.JSONField(default=list, db_default=[], blank=True)
    # Counts writes. Whatever is derived from the league is cached under it.
    revision = models.PositiveBigIntegerField(default=0)
    # The revision that workers last refitted, and how often they have stored anything derived.
    refitted = models.PositiveBigIntegerField(default=0)
    refits = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    objects = LeagueQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("ladders") if self.is_arena else reverse("league", args=[self.slug])

    @property
    def is_arena(self) -> bool:
        return self.slug == self.ARENA

    @property
    def is_online(self) -> bool:
        return self.slug == self.ONLINE

    @property
    def logo_url(self) -> str:
        """Return the logo's address, which is empty if it has none."""
        return self.logo_digest and reverse("league-logo", args=[self.slug, self.logo_digest])

    @property
    def initials(self) -> str:
        words = [word for word in self.name.split() if word[0].isalnum()]
        return "".join(word[0] for word in words[:1] + words[1:][-1:]).upper()

    @property
    def version(self) -> int:
        """Return a number that rises whenever one of the league's pages may have changed."""
        return self.revision + self.refits

    @property
    def awaits_refit(self) -> bool:
        return self.refitted < self.revision and not self.is_arena

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)

    @property
    def today(self) -> date:
        return timezone.localdate(timezone=self.zone)


class Logo(models.Model):
    """A league's picture. It is in the database, so that a backup holds it."""

    league = models.OneToOneField(League, models.CASCADE, primary_key=True, related_name="logo")
    image = models.BinaryField()

    def __str__(self) -> str:
        return f"logo of {self.league}"


class Season(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="seasons")
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    swap = models.PositiveSmallIntegerField(default=2)  # How many teams go up, and how many down.
    # While a worker starts its divisions: how many there are, and how many it has dealt with.
    start_total = models.PositiveSmallIntegerField(null=True, blank=True)
    start_done = models.PositiveSmallIntegerField(default=0, db_default=0)
    start_refusals = models.JSONField(default=list, blank=True)

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return f"{self.league.get_absolute_url()}?season={self.pk}"


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    PLAYER = 10, _("Player")
    SCORER = 20, _("Scorer")
    ORGANISER = 30, _("Organiser")
    OWNER = 40, _("Owner")

    @property
    def granted_by(self) -> "Role":
        """Return the lowest role that may give this one."""
        return Role.OWNER if self >= Role.ORGANISER else Role.ORGANISER


class Membership(models.Model):
    league = models.ForeignKey(League, models.CASCADE, related_name="memberships")
    user = models.ForeignKey(User, models.CASCADE, related_name="memberships")
    role = models.PositiveSmallIntegerField(choices=Role)

    class Meta:
        constraints = [models.UniqueConstraint("league", "user", name="one_role_per_league")]

    def __str__(self) -> str:
        return f"{self.user} in {self.league}"


class Player(models.Model):
    """A name on a league's roster: a person, a named team or a version of a bot."""

    class Sex(models.TextChoices):
        FEMALE = "f", _("Female")
        MALE = "m", _("Male")

    league = models.ForeignKey(League, models.CASCADE, related_name="players")
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    # The name folded in Python, because databases disagree about letter case.
    key = models.TextField()
    club = models.CharField(_("club"), max_length=limits.NAME_LENGTH, blank=True)
    number = models.CharField(_("membership number"), max_length=limits.NAME_LENGTH, blank=True)
    # These two place a player in categories. As with the number, only organisers see them.
    sex = models.CharField(
        _("sex"), max_length=1, choices=Sex, blank=True, default="", db_default=""
    )
    born = models.PositiveSmallIntegerField(_("year of birth"), null=True, blank=True)
    # What tells this player from the league's others of the same name: see `roster.tag_namesakes`.
    tag = models.TextField(blank=True)
    user = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="players")
    bot = models.ForeignKey(
        BotVersion, models.PROTECT, null=True, blank=True, related_name="players"
    )

    def __str__(self) -> str:
        return self.label(self.name, self.tag)

    def get_absolute_url(self) -> str:
        return reverse("player", args=[self.pk])

    @staticmethod
    def label(name: str, tag: str) -> str:
        """Return the name as pages show it. The API and exports give the name alone."""
        return f"{name} ({tag})" if tag else name

    @property
    def full_name(self) -> str:
        """Return the name with the club, for choosing among namesakes."""
        if self.tag in ("", self.club):
            return ", ".join(filter(None, (self.name, self.club)))
        return str(self)  # Such a tag holds the club already.

    @property
    def name_with_number(self) -> str:
        """Return the full name with the membership number. Show it to organisers only."""
        return ", ".join(filter(None, (self.full_name, self.number)))


class Spelling(models.Model):
    """A name that was merged into a player, or that they had before. It still finds them."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="spellings")
    key = models.TextField()

    def __str__(self) -> str:
        return self.key


class Claim(models.Model):
    """An account's "This is me", until an organiser of the player's league answers it."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="claims")
    user = models.ForeignKey(User, models.CASCADE, related_name="claims")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint("player", "user", name="one_claim_to_a_player")]

    def __str__(self) -> str:
        return f"{self.user} as {self.player}"


class Invitation(models.Model):
    """A link that gives one account a role, and perhaps a player. Only its hash is kept."""

    league = models.ForeignKey(League, models.CASCADE, related_name="invitations")
    role = models.PositiveSmallIntegerField(choices=Role)
    player = models.ForeignKey(Player, models.CASCADE, null=True, blank=True, related_name="+")
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField()
    is_reusable = models.BooleanField(default=False)  # Then any number of accounts may accept it.
    # It lasts only while its maker may give the role.
    made_by = models.ForeignKey(User, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return f"{self.get_role_display()} in {self.league}"
