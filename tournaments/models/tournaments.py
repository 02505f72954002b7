from math import prod
from typing import Any, Literal

from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from analytics.cards import Card, Leg
from tournaments import games, labels, limits
from tournaments.formats import FORMATS, GROUPS, format_choices
from tournaments.formats.options import Options
from tournaments.formats.pairings import Format
from tournaments.games import game_options, rules_in_force
from tournaments.models.accounts import User
from tournaments.models.leagues import League, Player, Season
from tournaments.models.teams import Team


class Tournament(models.Model):
    class Status(models.TextChoices):
        OPEN = "open", _("Not started")
        RUNNING = "running", _("Under way")
        FINISHED = "finished", pgettext_lazy("a tournament", "Finished")

    league = models.ForeignKey(League, models.CASCADE, related_name="tournaments")
    season = models.ForeignKey(
        Season, models.SET_NULL, null=True, blank=True, related_name="tournaments"
    )
    name = models.CharField(_("name"), max_length=limits.NAME_LENGTH)
    format = models.CharField(_("format"), max_length=30, choices=labels.formats)
    game = models.CharField(_("game"), max_length=30, choices=labels.games)
    status = models.CharField(max_length=10, choices=Status, default=Status.OPEN)
    description = models.TextField(blank=True)  # A contest's rules and prizes, as plain text.
    is_for_bots = models.BooleanField(default=False)
    entries_close_at = models.DateTimeField(null=True, blank=True)  # For authors' own bots.
    is_class_contest = models.BooleanField(default=False)  # Organisers read the entries' source.
    entries_per_account = models.PositiveSmallIntegerField(null=True, blank=True)
    sign_up_code = models.CharField(max_length=32, blank=True)  # Empty: no link is open.
    hall_address = models.CharField(max_length=200, blank=True)  # In QR codes, if one was chosen.
    # What the organiser chose of the game's options, of `formats.Options` and of `Scoring`.
    rules = models.JSONField(default=dict, blank=True)
    options = models.JSONField(default=dict, blank=True)
    scoring = models.JSONField(default=dict, blank=True)
    card = models.JSONField(default=dict, blank=True)  # A `Card`, if the entrants are teams.
    # As `League.categories`, which hold here while this is empty.
    categories = models.JSONField(default=list, db_default=[], blank=True)
    best_of = models.PositiveSmallIntegerField(default=1)
    division = models.PositiveSmallIntegerField(null=True, blank=True)  # Its tier, from 1.
    held_on = models.DateField(null=True, blank=True)  # As announced. It schedules nothing.
    # The first round's date, the days between rounds, and the dates that are passed over.
    starts = models.DateField(null=True, blank=True)
    every_days = models.PositiveSmallIntegerField(default=7)
    breaks = models.JSONField(default=list, blank=True)
    time = models.TimeField(null=True, blank=True)  # Of fixtures without their own.
    # Never shown, because it would reveal the lots and the bots' deals.
    seed = models.CharField(max_length=64)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        if self.league.is_arena:
            return reverse("ladder", args=[self.game])
        return reverse("tournament", args=[self.pk])

    @property
    def format_spec(self) -> Format:
        return FORMATS[self.format]

    @property
    def format_options(self) -> Options:
        return Options(**self.options)

    @property
    def is_team_event(self) -> bool:
        return bool(self.card)

    @property
    def card_spec(self) -> Card | None:
        return Card.from_dict(self.card) if self.card else None

    def rules_of(self, leg: Leg) -> dict[str, Any]:
        """Return the options of a card's leg. House rules hold for the tournament's game alone."""
        game = leg.game or self.game
        return rules_in_force(game, self.rules if game == self.game else {}, sides=2)

    def match_rules(self, sides: int) -> dict[str, Any]:
        """Return the options that a new match keeps. Those of a game hold for a fixture's legs."""
        rules = rules_in_force(self.game, self.rules, max(2, sides))
        if not self.is_team_event:
            return rules
        adds_points = self.card["score"] == "points"
        return {"wins": rules["wins"]} if adds_points and "wins" in rules else {}

    @property
    def is_ladder(self) -> bool:
        return not self.format_spec.pairs_ahead

    @property
    def is_in_a_hall(self) -> bool:
        """Say whether people play it at numbered tables in one place."""
        is_home_and_away = self.is_team_event and (self.division or self.starts)
        return not (self.is_for_bots or self.is_ladder or is_home_and_away)

    @property
    def is_played_in_pairs(self) -> bool:
        return games.is_played_in_pairs(self.game, self.rules)

    @property
    def has_fixture_list(self) -> bool:
        """Say whether it has dates, teams or imported fixtures. Those have the draw number 0."""
        if self.starts or self.is_team_event:
            return True
        # An index finds each of these two at once, however many matches there are.
        draws = self.matches.values_list("draw", flat=True)
        due = draws.filter(status="ready").order_by("revision")
        return 0 in (due.first(), draws.order_by("round", "table").last())

    @property
    def has_groups(self) -> bool:
        return self.format_options.groups > 1

    @property
    def format_choice(self) -> str:
        return GROUPS if self.has_groups else self.format

    @property
    def format_title(self) -> str:
        return gettext(format_choices()[self.format_choice].title)

    @property
    def target(self) -> int | None:
        """Return the score that wins a match. A ladder's imported matches may have had any."""
        is_unknown = self.is_ladder and self.matches.exists()
        rules = self.rules if is_unknown else rules_in_force(self.game, self.rules, self.most_sides)
        return rules.get("target")

    @property
    def house_rules(self) -> list[str]:
        """List the rules that were chosen, apart from the target, in a player's words."""
        return game_options.describe(self.game, self.rules, self.most_sides)

    @property
    def ranks_by(self) -> Literal["player", "side"]:
        """Say which standings have a row for each entrant. A fixed pair is one side."""
        return "player" if self.is_ladder or self.format_spec.enters_alone else "side"

    @property
    def most_sides(self) -> int:
        return self.format_spec.table_shape(self.format_options, self.is_played_in_pairs)[0]

    @property
    def entrants_at_a_table(self) -> int:
        return prod(self.format_spec.table_shape(self.format_options, self.is_played_in_pairs))

    @property
    def checked_in(self) -> int:
        return self.entrants.filter(is_present=True).count()

    @property
    def ends_in_bracket(self) -> bool:
        return self.format_spec.ends_in_bracket(self.format_options)

    @property
    def has_bracket(self) -> bool:
        """Say whether its bracket has been drawn."""
        return self.ends_in_bracket and self.matches.filter(key__gt="").exists()

    @property
    def has_qualifiers(self) -> bool:
        """Say whether standings decide who plays in its knockout."""
        return self.has_groups or (self.format_spec.by_round and self.ends_in_bracket)

    @property
    def goes_by_round(self) -> bool:
        """Say whether the organiser now calls each round. A bracket moves on by itself."""
        return self.format_spec.by_round and not self.has_bracket

    @property
    def takes_bot_entries(self) -> bool:
        closes = self.entries_close_at
        return self.status == self.Status.OPEN and closes is not None and timezone.now() < closes

    @property
    def is_past_deadline(self) -> bool:
        """Say whether entries have closed and play has still not started."""
        closes = self.entries_close_at
        return self.status == self.Status.OPEN and closes is not None and closes <= timezone.now()


