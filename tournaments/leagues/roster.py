"""Finding the players of a league or of a tournament, and adding those who are new."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from analytics.names import clean_name, name_key, tags
from tournaments import limits
from tournaments.errors import Invalid
from tournaments.models import (
    League,
    Player,
    Registration,
    Seat,
    Spelling,
    Tournament,
    texts,
)

FIRST_YEAR_OF_BIRTH = 1900
_PUNCTUATION = re.compile("[^A-Za-z0-9]")
_SEATS_WORTH_LISTING = 20_000  # With more, it is quicker to look for one seat of each player.


@dataclass(frozen=True)
class PlayerRef:
    """Names a player: by id, or by name with the club or number that tells namesakes apart."""

    name: str = ""
    club: str = ""
    number: str = ""
    id: int | None = None
    # These two are kept for the categories. They never tell namesakes apart.
    sex: str = field(default="", kw_only=True)
    born: int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class TeamRef(PlayerRef):
    """Names a team, which is on the roster as a player is, with its venue and its squad."""

    venue: str = ""
    players: tuple[PlayerRef, ...] = ()


class Roster:
    """A league's players, read once. Lock the league first."""

    def __init__(self, league: League) -> None:
        self.league = league
        self.by_id: dict[int, Player] = {}
        self.by_key: defaultdict[str, list[Player]] = defaultdict(list)
        for player in league.players.filter(bot=None).order_by("pk"):
            self._index(player)
        self._formerly: defaultdict[str, list[Player]] = defaultdict(list)
        for pk, key in Spelling.objects.filter(player__league=league).values_list("player", "key"):
            self._formerly[key].append(self.by_id[pk])
        as_shown = defaultdict(list)
        for player in self.by_id.values():
            for key in _as_shown(player):
                as_shown[key].append(player)
        # An old spelling, or "Pedro Gil (Norte)", finds a player only if nobody has that name now.
        for key, players in (as_shown | self._formerly).items():
            self.by_key.setdefault(key, list(dict.fromkeys(players)))

    def ever_called(self, key: str) -> list[Player]:
        """Return those whom the name finds, and then those who had it before."""
        return list(dict.fromkeys([*self.by_key.get(key, ()), *self._formerly.get(key, ())]))

    def player(self, who: PlayerRef) -> Player:
        """Return the player who is meant, and add them if they are new."""
        if who.id is not None:
            if who.id not in self.by_id:
                raise Invalid(_("This league has no player with id %d.") % who.id)
            return self.by_id[who.id]
        found = self.candidates(who)
        if len(found) > 1:
            raise _namesakes(clean_name(who.name), found)
        return self.complete(found[0], who) if found else self.add(who)

    def add(self, who: PlayerRef) -> Player:
        name, club, number = _checked(who)
        check_sex_and_born(name, who.sex, who.born)
        new = self.league.players.create(
            name=name, key=name_key(name), club=club, number=number, sex=who.sex, born=who.born
        )
        self._index(new)
        self.tag(new)
        return new

    def complete(self, player: Player, who: PlayerRef) -> Player:
        """Give the player the details that they lacked. Those that they have stay."""
        name, club, number = _checked(who)
        check_sex_and_born(name, who.sex, who.born)
        given = {"club": club, "number": number, "sex": who.sex, "born": who.born}
        if lacked := [key for key, value in given.items() if value and not getattr(player, key)]:
            for key in lacked:
                setattr(player, key, given[key])
            player.save()
            self.tag(player)
        return player

    def candidates(self, who: PlayerRef) -> list[Player]:
        """Return the players of that name whose club and number do not rule them out."""
        name, club, number = _checked(who)
        found = [p for p in self.by_key[name_key(name)] if not _differ(p, club, number)]
        if numbered := [player for player in found if has_number(player, number)]:
            return numbered
        found = [player for player in found if not (number and player.number)]
        if not club:
            return found
        members = [player for player in found if name_key(player.club) == name_key(club)]
        return members or [player for player in found if not player.club]

    def _index(self, player: Player) -> None:
        self.by_id[player.pk] = player
        self.by_key[player.key].append(player)

    def tag(self, player: Player) -> None:
        """Bring the tags of the player and their namesakes up to date."""
        namesakes = [each for each in self.by_key[player.key] if each.key == player.key]
        _store_tags(namesakes, _teams_of(namesakes) if namesakes[1:] else {})


def has_number(player: Player, number: str) -> bool:
    """Say whether this is the player's membership number, whatever its case and punctuation."""
    return "" != number_key(player.number) == number_key(number)


