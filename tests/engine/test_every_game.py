"""What must hold in every game, at every table size, under any options."""

import pickle
import re
from random import Random

import pytest

from engine.arena import play_match
from engine.bots import HOUSE_BOTS
from engine.errors import RecordError
from engine.games import GAMES
from engine.hand import End
from engine.live import MatchInPlay
from engine.match import RefereedMatch
from engine.match_rules import SEATS
from engine.moves import Draw, Play
from engine.records import Record, read_records, write_record
from engine.tiles import DOUBLES, full_set, spell, tiles_in
from engine.view import View
from tests.tables import TABLES, random_rules


def matches(game, players, count):
    random = Random(f"{game} {players}")
    for seed in range(count):
        rules = random_rules(game, players, random)
        names = ["random", *random.choices(["random", "heavy", "tidy"], k=players)]
        bots = [HOUSE_BOTS[name] for name in names]
        played = play_match(rules, bots[: len(rules.sides)], seed)
        assert not any(played.faults)
        yield played.match


def usual_players(game):
    return min(GAMES[game].players, key=lambda players: abs(players - 4))


def written(match):
    return write_record(Record(SEATS[: match.rules.players], match))


def replayed(text):
    [record] = read_records(text)
    assert isinstance(record, Record), f"{record}\n{text}"
    return record.match


def result(match):
    return [(hand.end, hand.points) for hand in match.hands], match.scores, match.winner


def as_onlooker(match):
    """The record with no deal and no passes, but with what was left."""
    head, *hands = written(match).split("\nHand ")
    for index, hand in enumerate(match.hands):
        hands[index] = re.sub(r". holds:.*\n|.: pass\n|, pass", "", hands[index])
        hands[index] += "".join(
            f"{SEATS[seat]} left: {spell(tiles)}\n" for seat, tiles in enumerate(hand.held) if tiles
        )
    return "\nHand ".join([head, *hands])


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_tiles_are_conserved_and_hands_end(game, players):
    for match in matches(game, players, 12):
        rules = match.rules
        assert match.over
        assert match.scores[match.winner] == rules.variant.best_score(match.scores)
        for hand in match.hands:
            assert hand.end in (End.OUT, End.BLOCKED, End.TARGET)
            assert {tiles.bit_count() for tiles in hand.deal.held} == {rules.hand_size}
            assert not rules.variant.double_each or all(tiles & DOUBLES for tiles in hand.deal.held)
            for position in hand.positions():
                laid = [move.tile for _, move in position.history if isinstance(move, Play)]
                held = [tile for tiles in position.held for tile in tiles_in(tiles)]
                rest = position.boneyard if rules.variant.drawing else hand.deal.rest
                laid += tiles_in(position.layout.centre)
                everything = sorted([*laid, *held, *rest], key=lambda tile: -tile.bit)
                assert everything == tiles_in(full_set(rules.set))
                assert len(position.boneyard) >= min(rules.reserve, len(hand.deal.rest))
            assert (position.end, position.points) == (hand.end, hand.points)
            if not rules.variant.score_move and "six-love" not in rules.settings:
                assert max(hand.points) <= rules.variant.most_points(rules.settings)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_record_replays_to_the_same_result(game, players):
    for match in matches(game, players, 20):
        text = written(match)
        assert result(replayed(text)) == result(match)
        assert written(replayed(text)) == text
        assert written(replayed(as_onlooker(match))) == text


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_hand_without_its_deal_is_accepted_as_unfinished(game, players):
    for match in matches(game, players, 20):
        first_hand = written(match).split("\nHand 2")[0]
        blind = replayed(re.sub(r". holds:.*\n", "", first_hand))
        assert ([hand.end for hand in blind.hands], blind.winner) == ([End.UNFINISHED], None)


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_view_is_the_same_wherever_the_unseen_tiles_are(game, players):
    random = Random(1)
    for match in matches(game, players, 4):
        for position in match.hands[0].positions():
            seat, table = position.turn, RefereedMatch(match.rules)
            table.hands.append(position)
            before = View(table, seat, 0).as_text(1.0)
            others = [other for other in range(players) if other != seat]
            unseen = [*position.deal.rest] if not match.rules.variant.drawing else position.boneyard
            unseen += [tile for other in others for tile in tiles_in(position.held[other])]
            random.shuffle(unseen)
            for other in others:
                position.held[other] = sum(unseen.pop().bit for _ in tiles_in(position.held[other]))
            position.history = [
                (mover, Draw(random.choice(tiles_in(full_set(6)))))
                if isinstance(move, Draw) and mover != seat
                else (mover, move)
                for mover, move in position.history
            ]
            position.deal = None
            assert View(table, seat, 0).as_text(1.0) == before


@pytest.mark.parametrize(("game", "players"), TABLES)
def test_a_match_is_rebuilt_from_its_rules_seed_and_moves(game, players):
    for match in matches(game, players, 4):
        rules, moves = pickle.loads(pickle.dumps((match.rules, match.moves)))
        rebuilt = MatchInPlay(rules, match.seed, moves[: len(moves) // 2])
        for move in moves[len(moves) // 2 :]:
            assert not rebuilt.over
            assert move in rebuilt.hand.legal
            rebuilt.play(move)
        assert (rebuilt.over, rebuilt.hand.legal) == (True, ())
        assert (written(rebuilt), result(rebuilt)) == (written(match), result(match))


@pytest.mark.parametrize("game", GAMES)
def test_a_copy_plays_on_alone(game):
    for match in matches(game, usual_players(game), 5):
        positions = list(match.hands[0].positions())
        middle = positions[len(positions) // 2]
        before = pickle.dumps(middle.layout), middle.held[:], middle.history[:], middle.points[:]
        twin = middle.copy()
        while twin.legal:
            twin.play(pickle.loads(pickle.dumps(twin.legal[-1])))
        assert twin.end is not End.UNFINISHED
        assert (pickle.dumps(middle.layout), middle.held, middle.history, middle.points) == before


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
def test_a_damaged_record_is_read_or_refused_with_a_line(game):
    random, refused = Random(game), 0
    scraps = [*"0369-:,@[]#\n\0LAé²", "pass", "draw", "forfeit", "Hand", " left", " holds", ""]
    for match in matches(game, usual_players(game), 8):
        texts = written(match), as_onlooker(match)
        for _ in range(60):
            lines = random.choice(texts).split("\n")[:70]
            for _ in range(random.randint(1, 2)):
                at, other = random.randrange(len(lines)), random.choice(lines)
                cut = random.randint(0, len(lines[at]))
                scrawl = lines[at][:cut] + random.choice(scraps) + lines[at][cut + 1 :]
                lines[at] = random.choice(["", other, f"{other}\n{lines[at]}", scrawl, scrawl])
            text = "\n".join(lines)
            for record in read_records(text):
                if isinstance(record, RecordError):
                    refused += 1
                    assert 1 <= record.line <= text.count("\n") + 1
                else:
                    assert result(replayed(write_record(record))) == result(record.match)
    assert refused > 200
