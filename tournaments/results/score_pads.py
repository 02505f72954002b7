"""Saving a score pad, which was kept in a browser, as a match of a league's ladder."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictInt

from tournaments import games, labels, limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import planning
from tournaments.formats.ladder import LADDER
from tournaments.games import game_options
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Match, Result, Tournament, User
from tournaments.results import entering, logged_matches
from tournaments.results.entries import Entry
from tournaments.results.scoring_rules import keeping_in, score_warning


class ScorePad(BaseModel):
    """A pad as its page sends it. `end` is the target or, in a game without one, the hands."""

    id: str = Field(pattern=r"^[\w-]{1,40}$")
    game: str
    sides: list[list[str]] = Field(max_length=limits.SIDES)
    hands: list[list[StrictInt]]
    in_pairs: bool = False
    lowest_wins: bool = False
    end: StrictInt | None = None
    played_at: datetime | None = None

    def rules(self) -> dict[str, Any]:
        rules = chosen_rules(self.game, in_pairs=self.in_pairs)
        if self.end is not None:
            rules[ends_by(self.game)] = self.end
        if self.lowest_wins and self.game == games.OTHER:
            rules |= games.LOWEST_WINS
        return rules


def ends_by(game: str) -> str:
    """Name the option that ends a match of the game."""
    return "hands" if "hands" in game_options.by_game()[game] else "target"


def chosen_rules(game: str, *, in_pairs: bool) -> dict[str, Any]:
    has_choice = "teams" in game_options.by_game()[game]
    return {"teams": "yes" if in_pairs else "no"} if has_choice else {}


def ladders_for(league: League, game: str, rules: Mapping[str, Any]) -> list[Tournament]:
    """Return the open ladders that count scores as a pad with these rules does, newest first."""

    def counting(chosen: Mapping[str, Any]) -> tuple[bool, bool]:
        return games.lowest_wins(game, chosen), keeping_in(game, chosen).wipes

    found = league.tournaments.filter(format=LADDER.name, game=game, is_for_bots=False, best_of=1)
    found = found.exclude(status=Tournament.Status.FINISHED).order_by("-pk")
    return [ladder for ladder in found if counting(ladder.rules) == counting(rules)]


def save(
    pad: ScorePad, league: League, ladder_id: int | None, by: User, *, may_make_ladder: bool
) -> Match:
    """Log the pad in that ladder, or else in the league's newest. A league takes a pad once."""
    games.check_name(pad.game)
    for number, side in enumerate(pad.sides, 1):
        if not side:
            raise Invalid(_("Side %d has no name. Go back to the pad, and press Change.") % number)
    entry = Entry(hands=pad.hands, played_at=pad.played_at)
    with lock_league(league.pk):
        results = Result.objects.filter(match__tournament__league=league, sender=pad.id)
        if saved := results.values_list("match", flat=True).first():
            return _correct(entering.reload_match(saved), entry, by)
        ladder = _ladder(pad, league, ladder_id, may_make=may_make_ladder)
        sides = [[PlayerRef(name) for name in side] for side in pad.sides]
        house_rules = {name: value for name, value in ladder.rules.items() if name != "target"}
        match = logged_matches.log_match(ladder, sides, entry, by, house_rules | pad.rules())
        match.results.update(sender=pad.id)
        _ask_if_unfinished(match, match.results.get())
        return match


def _ladder(pad: ScorePad, league: League, ladder_id: int | None, *, may_make: bool) -> Tournament:
    for ladder in ladders_for(league, pad.game, pad.rules()):
        if ladder_id in (None, ladder.pk):
            return ladder
    if ladder_id or not may_make:
        raise Conflict(_("That league has no open ladder for this pad. Choose again."))
    name = _("%s ladder") % labels.games()[pad.game]
    # One pad's target is not the ladder's, but who wins is.
    rules = {option: value for option, value in pad.rules().items() if option == "wins"}
    plan = planning.Plan(name, LADDER.name, pad.game, rules=rules)
    return planning.create_tournament(league, plan)


def _correct(match: Match, entry: Entry, by: User) -> Match:
    """Offer to correct the match, if its pad has changed since it was saved."""
    if not match.result or match.result.hands != entry.hands:
        text = _("This pad is already saved: %(sides)s, %(score)s. Replace its hands with these?")
        score = match.result.summary if match.result else ""
        text %= {"sides": " – ".join(match.side_names), "score": score}
        questions.confirm(text, _("Correct the match"), about=match.revision)
        reason = _("Corrected on the score pad")
        entering.enter_result(match, replace(entry, revision=match.revision, reason=reason), by)
    return match


def _ask_if_unfinished(match: Match, result: Result) -> None:
    warning = score_warning(match, result, time_is_up=False)
    if len(result.hands) < match.rules.get("hands", 0):
        warning = _("There are hands still to play.")
    if warning:
        questions.confirm(warning, _("Save it as it is"))
