"""Which of a federation's players each player of its clubs is. Their number is their licence.

Only an organiser's answers are stored. The rest is worked out from the rosters as they stand.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from enum import StrEnum
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from tournaments.cache import cached
from tournaments.errors import Conflict, Invalid
from tournaments.federations import clubs
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import number_key, tag_namesakes
from tournaments.models import Affiliation, Entrant, League, Player, SettledLicence, Spelling

Answer = int | Literal["new", "nobody"]  # A number is the id of the federation's player.


class State(StrEnum):
    MATCHED = "matched"
    NEW = "new"  # The federation knows neither the number nor the name, and will enrol them.
    SETTLED = "settled"
    LEFT_OUT = "left-out"
    NO_NUMBER = "no-number"
    OTHER_NAME = "other-name"
    OTHER_NUMBER = "other-number"
    HELD_TWICE = "held-twice"


ANSWERED = {State.SETTLED, State.LEFT_OUT}
UNSETTLED = {State.NO_NUMBER, State.OTHER_NAME, State.OTHER_NUMBER, State.HELD_TWICE}


class Licence(NamedTuple):
    """Holds ids: a club's player, the federation's player, and those whom they might be."""

    player: int
    state: State
    counts_as: int | None = None
    candidates: Sequence[int] = ()


class ShownLicence(NamedTuple):
    """Is a `Licence` with the players themselves. Only the federation's organisers may see it."""

    player: Player
    state: State
    counts_as: Player | None
    candidates: list[Player]


class _Person(NamedTuple):
    pk: int
    number: str  # Folded.
    names: set[str]  # The keys of their name and of its old spellings.


def of_clubs(federation: League) -> list[Licence]:
    """List the licence of every person in the federation's clubs, oldest first."""
    if not (club_ids := clubs.ids(federation)):
        return []
    return _matched(federation, _read(people([federation.pk])), _read(people(club_ids)))


def _matched(federation: League, roster: list[_Person], in_clubs: list[_Person]) -> list[Licence]:
    by_number: defaultdict[str, list[_Person]] = defaultdict(list)
    by_name: defaultdict[str, list[int]] = defaultdict(list)
    for own in roster:
        by_number[own.number].append(own)
        for name in own.names:
            by_name[name].append(own.pk)
    settled = SettledLicence.objects.filter(affiliation__federation=federation)
    answers = {
        (player, number_key(number)): counts_as
        for player, number, counts_as in settled.values_list("player", "number", "counts_as")
    }

    def licence(person: _Person) -> Licence:
        pk, number, names = person
        if (pk, number) in answers:
            answer = answers[pk, number]
            return Licence(pk, State.SETTLED if answer else State.LEFT_OUT, answer)
        if number and (holders := by_number.get(number)):
            named = [each.pk for each in holders if not names.isdisjoint(each.names)]
            if len(named) == 1:
                return Licence(pk, State.MATCHED, named[0])
            if named:
                return Licence(pk, State.HELD_TWICE, None, named)
            return Licence(pk, State.OTHER_NAME, None, [each.pk for each in holders])
        namesakes = sorted({each for name in names for each in by_name.get(name, ())})
        if not number:
            return Licence(pk, State.NO_NUMBER, None, namesakes)
        return Licence(pk, State.OTHER_NUMBER if namesakes else State.NEW, None, namesakes)

    return list(map(licence, in_clubs))


def with_players(found: Sequence[Licence]) -> list[ShownLicence]:
    ids = {pk for each in found for pk in (each.player, each.counts_as or 0, *each.candidates)}
    players = Player.objects.select_related("league").in_bulk(ids)
    return [
        ShownLicence(
            players[each.player],
            each.state,
            players.get(each.counts_as or 0),
            [players[pk] for pk in each.candidates if pk in players],
        )
        for each in found
        if each.player in players
    ]


def identities(federation: League) -> dict[str, str]:
    """Return the key of the federation's player by that of each club's player who counts."""

    def find() -> dict[str, str]:
        return {str(e.player): str(e.counts_as) for e in of_clubs(federation) if e.counts_as}

    return cached(federation, "identities", find)


def identities_among(federation: League, wanted: Q) -> dict[int, int]:
    """Do as `identities` does, by id, for a few of the clubs' players. It reads only namesakes."""
    if not (club_ids := clubs.ids(federation)):
        return {}
    in_clubs = _read(people(club_ids).filter(wanted))
    names = {name for person in in_clubs for name in person.names}
    found = _matched(federation, _read(people([federation.pk]).filter(_called(names))), in_clubs)
    return {each.player: each.counts_as for each in found if each.counts_as}


def in_clubs_as(player: Player) -> list[int]:
    """List the ids of the clubs' players who count as this player of their federation."""
    names = {player.key, *player.spellings.values_list("key", flat=True)}
    settled = SettledLicence.objects.filter(counts_as=player).values("player")
    found = identities_among(player.league, _called(names) | Q(pk__in=settled))
    return [pk for pk, counts_as in found.items() if counts_as == player.pk]


def _called(names: set[str]) -> Q:
    return Q(key__in=names) | Q(pk__in=Spelling.objects.filter(key__in=names).values("player"))


