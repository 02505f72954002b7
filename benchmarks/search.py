"""The `search` bot: its kernel's speed, and its strength beside the other bots and a peer.

Run from the checkout: python -m benchmarks.search [PART ...] [--against COMMIT] [--jobs N]
"""

import argparse
import random
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from time import process_time

import dominoes
import numpy as np

from benchmarks._release import search_of
from benchmarks.referee import hands_a_second, peer_hand
from doublesix.commands import cores, whole_number
from engine.arena import ArenaBot, HouseBot, play_match
from engine.arena.duel import Duel
from engine.arena.report import BotReport, summarise
from engine.bots import HOUSE_BOTS
from engine.bots.search.hidden import deduce
from engine.bots.search.kernel import line, search, styles
from engine.bots.search.networks import network_for
from engine.bots.search.reading import code, tables_after
from engine.deal import shuffled_deal
from engine.match_rules import Rules
from engine.moves import Move, Play, play_of
from engine.rules import make_rules, rules_for_sides
from engine.tiles import pips, tiles_in
from engine.view import View

PARTNERS = make_rules("partners", 4)
RELEASE = "98e6066"
"""The last release's commit."""
SEARCH = HOUSE_BOTS["search"]
Contest = tuple[str, int, dict[str, object], int]  # The game, its sides, its options and the hands.
DEFAULT_TABLES: list[Contest] = [
    ("block", 2, {}, 2000),
    ("partners", 2, {}, 2000),
    ("draw", 2, {}, 1000),
    ("trains", 2, {}, 100),
    ("bergen", 2, {}, 1000),
    ("fives", 2, {}, 400),
    ("fives-and-threes", 2, {}, 1000),
    ("mexican-train", 2, {}, 500),
    ("dominican", 2, {}, 300),
    ("puerto-rican", 2, {}, 400),
    ("cuban", 2, {}, 1200),
    ("jamaican", 2, {}, 400),
]
OTHER_TABLES: list[Contest] = [
    ("block", 4, {}, 4000),
    ("draw", 4, {}, 2000),
    ("trains", 4, {}, 200),
    ("trains", 10, {}, 3000),
    ("bergen", 4, {}, 2000),
    ("partners", 2, {"spinner": "first"}, 400),
    ("draw", 2, {"set": 12}, 80),
]


def playouts() -> None:
    """Time whole partners hands, from the lead to the count."""
    print("Playouts a second (target: 500x the dominoes package)")
    deals = tables_after(PARTNERS, 0, []).repeat(5000)
    deals["held"] = [shuffled_deal(PARTNERS, seed).held for seed in range(len(deals))]
    lead = play_of(6, 6, None)
    deals["turn"] = (deals["held"] & lead.tile.bit).argmax(axis=1)
    worth = np.outer([1.0, -1.0], range(pips(2**28 - 1) + 1))
    moves, stack = np.array([code(lead)]), np.empty(1, line.TABLE)
    network, worths = network_for(PARTNERS), np.empty((1, len(deals)))

    def batch() -> int:
        search.try_moves(network, deals, moves, 0, worth, stack, worths, random.getrandbits(63))
        return len(deals)

    batch()
    for name, style in (
        ("at random, as the package", styles.CARELESS),
        ("by the network", styles.SOUND),
    ):
        deals["style"] = style
        rounds = [(hands_a_second(peer_hand), hands_a_second(batch)) for _ in range(15)]
        peer, ours = map(median, zip(*rounds, strict=True))
        ratio = median(ours / peer for peer, ours in rounds)
        print(f"  {name:<26}{ours:>10,.0f} against {peer:,.0f}: {ratio:.0f}x")


def heavy(jobs: int) -> None:
    print("Against heavy (target: +21 points a hand, on at most 50 ms a hand)")
    duel("partners", PARTNERS, HOUSE_BOTS["heavy"], 4000, jobs)


def release(commit: str) -> None:
    print(f"Against the search of {commit} (target: ahead beyond the interval)")
    with search_of(commit) as rival:
        play_match(PARTNERS, [rival] * 2, 0, single_hand=True)  # It compiles its kernel.
        duel("partners", PARTNERS, rival, 2000, jobs=1)


