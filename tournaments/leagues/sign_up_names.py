"""Asking somebody who signs up whether they are a player that the league already has.

Anybody may hold a sign-up link. So a question never quotes a membership number, and in a private
league it quotes no name or club but what was typed, or what was signed up from the same phone.
"""

from collections.abc import Collection
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from analytics.names import clean_name, name_key, plain
from tournaments import questions
from tournaments.errors import Invalid
from tournaments.leagues.roster import PlayerRef, Roster, has_number
from tournaments.models import Player
from tournaments.questions import Question

_SOMEONE_ELSE = "new"
_ONE_OF_SEVERAL = "several"


@dataclass(frozen=True)
class SignUpName:
    """One name of a sign-up. `entered` and `on_this_phone` hold players' ids.

    For a partner's name, `signer` is the player who is signing up, once that is known.
    """

    roster: Roster
    who: PlayerRef
    is_partner: bool
    entered: Collection[int]
    on_this_phone: Collection[int]
    signer: Player | None = None

    def player(self, look_alikes: list[Player]) -> Player:
        """Ask whenever the league has that name, unless a membership number settles it."""
        namesakes = [each for each in self._namesakes() if each != self.signer]
        numbered = [each for each in namesakes if has_number(each, self.who.number)]
        # Two clubs may each have given out the same number.
        settled = [each for each in numbered if not self.who.club or self._may_be_of_club(each)]
        if len(settled) == 1:
            return self.roster.complete(settled[0], self.who)
        found = numbered or namesakes
        # A club that nobody of this name has rules nobody out, since it may be written another way.
        if self.who.club and any(map(self._is_of_club, found)):
            found = list(filter(self._may_be_of_club, found))
        if not found and self.roster.league.is_public:
            found = [each for each in look_alikes if each != self.signer]
        if found and (chosen := self._ask_which(found)):
            return self.roster.complete(chosen, self.who)
        return self.roster.add(self._told_apart())

    @property
    def _name(self) -> str:
        return clean_name(self.who.name)

    def _namesakes(self) -> list[Player]:
        """Include “John Brown (Junior)”, who may well type “John Brown” the next time."""
        name, everyone = plain(self._name), self.roster.by_id.values()
        same = self.roster.by_key[name_key(self._name)]
        same = same or [each for each in everyone if plain(each.name) == name]
        return list(dict.fromkeys([*same, *filter(self._addition, everyone)]))

    def _addition(self, player: Player) -> str:
        """Return what the player added to the name that was typed, without accents."""
        name, start = plain(player.name), f"{plain(self._name)} ("
        return name.removeprefix(start).removesuffix(")") if name.startswith(start) else ""

    def _is_of_club(self, player: Player) -> bool:
        return name_key(player.club) == name_key(self.who.club)

    def _may_be_of_club(self, player: Player) -> bool:
        return not player.club or self._is_of_club(player)

    def _ask_which(self, found: list[Player]) -> Player | None:
        is_public = self.roster.league.is_public
        closest = [each for each in found if not self._addition(each)] or found
        offered = {each: each.full_name for each in found} if is_public else self._as_typed(found)
        offered |= {each: str(each) for each in found if each.pk in self.on_this_phone}
        # By position, because a player added earlier gets a new id each time the form is sent.
        choices = {str(at): self._label(*each) for at, each in enumerate(offered.items())}
        if len(offered) < len(found):
            choices[_ONE_OF_SEVERAL] = (
                _("Another player of that name who is already in this league")
                if offered
                else _("A player of that name who is already in this league")
            )
        choices[_SOMEONE_ELSE] = _("Someone else, who is new here")
        entered = [each for each in closest if each.pk in self.entered]
        name = (entered or closest)[0].name if is_public else self._name
        text = self._question(has_signed_up=bool(entered)) % name
        answer = questions.ask(Question(text, choices, (self.is_partner, list(choices.values()))))
        if answer == _ONE_OF_SEVERAL:
            return self._ask_for_a_detail([each for each in found if each not in offered])
        return None if answer == _SOMEONE_ELSE else list(offered)[int(answer)]

    def _as_typed(self, found: list[Player]) -> dict[Player, str]:
        """Describe the one player, if there is one, whom the typed words alone tell apart."""
        if len(found) == 1:
            return {found[0]: self._name}
        same_name = [each for each in found if not self._addition(each)]
        fitting = list(filter(self._is_of_club, same_name))
        fitting = fitting or [each for each in same_name if not each.club]
        if len(fitting) != 1:
            return {}
        if fitting[0].club:
            text = _("%(name)s of %(club)s, with nothing added to the name")
        else:
            text = _("%(name)s, with no club and nothing added to the name")
        return {fitting[0]: text % {"name": self._name, "club": clean_name(self.who.club)}}

    def _ask_for_a_detail(self, found: list[Player]) -> Player:
        text = _(
            "Which “%s”? Type the club, the membership number, or what stands in brackets after "
            "the name."
        )
        answer = questions.ask(Question(text % self._name, about=self.is_partner))
        detail = plain(answer).strip("() ")
        fitting = [
            each
            for each in found
            if has_number(each, answer)
            or (detail and detail in (self._addition(each), plain(each.club), plain(each.tag)))
        ]
        if len(fitting) != 1:
            message = _("That does not tell us which “%s” is meant. Try again, or ask at the desk.")
            raise Invalid(message % self._name)
        return fitting[0]

    def _question(self, *, has_signed_up: bool) -> str:
        if has_signed_up and self.is_partner:
            return _(
                "Somebody called “%s” has already signed up for this event. Is that your partner?"
            )
        if has_signed_up:
            return _("Somebody called “%s” has already signed up for this event. Was that you?")
        if self.is_partner:
            return _("We already have a player called “%s”. Is that your partner, or someone else?")
        return _("We already have a player called “%s”. Is that you, or someone else?")

    def _label(self, player: Player, shown: str) -> str:
        """Word the answer so that a newcomer of the same name could not truthfully choose it."""
        if self.is_partner:
            if player.pk in self.entered:
                return _("My partner signed up earlier, as %s") % shown
            return _("My partner has played here before, as %s") % shown
        if player.pk in self.entered:
            return _("I signed up earlier, as %s") % shown
        return _("I have played here before, as %s") % shown

    def _told_apart(self) -> PlayerRef:
        """Ask a new player who has a namesake for more of a name, unless their clubs differ."""
        namesakes = self.roster.by_key[name_key(self._name)]
        clubs = {"", *(name_key(each.club) for each in namesakes)}
        if not namesakes or name_key(self.who.club) not in clubs:
            return self.who
        text = _(
            "Another player is called “%s”. Add something that tells the two apart, such as a "
            "second surname or a nickname. Everybody will see it."
        )
        if self.is_partner:
            text = _(
                "Your partner is not the only “%s”. Add something to your partner's name, such as "
                "a second surname or a nickname. Everybody will see it."
            )
        labels, name = {name_key(str(each)) for each in namesakes}, self._name
        while True:
            answer = questions.ask(Question(text % name, about=self.is_partner))
            name = f"{name} ({answer})"
            if not (self.roster.by_key[name_key(name)] or name_key(name) in labels):
                return replace(self.who, name=name)
