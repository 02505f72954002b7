"""Finds which of a league's players a file's names mean. Nothing is written here."""

from collections import defaultdict
from collections.abc import Collection, Iterator

from django.utils.translation import gettext as _

from analytics.files.export import Person
from analytics.names import name_key, near_matches
from tournaments import limits, texts
from tournaments.errors import Invalid
from tournaments.imports.batches import Batch
from tournaments.leagues.roster import Roster
from tournaments.models import League, Player


def find_players(league: League, batch: Batch) -> dict[Person, Player]:
    """Return the player for each name. New players are not saved."""
    places = _places(batch)
    named: defaultdict[str, list[Person]] = defaultdict(list)
    for person in sorted(places, key=lambda person: person.id or 0):
        named[name_key(person.name)].append(person)
    roster = Roster(league)
    for bot in league.players.filter(bot__isnull=False) if batch.is_export else ():
        roster.by_key[bot.key].append(bot)
    players: dict[Person, Player] = {}
    for key, people in named.items():
        known = roster.by_key[key]
        try:
            if people[0].id is not None:
                players |= _exported(league, people, known)
            else:
                player = _only_one(people[0], [each for each in known if _fits(people[0], each)])
                players |= dict.fromkeys(people, player or _new(league, people[0]))
        except Invalid as error:
            raise Invalid(f"{places[people[0]]}: {error}") from error
    return players


def look_alikes(league: League, players: Collection[Player]) -> Iterator[tuple[str, str]]:
    """Yield each roster name that the file lacks with a new name that may be a spelling of it."""
    new, named = [each for each in players if not each.pk], {each.pk for each in players}
    roster = league.players.filter(bot=None).values_list("pk", "name")
    old = [name for pk, name in roster if pk not in named]
    known = set(old)
    for one, other in near_matches([*old, *(player.name for player in new)]) if old and new else ():
        if one in known and other not in known:
            yield one, other


def _places(batch: Batch) -> dict[Person, str]:
    places: dict[Person, str] = {}
    for part in batch.parts:
        for row in (
            *part.rows,
            *part.fixtures,
            *part.entrants,
            *(row for row, *_rest in part.penalties),
        ):
            if len(row.sides) > limits.SIDES:
                raise Invalid(f"{row.place}: " + _("a match has at most %d sides.") % limits.SIDES)
            for side in row.sides:
                for person in side:
                    places.setdefault(person, row.place)
    return places


def _exported(league: League, people: list[Person], known: list[Player]) -> dict[Person, Player]:
    """Find a different player for each of an export's people who share one name.

    The ids may be another site's, so they count only if all the other details agree. Club and
    number come next. People who are alike in these too are taken in the order of their ids.
    """
    by_id = {player.pk: player for player in known}
    if all(person.id in by_id and _fits(person, by_id[person.id]) for person in people):
        return {person: by_id[person.id] for person in people if person.id is not None}
    alike: defaultdict[tuple[str, str], tuple[list[Person], list[Player]]]
    alike = defaultdict(lambda: ([], []))
    for person in people:
        alike[_details(person)][0].append(person)
    for player in known:
        alike[_details(player)][1].append(player)
    found: dict[Person, Player] = {}
    for theirs, ours in alike.values():
        if len(theirs) >= len(ours):
            found |= zip(theirs, ours, strict=False)
    taken = {player.pk for player in found.values()}
    free = [player for player in known if player.pk not in taken]
    for person in people:
        if person not in found:
            meant = _only_one(person, [player for player in free if _fits(person, player)])
            free = [player for player in free if player is not meant]
            found[person] = meant or _new(league, person)
    return found


def _only_one(person: Person, players: list[Player]) -> Player | None:
    if len(players) > 1:
        choices = "; ".join(player.name_with_number for player in players)
        message = _(
            "“%(name)s” could be more than one player: %(choices)s. Rename one of them in the "
            "league, and use that name in the file."
        )
        raise Invalid(message % {"name": person.name, "choices": choices})
    return players[0] if players else None


def _details(who: Person | Player) -> tuple[str, str]:
    # A spreadsheet drops a number's leading zeros.
    return name_key(who.club), name_key(who.number).lstrip("0")


def _fits(person: Person, player: Player) -> bool:
    """Say whether these may be one person: by number if both have one, and otherwise by club."""
    (club, number), (own_club, own_number) = _details(person), _details(player)
    if number and own_number:
        return number == own_number
    return club == own_club or not (club and own_club)


def _new(league: League, person: Person) -> Player:
    name = texts.checked_name(person.name)
    club, number = (
        texts.checked_line(text, limits.NAME_LENGTH) for text in (person.club, person.number)
    )
    return Player(league=league, name=name, key=name_key(name), club=club, number=number)
