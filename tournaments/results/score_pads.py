"""Saving a score pad, which was kept in a browser, as a match of a league's ladder."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, StrictInt

from analytics.names import name_key
from tournaments import games, labels, limits, questions
from tournaments.errors import Conflict, Invalid
from tournaments.events import planning
from tournaments.formats.ladder import LADDER
from tournaments.games import game_options
from tournaments.leagues import namesakes
from tournaments.leagues.lock import lock_league
from tournaments.leagues.roster import PlayerRef
from tournaments.models import League, Match, Player, Result, Seat, Tournament, User
from tournaments.results import entering, logged_matches
from tournaments.results.entries import Entry, as_result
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
    version: int = 0
    """Goes back to the page, which can then tell whether the pad has changed since."""

    def entry(self) -> Entry:
        return Entry(hands=self.hands, played_at=self.played_at)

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
    with lock_league(league.pk):
        results = Result.objects.filter(match__tournament__league=league, sender=pad.id)
        if saved := results.order_by("match").values_list("match", flat=True).last():
            match = entering.reload_match(saved)
            if _is_same_kind(match, pad):
                return _correct(match, pad, by)
            _void(match, by)
        ladder = _ladder(pad, league, ladder_id, may_make=may_make_ladder)
        sides = [[PlayerRef(name) for name in side] for side in pad.sides]
        match = logged_matches.log_match(ladder, sides, pad.entry(), by, _rules_in(ladder, pad))
        match.results.update(sender=pad.id)
        _ask_if_unfinished(match, match.results.get())
        return match


def _rules_in(ladder: Tournament, pad: ScorePad) -> dict[str, Any]:
    house_rules = {name: value for name, value in ladder.rules.items() if name != "target"}
    return house_rules | pad.rules()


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


def _is_same_kind(match: Match, pad: ScorePad) -> bool:
    """Say whether the match has the pad's game, way of winning and number of sides."""
    saved = match.game, games.lowest_wins(match.game, match.rules), len(match.sides)
    return saved == (pad.game, games.lowest_wins(pad.game, pad.rules()), len(pad.sides))


def _void(match: Match, by: User) -> None:
    """Make way for a pad that cannot be a correction of its match."""
    if match.status == Match.Status.VOID:
        return
    text = _(
        "This pad is already saved in %(tournament)s, with another game or other sides: %(sides)s, "
        "%(score)s. Make that match void, and save the pad as a new one?"
    )
    questions.confirm(text % _as_saved(match), _("Replace the match"), about=match.revision)
    reason = _("Corrected on the score pad")
    entering.enter_result(match, Entry(void=True, revision=match.revision, reason=reason), by)


def _correct(match: Match, pad: ScorePad, by: User) -> Match:
    """Offer to correct the match, if it differs from its pad."""
    players = _players_meant(match, pad)
    has_other_players = list(map(set, players)) != [
        {seat.player for seat in side} for side in match.sides
    ]
    has_other_rules = any(match.rules.get(name) != value for name, value in pad.rules().items())
    has_same_hands = match.result and match.result.hands == pad.hands
    if has_same_hands and not (has_other_players or has_other_rules):
        return match
    if has_other_players:
        if match.sanctions.exists():
            raise Conflict(
                _("The saved match has a sanction. Lift it before changing the players.")
            )
        text = _("This pad is already saved: %(sides)s, %(score)s. Change that match to %(new)s?")
    elif has_same_hands:
        text = _("This pad is already saved: %(sides)s, %(score)s. Change where the match ends?")
    else:
        text = _("This pad is already saved: %(sides)s, %(score)s. Replace its hands with these?")
    corrected = as_result(match, replace(pad.entry(), reason=_("Corrected on the score pad")), by)
    new = f"{' – '.join(Match.names_of(players))}, {corrected.summary}"
    text %= _as_saved(match) | {"new": new}
    questions.confirm(text, _("Correct the match"), about=match.revision)
    if has_other_rules:
        rules = _rules_in(match.tournament, pad)
        match.rules = games.rules_in_force(match.game, rules, len(players))
        match.save(update_fields=["rules"])
    if has_other_players:
        match.seats.all().delete()
        Seat.objects.bulk_create(
            Seat(match=match, side=number, player=player)
            for number, side in enumerate(players)
            for player in side
        )
    corrected.match = match = entering.reload_match(match.pk)
    entering.make_final(match, corrected)  # A new revision has tables and ratings counted again.
    return match


def _players_meant(match: Match, pad: ScorePad) -> list[list[Player]]:
    """Find the pad's players. A name that is in the match already still means that player."""
    if any(len(side) > 2 for side in pad.sides):
        message = _("A match has from 2 to %d sides, each of one name or a pair.")
        raise Invalid(message % limits.SIDES)
    seated = {seat.player.key: seat.player_id for side in match.sides for seat in side}
    sides = [
        [PlayerRef(name, id=seated.get(name_key(name))) for name in side] for side in pad.sides
    ]
    players = namesakes.players_meant(match.tournament, sides)
    everyone = [player for side in players for player in side]
    if len(set(everyone)) < len(everyone):
        raise Invalid(_("One player is named twice."))
    return players


def _as_saved(match: Match) -> dict[str, object]:
    score = match.result.summary if match.result else ""
    return {"tournament": match.tournament, "sides": " – ".join(match.side_names), "score": score}


def _ask_if_unfinished(match: Match, result: Result) -> None:
    warning = score_warning(match, result, time_is_up=False)
    if len(result.hands) < match.rules.get("hands", 0):
        warning = _("There are hands still to play.")
    if warning:
        questions.confirm(warning, _("Save it as it is"))