def people(league_ids: Sequence[int]) -> QuerySet[Player]:
    """Return the players of these leagues who are neither bots nor teams."""
    teams = Entrant.objects.filter(tournament__league__in=league_ids).exclude(tournament__card={})
    found = Player.objects.filter(league__in=league_ids, bot=None)
    return found.exclude(pk__in=teams.values("player"))


def _read(players: QuerySet[Player]) -> list[_Person]:
    found: dict[int, _Person] = {}
    rows = players.order_by("pk").values_list("pk", "number", "key", "spellings__key")
    for pk, number, key, spelling in rows:
        found.setdefault(pk, _Person(pk, number_key(number), {key})).names.add(spelling or key)
    return list(found.values())


def enrol(federation: League) -> bool:
    """Put the clubs' new licences on the roster, and fill in a missing sex or year of birth.

    Return whether there was anything to do. Only then does it take the lock.
    """
    found = of_clubs(federation)
    if not (any(each.state is State.NEW for each in found) or _completed(federation, found)):
        return False
    with lock_league(federation.pk):
        found = of_clubs(federation)
        completed = _completed(federation, found)
        Player.objects.bulk_update(completed, ["sex", "born"], batch_size=200)
        Player.objects.bulk_create(_newcomers(federation, found))
        tag_namesakes(federation)
    return True


def _newcomers(federation: League, found: Sequence[Licence]) -> Iterator[Player]:
    """Yield the first holder of each new number. A namesake from another club is left in doubt."""
    new = [each.player for each in found if each.state is State.NEW]
    numbers: set[str] = set()
    club_by_name: dict[str, int] = {}
    for _pk, player in sorted(Player.objects.select_related("league").in_bulk(new).items()):
        if (number := number_key(player.number)) in numbers:
            continue
        if club_by_name.setdefault(player.key, player.league_id) == player.league_id:
            numbers.add(number)
            yield _copy(player, federation)


def _completed(federation: League, found: Sequence[Licence]) -> list[Player]:
    """Return, unsaved, the federation's players of whom a club knows something that it does not."""
    if not (counts_as := {each.player: each.counts_as for each in found if each.counts_as}):
        return []
    known = people(clubs.ids(federation)).exclude(sex="", born=None).order_by("pk")
    own = {pk: (sex, born) for pk, sex, born in federation.players.values_list("pk", "sex", "born")}
    details = dict(own)
    for pk, sex, born in known.values_list("pk", "sex", "born"):
        if (person := counts_as.get(pk)) and person in details:
            old_sex, old_born = details[person]
            details[person] = (old_sex or sex, old_born or born)
    return [
        Player(pk=pk, sex=sex, born=born)
        for pk, (sex, born) in details.items()
        if (sex, born) != own[pk]
    ]


def _copy(player: Player, federation: League) -> Player:
    same = {name: getattr(player, name) for name in ("name", "key", "number", "sex", "born")}
    return Player(league=federation, club=player.club or player.league.name, **same)


def settle(federation: League, player_id: int, answer: Answer) -> None:
    """Say who a club's player is. The answer holds until the club changes their number."""
    with lock_league(federation.pk):
        player = people(clubs.ids(federation)).filter(pk=player_id).first()
        if player is None:
            raise Conflict(_("This player is no longer in one of the federation's clubs."))
        counts_as = None
        if answer == "new":
            counts_as = (_own_copy(player, federation) or _add(player, federation)).pk
        elif answer != "nobody":
            if not people([federation.pk]).filter(pk=answer).exists():
                raise Invalid(_("This league has no player with id %d.") % answer)
            counts_as = answer
        stored = {
            "affiliation": Affiliation.objects.get(club=player.league_id),
            "counts_as_id": counts_as,
            "number": player.number,
        }
        SettledLicence.objects.update_or_create(player=player, defaults=stored)


def _own_copy(player: Player, federation: League) -> Player | None:
    """Find the player whom an earlier answer enrolled, if they still stand for nobody else."""
    copy = _copy(player, federation)
    alike = people([federation.pk]).filter(
        Q(born=None) | Q(born=copy.born),
        key=copy.key,
        club=copy.club,
        number__in=("", copy.number),
        sex__in=("", copy.sex),
        seats=None,
    )
    return next(
        (each for each in alike.order_by("-pk") if {*in_clubs_as(each)} <= {player.pk}), None
    )


def _add(player: Player, federation: League) -> Player:
    """Enrol the player, without their number if that is already somebody else's licence."""
    new = _copy(player, federation)
    if number_key(new.number) in map(
        number_key, federation.players.values_list("number", flat=True)
    ):
        new.number = ""
    new.save()
    tag_namesakes(federation)
    return new


def at_one_table(players: Sequence[str], known: Mapping[str, str]) -> list[str]:
    """Rename the players of a match. Two who would be one person both keep their club's keys."""
    renamed = [known.get(each, each) for each in players]
    if len(set(renamed)) == len(renamed):
        return renamed
    pairs = zip(players, renamed, strict=True)
    return [new if renamed.count(new) == 1 else old for old, new in pairs]
