"""What the page for recording by tapping shows. The page keeps the taps, and sends them all."""

import threading
import time
from contextlib import suppress
from typing import Any

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from pydantic import BaseModel, Field, ValidationError

from engine.errors import IllegalMoveError, RulesError
from engine.match import RefereedMatch
from engine.match_rules import SEATS
from engine.moves import DRAW, PASS, STOP, Draw, Play
from engine.onlooker import Onlooker
from engine.onlooker.hand import WatchedHand
from engine.records import Record
from engine.records.record import MAX_NAME
from engine.review import review
from engine.rules import make_rules
from engine.tiles import tiles_in
from tournaments import limits
from tournaments.accounts import throttle
from tournaments.errors import Invalid, OverQuota, TooLarge
from tournaments.games import is_played_in_pairs, without_wins
from tournaments.models import Match
from tournaments.replay import words
from tournaments.replay.content import tables_of
from tournaments.replay.marks import costliest_moves

REVIEW_SECONDS = 10
_reviewing = threading.Lock()


class Tapped(BaseModel):
    """A match, and its taps so far."""

    game: str
    players: list[str] = Field(max_length=len(SEATS))
    rules: dict[str, int | str] = Field(max_length=50)
    best_of: int = Field(default=1, ge=1, le=limits.GAMES)
    taps: list[str] = []


def of_match(match: Match) -> Tapped:
    """Seat a league's match. Partners sit opposite, and a team's name stands in both its seats."""
    rules = without_wins(match.rules)
    places = (0, -1) if is_played_in_pairs(match.game, rules) else (0,)
    players = [str(side[place].player) for place in places for side in match.sides]
    return Tapped(game=match.game, players=players, rules=rules, best_of=match.tournament.best_of)


def follow(sent: str) -> Onlooker:
    """Take the taps in a `Tapped`, as JSON, up to the first that is not possible."""
    too_long = TooLarge(_("A match can have at most %d taps.") % limits.TAPS)
    if len(sent) > 20 * limits.TAPS:
        raise too_long
    try:
        tapped = Tapped.model_validate_json(sent)
        rules = make_rules(tapped.game, len(tapped.players), tapped.rules)
    except ValidationError as error:
        fault = error.errors()[0]
        raise Invalid(f"{'.'.join(map(str, fault['loc'])) or 'match'}: {fault['msg']}") from error
    except RulesError as error:
        raise Invalid(str(error)) from error
    if len(tapped.taps) > limits.TAPS:
        raise too_long
    if tapped.taps.count("next") >= limits.TAPPED_HANDS:
        raise TooLarge(_("At most %d hands can be recorded by tapping.") % limits.TAPPED_HANDS)
    onlooker = Onlooker(rules, [name[:MAX_NAME] for name in tapped.players], tapped.best_of)
    with suppress(IllegalMoveError):
        for tap in tapped.taps:
            onlooker.tap(tap)
    return onlooker


def table(onlooker: Onlooker) -> dict[str, object] | None:
    """Describe the table for `drawing.js`."""
    if onlooker.watched is None:
        return None
    hand = onlooker.watched.hand
    return {
        "shapes": tables_of(hand),
        "laid": sum(isinstance(move, Play) for _seat, move in hand.history),
        "spinners": sorted(hand.layout.spinning()),
        "signs": hand.layout.signs(),
    }


