"""Asking who is meant, when a typed name may be somebody else's or may be two names."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from analytics.names import clean_name, name_key, near_matches, plain
from tournaments import questions
from tournaments.leagues.roster import PlayerRef, Roster
from tournaments.leagues.sign_up_names import SignUpName
from tournaments.models import Player, Tournament
from tournaments.questions import Question

Entrants = Sequence[Sequence[PlayerRef]]

_BETWEEN_PARTNERS = re.compile(r"\s*([+/&])\s*|\s+(y|e|and|con|with|[-–])\s+", re.IGNORECASE)
_SOMEONE_ELSE = "new"


def players_meant(
    tournament: Tournament,
    entrants: Entrants,
    entered: Collection[int] = (),
    *,
    with_numbers: bool = False,
    is_sign_up: bool = False,
    on_this_phone: Collection[int] = (),
) -> list[list[Player]]:
    """Return each entrant's players, adding those who are new. Lock the league first.

    An organiser cannot mean the players who are `entered` already. Someone signing up can.
    Questions quote membership numbers only `with_numbers`, which is for organisers.
    """
    if not entrants:
        return []
    roster = Roster(tournament.league)
    # “Fox & Hounds B” is neither two players nor a misspelling of “Fox & Hounds A”.
    if not questions.is_at_a_page() or (tournament.is_team_event and not is_sign_up):
        return [[roster.player(who) for who in entrant] for entrant in entrants]
    if tournament.is_played_in_pairs:
        entrants = _split_pairs(roster, entrants)
    everyone = [who for entrant in entrants for who in entrant]
    alike, taken = _look_alikes(roster, everyone), set(entered)
    signer: Player | None = None

    def find(numbered: tuple[int, PlayerRef]) -> Player:
        nonlocal signer
        place, who = numbered
        if who.id is not None:
            return roster.player(who)
        similar = alike[name_key(who.name)]
        if is_sign_up:
            name = SignUpName(roster, who, place > 0, entered, on_this_phone, signer)
            signer = name.player(similar)
            return signer
        player = _ask_the_organiser(roster, who, place, similar, taken, with_numbers=with_numbers)
        taken.add(player.pk)
        return player

    if is_sign_up and len({plain(who.name) for who in everyone}) == 1:
        # Who a partner of the same name can be depends on the answer about the first.
        return [list(map(find, enumerate(everyone)))]
    players = iter(questions.for_each(enumerate(everyone), find))
    return [[next(players) for _who in entrant] for entrant in entrants]


def _ask_the_organiser(
    roster: Roster,
    who: PlayerRef,
    place: int,
    alike: list[Player],
    taken: set[int],
    *,
    with_numbers: bool,
) -> Player:
    found, name = roster.candidates(who), clean_name(who.name)
    free = [player for player in found or alike if player.pk not in taken]
    if not (found or alike) or (len(found) == 1 and free):
        return roster.player(who)
    shown = {p: p.name_with_number if with_numbers else p.full_name for p in found or alike}
    if not free:
        text = _("“%(entered)s” is already on the list. Is “%(name)s” someone else?")
        text %= {"entered": shown[(found or alike)[0]], "name": name}
    elif found:
        text = _("More than one player is called “%s”. Which is this?") % name
    else:
        text = _("“%s” is new here, and looks like a name that the league has. Who is it?") % name
    return _choose(roster, who, place, text, {player: shown[player] for player in free})


def _choose(
    roster: Roster, who: PlayerRef, place: int, text: str, offered: dict[Player, str]
) -> Player:
    # By position, because a player added earlier in this list gets a new id each time it is sent.
    choices = {str(index): label for index, label in enumerate(offered.values())}
    choices[_SOMEONE_ELSE] = _("Someone else")
    answer = questions.ask(Question(text, choices, about=(place, list(choices.values()))))
    if answer == _SOMEONE_ELSE:
        return roster.add(who)
    return roster.complete(list(offered)[int(answer)], who)


def _look_alikes(roster: Roster, everyone: list[PlayerRef]) -> defaultdict[str, list[Player]]:
    """Return, by each new name's key, the players whose name it may be a spelling of."""
    typed = {name_key(who.name) for who in everyone if who.id is None}
    new = sorted(key for key in typed if not roster.by_key[key])
    old = [player.key for player in roster.by_id.values() if player.key not in typed]
    alike: defaultdict[str, list[Player]] = defaultdict(list)
    for one, other in near_matches([*old, *new]) if new else ():
        if one not in typed and other in typed:
            alike[other] += roster.by_key[one]
    return alike


def _split_pairs(roster: Roster, entrants: Entrants) -> Entrants:
    """Ask about `Pepe+Luis` and the like: once for all that have the same mark between them."""
    by_mark: defaultdict[str, dict[int, list[PlayerRef]]] = defaultdict(dict)
    for index, (who, *partners) in enumerate(entrants):
        mark = _BETWEEN_PARTNERS.search(who.name.strip())
        if mark and not partners and not roster.candidates(who):
            halves = [mark.string[: mark.start()], mark.string[mark.end() :]]
            if all(halves):
                by_mark[mark[0].strip().lower()][index] = [replace(who, name=n) for n in halves]

    def ask(pairs: dict[int, list[PlayerRef]]) -> dict[int, list[PlayerRef]]:
        names = ", ".join(f"“{clean_name(entrants[index][0].name)}”" for index in pairs)
        text = _("Two players, or one name? %s") % names
        choices = {"pair": _("Two players"), "one": _("One name, of a player or a team")}
        return pairs if questions.ask(Question(text, choices)) == "pair" else {}

    split = {
        i: pair for each in questions.for_each(by_mark.values(), ask) for i, pair in each.items()
    }
    return [split.get(index, entrant) for index, entrant in enumerate(entrants)]
