"""Reads a reason back from its words, and checks it through the referee, who sees every tile."""

import re
from typing import NamedTuple

from engine.hand import Hand
from engine.match_rules import SEATS
from engine.moves import PASS, STOP, Draw, Play
from engine.reasons import suit_name
from engine.tiles import SUITS, pips, tiles_in

NUMBERS = {suit_name(number): number for number in range(13)}
CHECKS = {}


class Case(NamedTuple):
    position: Hand
    seat: int
    better: Hand
    actual: Hand
    best: object
    played: object


def check(position, played, best, text):
    """Assert that the sentence is true, and return the check that it went through."""
    case = Case(
        position, position.turn, after(position, best), after(position, played), best, played
    )
    [(found, checker)] = [(f, c) for key, c in CHECKS.items() if (f := re.match(key, text))]
    checker(case, *(int(part) if part and part.isdigit() else part for part in found.groups()))
    return checker


def says(pattern):
    return lambda checker: CHECKS.setdefault(pattern, checker)


def after(position, move):
    """Make a move and end the turn, without scoring the hand. A draw is left out."""
    hand = position.copy()
    hand.deal = hand.deal._replace(complete=False)
    if not isinstance(move, Draw):
        hand.play(move)
    if STOP in hand.legal:
        hand.play(STOP)
    return hand


def showing(hand, seat):
    return {hand.layout.ends[end] for end in hand.layout.open_to(seat)}


def fitting(hand, seat, tiles):
    return {play.tile for play in hand.layout.plays(seat, tiles)}


def hidden_from(position):
    drawn = sum(move.tile.bit for _, move in position.history if isinstance(move, Draw))
    rest = sum(tile.bit for tile in position.deal.rest) & ~drawn
    return (sum(position.held) | rest) & ~position.held[position.turn]


def might_hold(position, seat):
    tiles = hidden = hidden_from(position)
    for then, (mover, move) in zip(position.positions(), position.history, strict=False):
        if mover == seat and isinstance(move, Draw):
            tiles = hidden
        elif mover == seat and move is PASS:
            for number in showing(then, seat):
                tiles &= ~SUITS[number]
    assert not position.held[seat] & ~tiles
    return tiles if position.held[seat] else 0


def replies(case, hand, name):
    """Yield each tile that the next player might lay, and the hand after it."""
    seat = SEATS.index(name)
    assert seat == hand.turn != case.seat
    possible = might_hold(case.position, seat)
    for play in hand.layout.plays(seat, possible):
        guess = hand.copy()
        others = tiles_in(possible ^ play.tile.bit)[: hand.held[seat].bit_count() - 1]
        guess.held[seat], guess.legal = play.tile.bit + sum(each.bit for each in others), (play,)
        yield play.tile, after(guess, play)


def scores(case, hand, name):
    side = hand.rules.side_of(SEATS.index(name))
    made = [
        (tile, then.scores[side] - hand.scores[side]) for tile, then in replies(case, hand, name)
    ]
    return [(tile, points) for tile, points in made if points]


def longest_run(number, tiles):
    fits = tiles_in(tiles & SUITS[number])
    return max((1 + longest_run(t.pips - number, tiles ^ t.bit) for t in fits), default=0)


def compare(case, measure, best, played, *, more):
    assert (measure(case.better), measure(case.actual)) == (best, played)
    assert best > played if more else best < played


@says(r"It would have scored (\d+) at once(?:, against (\d+))?")
def scores_more(case, best, played):
    side, before = case.position.rules.side_of(case.seat), case.position.scores
    compare(case, lambda hand: hand.scores[side] - before[side], best, played or 0, more=True)


@says(r"Fewer of the tiles that (\w) might hold would then have scored: (\d+), against (\d+)")
def fewer_score(case, name, *counts):
    compare(case, lambda hand: len(dict(scores(case, hand, name))), *counts, more=False)


@says(r"The most that (\w) could then have scored was (\d+), against (\d+)")
def scores_less(case, name, *most):
    compare(case, lambda hand: max(n for _, n in scores(case, hand, name)), *most, more=False)


@says(r"Fewer of the tiles that (\w) might hold would then have fitted: (\d+), against (\d+)")
def fewer_fit(case, name, *counts):
    rules = case.position.rules
    assert rules.side_of(SEATS.index(name)) != rules.side_of(case.seat)
    compare(case, lambda hand: len(dict(replies(case, hand, name))), *counts, more=False)