def content(onlooker: Onlooker) -> dict[str, Any]:
    """Gather what the templates say, and the taps that they offer."""
    game, watched, stage = onlooker.game, onlooker.watched, onlooker.stage
    seats: list[dict[str, Any]] = [
        {"letter": SEATS[seat], "name": game.name_at(seat)} for seat in range(len(game.players))
    ]
    is_scored = stage in ("scored", "over")
    scores = watched.hand.scores if watched and not is_scored else game.match.scores
    found: dict[str, Any] = {
        "onlooker": onlooker,
        "stage": stage,
        "number": len(game.match.hands) + (0 if is_scored else 1),
        "scores": list(zip(game.side_names, scores, strict=True)),
        "seats": seats,
        "swaps": [(seats[a], seats[b]) for a, b in onlooker.swaps()],
        "hands": [(each, hand) for each in onlooker.games for hand in each.match.hands],
    }
    if stage == "leader":
        found["leaders"] = [seats[seat] for seat in onlooker.leaders()]
    if is_scored:
        last = game.match.hands[-1]
        found["ending"] = " ".join(words.hand_ending(game, last) + words.game_ending(game))
        found["points"] = list(zip(game.side_names, last.points, strict=True))
    if watched is None:
        return found
    found["moves"] = _moves(game, watched)
    for seat, each in enumerate(seats):
        each["count"] = watched.counts[seat]
    if stage == "play":
        found |= _choices(game, watched) | {"turn": seats[watched.hand.turn]}
    elif not is_scored:
        for seat, (each, tiles) in enumerate(zip(seats, watched.left(), strict=True)):
            each["left"] = [(t, bool(t.bit & watched.listed[seat])) for t in tiles_in(tiles)]
            each["owed"] = watched.owed(seat)
        found["turn"] = next((each for each in seats if each["owed"]), None)
        listed = sum(watched.listed)
        found["unlaid"] = [(tile, bool(tile.bit & listed)) for tile in tiles_in(watched.unlaid)]
    if fault := onlooker.fault:
        found["offender"] = seats[fault.seat]
        found["fault_move"] = watched.taps.index(fault.tap) + 1 if fault.tap in watched.taps else 0
    return found


def review_hand(onlooker: Onlooker, number: str, address: str) -> list[tuple[str, Any]]:
    """Find the costliest moves of a scored hand, counted from 0 through all the games."""
    hands = [(game, hand) for game in onlooker.games for hand in game.match.hands]
    if number not in map(str, range(len(hands))):
        raise Invalid(_("Only a hand that is over can be reviewed."))
    game, hand = hands[int(number)]
    alone = RefereedMatch(onlooker.rules)
    alone.hands.append(hand)
    give_up_at = time.thread_time() + REVIEW_SECONDS

    def check_time() -> None:
        if time.thread_time() > give_up_at:
            raise OverQuota(_("The review took too long. Try again, or download the record."))

    # No row holds this match, so no worker can be given it. One at a time leaves the site free.
    if not _reviewing.acquire(blocking=False):
        raise OverQuota(_("Another hand is being reviewed. Try again in a moment."))
    try:
        throttle.spend(throttle.HAND_REVIEW, address)
        decisions = review(alone, check_time).decisions
    finally:
        _reviewing.release()
    stored = [vars(each) | {"game": 0, "best": str(each.best)} for each in decisions]
    return costliest_moves([Record(game.players, alone)], stored)


def _choices(game: Record, watched: WatchedHand) -> dict[str, Any]:
    layout, tiles = watched.hand.layout, []
    places = {end: capfirst(layout.place_name(end)) for end in layout.ends}
    for letter, name in zip(SEATS, game.players, strict=False):
        if letter in places:  # A train has its owner's letter.
            places[letter] += f" ({name})"
    for tile in tiles_in(watched.unlaid):
        if plays := watched.plays(tile):
            ways = [(play, places.get(play.end or "")) for play in plays]
            tiles.append((tile, ways))
    move = watched.other_move()
    labels = {DRAW: _("Draws a tile"), PASS: _("Passes"), STOP: _("Ends the turn")}
    return {"tiles": tiles, "other": (move, labels[move]) if move else None}


def _moves(game: Record, watched: WatchedHand) -> list[str]:
    told = []
    for seat, move in watched.hand.history:
        name = game.name_at(seat)
        if isinstance(move, Play):
            told.append(watched.hand.layout.describe(name, move))
        elif isinstance(move, Draw):
            told.append(_("%(name)s draws a tile.") % {"name": name})
        else:
            passes = _("%(name)s passes.") % {"name": name}
            told.append(passes if move is PASS else words.stop(game, seat))
    return told