def kernels() -> None:
    print("The general kernel in place of the plain one, against heavy")
    general = replace(PARTNERS, variant=replace(PARTNERS.variant, kernel_options={}))
    # Another process would look the game up by its name, and so find the plain kernel.
    duel("partners", general, HOUSE_BOTS["heavy"], 1000, jobs=1)


def alphabeta() -> None:
    print("Against probabilistic_alphabeta (target: ahead, on a twentieth of its time)")
    random.seed(1)  # The package samples with the global generator, so one process plays them all.
    ours, theirs = duel("partners", PARTNERS, HouseBot("alphabeta", peer_move), 300, jobs=1)
    print(f"  search took 1/{theirs.cpu_seconds / ours.cpu_seconds:.0f} of its time")


def tidy(jobs: int) -> None:
    print("Against tidy (target: ahead beyond the interval; 50 ms in trains, bergen and fives)")
    against_tidy(DEFAULT_TABLES, jobs)


def tables(jobs: int) -> None:
    print("Against tidy in every other seat, at larger tables and with other options")
    against_tidy(OTHER_TABLES, jobs)


def against_tidy(chosen: list[Contest], jobs: int) -> None:
    for game, sides, options, hands in chosen:
        title = f"{game} " + (" ".join(f"{k}={v}" for k, v in options.items()) or f"for {sides}")
        duel(title, rules_for_sides(game, sides, options), HOUSE_BOTS["tidy"], hands, jobs)


def duel(title: str, rules: Rules, rival: ArenaBot, hands: int, jobs: int) -> list[BotReport]:
    bots = [SEARCH, *[rival] * (len(rules.sides) - 1)]
    contest = Duel(rules, bots, hands, seed=1, single_hands=True)
    ours, theirs, *_ = reports = summarise(contest, contest.run(jobs)).bots
    print(
        f"  {title:<24}{hands:>6,} hands {ours.points_per_hand:>+7.2f} "
        f"({ours.low:+.2f} to {ours.high:+.2f}), {1000 * ours.cpu_seconds / hands:.1f} ms a hand "
        f"against {1000 * theirs.cpu_seconds / hands:.1f}",
        flush=True,
    )
    return reports


def peer_move(view: View) -> Move:
    """Use the package's search from move 10, and before that its `bota_gorda`: `heavy`."""
    # It deals the hidden tiles afresh for each sample, so any deal that fits the play will do.
    held = list(deduce(view).guess(random.Random(0)).held)
    plays = [(seat, move) for seat, move in view.history if isinstance(move, Play)]
    for seat, play in plays:
        held[seat] |= play.tile.bit
    game = dominoes.Game.new(starting_player=plays[0][0] if plays else view.seat)
    game.hands = [
        dominoes.Hand([dominoes.Domino(tile.high, tile.low) for tile in tiles_in(tiles)])
        for tiles in held
    ]
    game.valid_moves = tuple((tile, True) for tile in game.hands[game.turn])
    for _, play in plays:
        game.make_move(dominoes.Domino(play.near, play.far), play.end != "R")
    dominoes.players.bota_gorda(game)
    dominoes.players.probabilistic_alphabeta(start_move=10, sample_size=20)(game)
    tile, on_left = game.valid_moves[0]
    near = game.board.left_end() if on_left else game.board.right_end()
    return next(
        move
        for move in view.legal
        if move.near == near and dominoes.Domino(move.near, move.far) == tile
    )


def load_kernels() -> None:
    for game in "partners", "bergen", "mexican-train":
        started = process_time()
        play_match(rules_for_sides(game, 2), [SEARCH] * 2, 0, single_hand=True)
        print(f"First hand of {game}, loading or compiling: {process_time() - started:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.search")
    parser.add_argument("parts", nargs="*", metavar="PART", help="default: all")
    parser.add_argument("--against", default=RELEASE, metavar="COMMIT", help="for `release`")
    parser.add_argument("--jobs", type=whole_number(1, 60), default=cores(), metavar="N")
    args = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "playouts": playouts,
        "heavy": partial(heavy, args.jobs),
        "release": partial(release, args.against),
        "kernels": kernels,
        "alphabeta": alphabeta,
        "tidy": partial(tidy, args.jobs),
        "tables": partial(tables, args.jobs),
    }
    if unknown := set(args.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}. Choose from {', '.join(parts)}")
    load_kernels()
    for name in args.parts or parts:
        parts[name]()


if __name__ == "__main__":
    main()
