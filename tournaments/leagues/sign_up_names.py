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
from tournaments.leagues.roster import PlayerRef, Roster
from tournaments.models import Player
from tournaments.questions import Question

_SOMEONE_ELSE = "new"
_ONE_OF_SEVERAL = "several"


@dataclass(frozen=True)
class SignUpName:
    """One name of a sign-up. `entered` and `on_this_phone` hold players' ids."""

    roster: Roster
    who: PlayerRef
    is_partner: bool
    entered: Collection[int]
    on_this_phone: Collection[int]

    def player(self, look_alikes: list[Player]) -> Player:
        """Ask whenever the league has that name, unless a membership number settles it."""
        found = self._candidates()
        numbered = [each for each in found if "" != each.number == self.who.number.strip()]
        if len(numbered) == 1:
            return self.roster.complete(numbered[0], self.who)
        if not self.roster.league.is_public:
            look_alikes = [each for each in look_alikes if plain(each.name) == plain(self._name)]
        if (found or look_alikes) and (chosen := self._ask_which(found or look_alikes)):
            return self.roster.complete(chosen, self.who)
        return self.roster.add(self._told_apart())

    @property
    def _name(self) -> str:
        return clean_name(self.who.name)

    def _candidates(self) -> list[Player]:
        """Include “John Brown (Junior)”, who may well type “John Brown” the next time."""
        start = f"{name_key(self._name)} ("
        longer = (each.name for each in self.roster.by_id.values() if each.key.startswith(start))
        names = (replace(self.who, name=name) for name in (self._name, *longer))
        return list(dict.fromkeys(each for who in names for each in self.roster.candidates(who)))

    def _ask_which(self, found: list[Player]) -> Player | None:
        is_public = self.roster.league.is_public
        offered = {each: each.full_name for each in found if is_public}
        offered |= {each: str(each) for each in found if each.pk in self.on_this_phone}
        if len(found) == 1 and not offered:
            offered = {found[0]: self._name}
        # By position, because a player added earlier gets a new id each time the form is sent.
        choices = {str(at): self._label(*each) for at, each in enumerate(offered.items())}
        if len(offered) < len(found):
            choices[_ONE_OF_SEVERAL] = _("A player of that name who is already in this league")
        choices[_SOMEONE_ELSE] = _("Someone else, who is new here")
        entered = [each for each in found if each.pk in self.entered]
        name = (entered or found)[0].name if is_public else self._name
        text = self._question(has_signed_up=bool(entered)) % name
        answer = questions.ask(Question(text, choices, (self.is_partner, list(choices.values()))))
        if answer == _ONE_OF_SEVERAL:
            message = _(
                "More than one player is called “%s”. Give your club or your membership number, "
                "or ask at the desk."
            )
            raise Invalid(message % self._name)
        return None if answer == _SOMEONE_ELSE else list(offered)[int(answer)]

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
        labels, name = {name_key(str(each)) for each in namesakes}, self._name
        while True:
            answer = questions.ask(Question(text % name, about=self.is_partner))
            name = f"{name} ({answer})"
            if not (self.roster.by_key[name_key(name)] or name_key(name) in labels):
                return replace(self.who, name=name)