@says(r"Fewer of the tiles that (\w) might hold could then have left .*: (\d+), against (\d+)")
def fewer_stop(case, name, *counts):
    def stoppers(hand):
        made, kept = replies(case, hand, name), hand.held[case.seat]
        return len({tile for tile, then in made if not fitting(then, case.seat, kept)})

    compare(case, stoppers, *counts, more=False)


@says(r"It would have got rid of a tile, where drawing")
def does_not_draw(case):
    assert (type(case.best), type(case.played)) == (Play, Draw)


@says(r"It would have got rid of one more tile")
def does_not_stop(case):
    assert (type(case.best), case.played) == (Play, STOP)


def has_passed_on(position, other, number):
    turns = zip(position.positions(), position.history, strict=False)
    passed = any(made == (other, PASS) and number in showing(then, other) for then, made in turns)
    return passed and not position.held[other] & SUITS[number]


@says(r"The next player, (\w), had passed on (\w+)")
def shuts_out(case, name, suit):
    other, number = SEATS.index(name), NUMBERS[suit]
    assert has_passed_on(case.position, other, number)
    assert other == case.better.turn != case.seat
    assert number in showing(case.better, other)


@says(r"The next player, (\w), had put (\w+) at an end")
def covers(case, name, suit):
    other, number = SEATS.index(name), NUMBERS[suit]
    assert other == case.better.turn != case.seat
    laid = [move for seat, move in case.position.history if seat == other and type(move) is Play]
    assert number in [play.far for play in laid]
    assert number in showing(case.actual, other) - showing(case.better, other)
    assert might_hold(case.position, other) & SUITS[number]


@says(r"Their partner, (\w), had passed on (\w+)")
def spares_partner(case, name, suit):
    other, number = SEATS.index(name), NUMBERS[suit]
    assert has_passed_on(case.position, other, number)
    assert case.position.rules.teams
    assert other == (case.seat + 2) % 4
    assert number in showing(case.actual, other) - showing(case.better, other)


@says(r"It would have taken the mark off the train of (\w)")
def unmarks(case, name):
    assert name == SEATS[case.seat]
    assert name in case.actual.layout.marked - case.better.layout.marked


@says(r"It would have kept a longer run of tiles for the train of (\w): (\d+), against (\d+)")
def keeps_a_run(case, name, *runs):
    compare(case, lambda h: longest_run(h.layout.ends[name], h.held[case.seat]), *runs, more=True)


@says(r"It would have left (\w+) open, and \w held (?:all that|(\d+) of the (\d+) not)")
def holds_a_number(case, suit, own, unplayed):
    number = NUMBERS[suit]
    assert number in showing(case.better, case.seat) - showing(case.actual, case.seat)
    held = (case.better.held[case.seat] & SUITS[number]).bit_count()
    others = (hidden_from(case.position) & SUITS[number]).bit_count()
    assert held > others
    assert (held, held + others) == ((own, unplayed) if own else (held, held))


def follows(case, hand):
    return [str(tile) for tile in fitting(hand, case.seat, hand.held[case.seat])]


@says(r"It would have kept (\S+) to follow")
def keeps_a_follow(case, tile):
    assert tile in follows(case, case.better)
    assert not follows(case, case.actual)


@says(r"It would have left \w more tiles that fitted: (\d+), against (\d+)")
def keeps_more_follows(case, *counts):
    compare(case, lambda hand: len(follows(case, hand)), *counts, more=True)


@says(r"The move played left \w no tile that fitted, and drawing")
def draws_for_a_follow(case):
    assert isinstance(case.best, Draw)
    assert not follows(case, case.actual)
    assert fitting(case.actual, case.seat, hidden_from(case.position))


@says(r"It would have got rid of a double")
def sheds_a_double(case):
    assert case.best.near == case.best.far
    assert case.played.near != case.played.far


@says(r"It would have left (\d+) fewer pips")
def sheds_pips(case, count):
    assert pips(case.actual.held[case.seat]) - pips(case.better.held[case.seat]) == count


@says(r"It would have kept more different numbers: the move played left \w with no (\w+)")
def keeps_a_number(case, suit):
    best, played = (
        {number for number in range(13) if hand.held[case.seat] & SUITS[number]}
        for hand in (case.better, case.actual)
    )
    assert len(best) > len(played)
    assert NUMBERS[suit] in best - played