class Entrant(models.Model):
    """Enters one player, a fixed pair or a team in a tournament."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="entries")
    partner = models.ForeignKey(Player, models.RESTRICT, null=True, blank=True, related_name="+")
    team = models.ForeignKey(Team, models.RESTRICT, null=True, blank=True, related_name="entries")
    seed = models.PositiveIntegerField()
    is_present = models.BooleanField(default=False)
    has_withdrawn = models.BooleanField(default=False)
    is_struck_out = models.BooleanField(default=False)  # It withdrew, and its results do not count.
    # Its bot's author entered it, and was told that the organisers would read its source.
    shares_source = models.BooleanField(default=False)
    depth = models.IntegerField(null=True, blank=True)  # In an imported knockout, at the least.

    class Meta:
        ordering = ["seed"]

    def __str__(self) -> str:
        first = (self.team and self.team.name) or str(self.player)
        return f"{first} + {self.partner}" if self.partner_id else first

    @property
    def name(self) -> str:
        """Return the name that its first player, or its team, had that season."""
        return (self.team and self.team.name) or self.player.name

    @property
    def venue(self) -> str:
        return self.team.venue if self.team else ""

    @property
    def squad(self) -> list[Player]:
        return self.team.squad if self.team else []

    @property
    def player_ids(self) -> tuple[int, ...]:
        return (self.player_id, self.partner_id) if self.partner_id else (self.player_id,)


class Penalty(models.Model):
    """Takes league points from a player and their pair. Negative points are a bonus."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="penalties")
    player = models.ForeignKey(Player, models.RESTRICT, related_name="penalties")
    points = models.DecimalField(max_digits=9, decimal_places=2)
    reason = models.TextField()
    # Then it counts in the whole tournament's table, but has no say in who qualified.
    is_in_knockout = models.BooleanField(default=False)
    given_by = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        verbose_name_plural = "penalties"

    def __str__(self) -> str:
        text = f"{self.player}: {-float(self.points):+g}"
        return gettext("%s in the knockout") % text if self.is_in_knockout else text
