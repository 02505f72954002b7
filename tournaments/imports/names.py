"""Finds which of a league's players a file's names mean."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from django.utils.translation import gettext as _

from analytics.files.export import Person
from analytics.names import name_key, near_matches
from tournaments import limits, questions
from tournaments.errors import Invalid
from tournaments.imports.batches import Batch
from tournaments.imports.repeats import LeagueMatches
from tournaments.leagues.roster import Roster, check_sex_and_born
from tournaments.models import League, Player, Source, Tournament, texts

# New players are numbered from here until they are saved, so that they sort as their ids will.
_STAND_IN = 2**62


class Names:
    """Holds the player for each name. Until `settle`, a doubtful name has the likeliest one."""

    def __init__(self, league: League, batch: Batch) -> None:
        self.league, self.places, roster = league, _places(batch), Roster(league)
        for bot in league.players.filter(bot__isnull=False) if batch.is_export else ():
            roster.by_key[bot.key].append(bot)
        self.skipped = {p.pk for key in batch.skipped_names for p in roster.ever_called(key)}
        self.players: dict[Person, Player] = {}
        self.doubtful: list[tuple[list[Person], list[Player]]] = []
        named: defaultdict[str, list[Person]] = defaultdict(list)
        for person in sorted(self.places, key=lambda person: person.id or 0):
            named[name_key(person.name)].append(person)
        for key, people in named.items():
            try:
                self._find(people, roster.ever_called(key))
            except Invalid as error:
                raise Invalid(f"{self.places[people[0]]}: {error}") from error
        self._take_earlier_answers(list(league.tournaments.all()))
        self._number()

    def settle(self, tournaments: list[Tournament], matches: LeagueMatches) -> None:
        """Decide each doubtful name from the file's own tournaments, or else ask."""
        if not self.doubtful:
            return
        in_doubt = {person for people, _players in self.doubtful for person in people}
        others = {player.pk for who, player in self.players.items() if who not in in_doubt}
        seated = {pk for t in tournaments for old in matches.of(t) for s in old.sides for pk in s}

        def decide(doubt: tuple[list[Person], list[Player]]) -> None:
            people, players = doubt
            current = [each for each in players if each.key == name_key(people[0].name)]
            # Somebody whom the file calls by a new name is not meant by the old one too.
            possible = [each for each in players if each in current or each.pk not in others]
            playing = [each for each in possible if each.pk in seated]
            meant = next((each for each in (playing, current, possible) if len(each) == 1), None)
            self.players |= dict.fromkeys(people, meant[0] if meant else self._ask(*doubt))

        questions.for_each(self._take_earlier_answers(tournaments), decide)
        self._number()

    @property
    def settled(self) -> dict[str, int]:
        return {
            name_key(people[0].name): self.players[people[0]].pk for people, _p in self.doubtful
        }

    def put_in(self, league: League) -> dict[int, int]:
        """Save the new players, or move them from their stage. Return their ids by stand-in."""
        if self.new and self.new[0].pk:
            self.new[0].league.players.update(league=league)
        for player in self.new:
            player.league = league
        Player.objects.bulk_create(player for player in self.new if not player.pk)
        return {stand_in: player.pk for stand_in, player in enumerate(self.new, _STAND_IN)}

    def warnings(self) -> Iterator[str]:
        """Say where a new name may be a spelling of a name on the roster that the file lacks."""
        named = {each.pk for each in self.players.values()}
        roster = self.league.players.filter(bot=None).values_list("pk", "name")
        old = dict.fromkeys(name for pk, name in roster if pk not in named)
        message = _("“%(new)s” is new, and looks like “%(old)s”, who is already in the league.")
        new = [player.name for player in self.new]
        for one, other in near_matches([*old, *new]) if old and new else ():
            if one in old and other not in old:
                yield message % {"old": one, "new": other}

    def _find(self, people: list[Person], known: list[Player]) -> None:
        if people[0].id is None:
            groups = [(people, [each for each in known if _fits(people[0], each)])]
        else:
            groups = [([person], each) for person, each in _exported(people, known).items()]
        for group, players in groups:
            self.players |= dict.fromkeys(
                group, players[0] if players else _new(self.league, group[0])
            )
            if players[1:]:
                self.doubtful.append((group, players))

    def _take_earlier_answers(
        self, tournaments: list[Tournament]
    ) -> list[tuple[list[Person], list[Player]]]:
        """Use what was settled for these tournaments, and return the doubts that are left."""
        sources = Source.objects.filter(tournament__in=tournaments if self.doubtful else [])
        earlier = {each for source in sources for each in source.names.items()}
        left = []
        for people, players in self.doubtful:
            meant = [each for each in players if (name_key(people[0].name), each.pk) in earlier]
            if len(meant) == 1 and people[0].id is None:
                self.players |= dict.fromkeys(people, meant[0])
            else:
                left.append((people, players))
        return left

    def _ask(self, people: list[Person], players: list[Player]) -> Player:
        text = _("%(place)s: “%(name)s” could be more than one player. Who is it?")
        by_id = {str(each.pk): each for each in players}
        question = questions.Question(
            text % {"place": self.places[people[0]], "name": people[0].name},
            {pk: each.name_with_number for pk, each in by_id.items()} | {"new": _("Someone else")},
            about=people[0].id,
        )
        return by_id.get(questions.ask(question)) or _new(self.league, people[0])

    def _number(self) -> None:
        self.new = list({id(each): each for each in self.players.values() if not each.pk}.values())
        stand_ins = {id(player): number for number, player in enumerate(self.new, _STAND_IN)}
        ids = {who: player.pk or stand_ins[id(player)] for who, player in self.players.items()}
        self.ids_of = cache(lambda side: tuple(sorted([ids[person] for person in side])))
        self.by_id = dict(self.league.players.values_list("pk", "name"))
        self.by_id |= {ids[who]: player.name for who, player in self.players.items()}


def _places(batch: Batch) -> dict[Person, str]:
    places: dict[Person, str] = {}
    for part in batch.parts:
        penalised = (row for row, *_rest in part.penalties)
        for row in (*part.rows, *part.entrants, *part.substitutions, *penalised):
            if len(row.sides) > limits.SIDES:
                raise Invalid(f"{row.place}: " + _("a match has at most %d sides.") % limits.SIDES)
            for side in row.sides:
                for person in side:
                    places.setdefault(person, row.place)
    return places


def _exported(people: list[Person], known: list[Player]) -> dict[Person, list[Player]]:
    """Find the possible players for each of an export's people who share one name.

    The ids may be another site's, so they count only if all the other details agree. Club and
    number come next. People who are alike in these too are taken in the order of their ids.
    """
    by_id = {player.pk: player for player in known}
    if all(person.id in by_id and _fits(person, by_id[person.id]) for person in people):
        return {person: [by_id[person.id]] for person in people if person.id is not None}
    alike: defaultdict[tuple[str, str], tuple[list[Person], list[Player]]]
    alike = defaultdict(lambda: ([], []))
    for person in people:
        alike[_details(person)][0].append(person)
    for player in known:
        alike[_details(player)][1].append(player)
    found: dict[Person, list[Player]] = {}
    for theirs, ours in alike.values():
        if len(theirs) >= len(ours):
            found |= {person: [player] for person, player in zip(theirs, ours, strict=False)}
    for person in people:
        if person not in found:
            free = (player for player in known if [player] not in found.values())
            found[person] = [player for player in free if _fits(person, player)]
    return found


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
    check_sex_and_born(name, person.sex, person.born)
    details = {"club": club, "number": number, "sex": person.sex, "born": person.born}
    return Player(league=league, name=name, key=name_key(name), **details)