def number_key(number: str) -> str:
    """Return a key that is equal for numbers that differ only in case and punctuation."""
    if number.isascii() and (key := _PUNCTUATION.sub("", number)):
        return key.lower()  # The same as below, and quick enough for a federation's thousands.
    key = name_key(number)
    return "".join(filter(str.isalnum, key)) or key


def check_sex_and_born(name: str, sex: str, born: int | None) -> None:
    if sex not in ("", *Player.Sex.values):
        raise Invalid(_("The sex of “%s” must be f or m.") % name)
    last = timezone.localdate().year
    if born is not None and not FIRST_YEAR_OF_BIRTH <= born <= last:
        message = _("The year of birth of “%(name)s” must be from %(first)d to %(last)d.")
        raise Invalid(message % {"name": name, "first": FIRST_YEAR_OF_BIRTH, "last": last})


def tag_namesakes(league: League) -> None:
    """Bring the tags up to date, after names were added or changed other than by a `Roster`."""
    people = league.players.filter(bot=None)
    shared = people.values("key").annotate(count=Count("pk")).filter(count__gt=1).values("key")
    found = people.filter(Q(key__in=shared) | ~Q(tag="")).order_by("key", "pk")
    teams = _teams_of(found)
    for _key, namesakes in groupby(found, lambda player: player.key):
        _store_tags(list(namesakes), teams)


def tags_from(details: Sequence[str]) -> list[str]:
    """Return the tags of all who share one name, given each one's club or team."""
    return tags([[each] for each in details]) if details[1:] else [""]


def _teams_of(players: Iterable[Player]) -> dict[int, str]:
    """Return the present name of the team that each player last joined."""
    found = Registration.objects.filter(player__in=players).oldest_first()
    return dict(found.values_list("player", "team__player__name"))


def _store_tags(namesakes: list[Player], teams: Mapping[int, str]) -> None:
    # Everybody sees a tag, so it is never made from a membership number.
    details = [each.club or teams.get(each.pk, "") for each in namesakes]
    for player, tag in zip(namesakes, tags_from(details), strict=True):
        if player.tag != tag:
            player.tag = tag
            player.save(update_fields=["tag"])


def _checked(who: PlayerRef) -> tuple[str, str, str]:
    club, number = (texts.checked_line(text, limits.NAME_LENGTH) for text in (who.club, who.number))
    return texts.checked_name(who.name), club, number


def _differ(player: Player, club: str, number: str) -> bool:
    """Say whether the clubs differ. Two clubs may each have given out the same number."""
    return bool(number and club and player.club) and name_key(player.club) != name_key(club)


def _as_shown(player: Player) -> set[str]:
    """Return the keys of the name with its tag or its club, as in "Pedro Gil (Norte)"."""
    details = {player.tag, player.club} - {""}
    return {name_key(Player.label(player.name, detail)) for detail in details}


def one_of(players: QuerySet[Player], who: PlayerRef) -> Player:
    """Return the one of these players who is meant. Nobody is added."""
    key = name_key(who.name)
    meant = Q(key=key) | Q(spellings__key=key) if who.id is None else Q(pk=who.id)
    named = list(players.filter(meant).distinct().order_by("pk"))
    if not named and who.id is None and key.endswith(")"):
        named = [each for each in players.distinct().order_by("pk") if key in _as_shown(each)]
    found = [
        player
        for player in named
        if name_key(who.club) in ("", name_key(player.club))
        and (not who.number or has_number(player, who.number))
    ]
    if len(found) > 1:
        raise _namesakes(who.name, found)
    if not found:
        raise Invalid(_("“%s” is not among these players.") % (who.id or clean_name(who.name)))
    return found[0]


def entered(tournament: Tournament) -> QuerySet[Player]:
    entrants = tournament.entrants
    return Player.objects.filter(
        Q(pk__in=entrants.values("player")) | Q(pk__in=entrants.values("partner"))
    )


def taking_part(tournament: Tournament) -> QuerySet[Player]:
    """Return the players who are entered or were replaced and, on a ladder, all who played."""
    if not tournament.is_ladder:
        replaced = tournament.entrants.values("substitutions__player_out")
        return entered(tournament) | Player.objects.filter(pk__in=replaced)
    seats = Seat.objects.filter(match__tournament=tournament)
    if seats[_SEATS_WORTH_LISTING:].exists():
        seated = Q(Exists(seats.filter(player=OuterRef("pk"))))
    else:
        seated = Q(pk__in=seats.values("player"))
    return tournament.league.players.filter(seated | Q(pk__in=entered(tournament)))


def _namesakes(name: str, players: list[Player]) -> Invalid:
    choices = "; ".join(f"{player.full_name}, id {player.pk}" for player in players)
    message = _("“%(name)s” could be more than one player: %(choices)s. Say which.")
    return Invalid(message % {"name": name, "choices": choices})
