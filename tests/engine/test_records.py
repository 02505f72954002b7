import pytest

from engine.errors import RecordError
from engine.records import MAX_BYTES, Record, decode, read_records, write_record

PLAYERS = "Player A: Ana\nPlayer B: Ben\n"


def record(game, deal, *turns, **options):
    """Four lines of headers with one option, so that the first turn is on line 8."""
    headers = "".join(f"{key}: {value}\n" for key, value in options.items())
    hands = [tiles.strip() for tiles in deal.split("/")] if deal else []
    size = f"Hand-size: {len(hands[0].split())}\n" if hands else "Hand-size: 3\n"
    holds = "".join(f"{seat} holds: {tiles}\n" for seat, tiles in zip("AB", hands, strict=False))
    return f"Game: {game}\n{PLAYERS}{size}{headers}Hand 1\n{holds}" + "\n".join(turns)


def read(text):
    [found] = read_records(text)
    assert isinstance(found, Record), found
    return found


def refusal(text):
    """The text of the line at fault, and the message."""
    [found] = read_records(text)
    assert isinstance(found, RecordError)
    return text.split("\n")[found.line - 1], found.message


def outcome(text):
    match = read(text).match
    return match.hands[-1].end, match.scores, match.winner


DEAL = "66 64 21 / 63 54 11"
TRAINS = "99 11 93 84 / 88 86 30 62"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (record("block", DEAL, "B: 63"), "Ana (A) let Ben (B) start, but had to lead 6-6"),
        (record("block", DEAL, "A: 66, 64"), "after their turn was over"),
        (record("block", DEAL, "A: 66", "B: 63@6a"), "the open ends are L, R"),
        (record("block", DEAL, "A: 66", "C: 63"), "no player C"),
        (record("block", DEAL, "A: 66", "Ben: 6-3"), 'cannot read "Ben: 6-3"'),
        (record("block", DEAL, "A: 66", "B: 67"), "no 6-7 in the double-6 set"),
        (record("block", DEAL, "A: 66", "Hand 2"), "hand 1 is unfinished"),
        (record("block", DEAL, "A: 66", "A left: 64"), "has 6-4 2-1 left"),
        (record("block", DEAL, "A: forfeit", "Hand 2"), "follow a forfeit"),
        (record("block", "66 / 11", "A: 66", "B: pass"), "Ana (A) had gone out"),
        (record("block", "66 / 11", "A: 66", "Hand 2", target=2), "already won in hand 1"),
        (record("block", "", "A: 6-6", "B: 63", set=12), "needs a dash"),
        (record("block", "", "A: 66", "B: 63", "A: 36"), "played or drawn before"),
        (record("block", "", "A: 66", "A left: 11 22", "B left: 33"), "should have 3 left"),
        (record("draw", DEAL, "A: draw 00"), "before the lead"),
        (record("draw", DEAL, "A: 66", "B: draw 21"), "not in the boneyard"),
        (record("draw", DEAL, "A: 66", "B: draw"), "needs the tile drawn"),
        (record("draw", DEAL, "A: 66", "B: draw 00", reserve=22), "only the reserve"),
        (record("draw", "66 64 / 54 11", "A: 66", "B: pass"), "had to draw"),
        (record("bergen", DEAL, "B: 11", "A: draw 00"), "drew while holding 2-1"),
        (record("trains", "99 11 / 86 30").strip(), "misdeal"),
        (record("trains", TRAINS, "A: 11"), "had to lead 9-9"),
        (record("trains", TRAINS, "A: 99, 93"), "after their turn was over"),
        (record("trains", TRAINS, "A: 99", "B: 88", "A: 84@B"), "own train"),
        (record("trains", TRAINS, "A: 99", "B: 88", "A: 93", "B: 86, 62@B"), "already added"),
        (record("trains", "", "A: 99", "B: pass"), "had to lead"),
        (
            record("block", "66 62 16 / 63 21 00", "A: 66", "B: 63", "A: 62@R", "B: 21@R", "A: 00"),
            "does not hold 0-0",
        ),
    ],
)
def test_the_last_line_is_refused(text, message):
    line, said = refusal(text)
    assert line == text.split("\n")[-1]
    assert message in said


def test_an_onlooker_catches_a_revoke():
    turns = "A: 66", "B: pass", "A: 64", "A left: 21", "B left: 63 54 11"
    assert refusal(record("block", "", *turns)) == (
        "B: pass",
        "Ben (B) passed while holding 6-3, which fits the left end",
    )


def test_a_revoke_shows_even_without_the_deal():
    assert refusal(record("block", "", "A: 66", "B: pass", "A: 64", "B: 63"))[0] == "B: pass"


def test_the_earliest_fault_is_the_one_reported():
    assert refusal(record("block", DEAL, "A: 66", "B: 54", "A: ??"))[0] == "B: 54"
    assert refusal(record("block", "", "A: 66", "B: 54", "A left: 11"))[0] == "B: 54"


def test_a_double_and_a_plain_end_are_ambiguous_only_at_a_spinner():
    turns = "66 32 61 00 / 63 26 11 55", "A: 66", "B: 63", "A: 32", "B: 26", "A: 61"
    assert read(record("block", *turns)).match.hands[0].layout.ends == {"L": 1, "R": 6}
    assert "6-1@L or 6-1@R" in refusal(record("block", *turns, spinner="first"))[1]


def test_only_the_first_double_spins_and_only_once_covered():
    deal, turns = "66 33 62 01 / 63 31 64 55", ["A: 66", "B: 63", "A: 33", "B: 31", "A: 62"]

    def ends(count, spinner):
        text = record("block", deal, *turns[:count], spinner=spinner)
        return list(read(text).match.hands[0].layout.ends)

    assert ends(4, "first") == ["L", "R"]
    assert ends(5, "first") == ["L", "R", "6a", "6b"]
    assert ends(4, "all") == ["L", "R", "3a", "3b"]


def test_a_tile_finds_its_train_unless_it_fits_two():
    text = f"Game: trains\n{PLAYERS}Player C: Cy\nHand 1\nA: 99\nB: 88\nC: 77\nA: 91, 17\n"
    assert read(text).match.hands[0].layout.ends == {"A": 1, "B": 8, "C": 1}
    assert "1-0@A or 1-0@C" in refusal(text + "B: 83, 10")[1]


def test_passes_after_a_block_are_ignored():
    text = record("block", "66 10 / 54 11", "A: 66", "B: pass", "A: pass")
    assert outcome(text) == ("blocked", [11, 0], None)


@pytest.mark.parametrize(
    ("deal", "expected"),
    [("00 / 11", ("out", [4, 0], 0)), ("00 21 / 11 65", ("target", [2, 0], 0))],
)
def test_at_bergens_target_going_out_counts_but_a_block_does_not(deal, expected):
    assert outcome(record("bergen", deal, "A: 00", target=2, reserve=28)) == expected


def test_a_forfeit_leaves_the_scores_and_loses_the_match():
    text = record("bergen", DEAL, "B: 11", "B: forfeit")
    assert outcome(text) == outcome(write_record(read(text))) == ("forfeit", [0, 2], 0)


def test_a_forfeit_between_hands():
    text = record("block", "66 / 11", "A: 66", "A: forfeit")
    assert outcome(text) == outcome(write_record(read(text))) == ("out", [2, 0], 1)


def test_matches_in_one_file_share_nothing():
    good = record("block", DEAL, "A: 66\n", target=7, event="Cup")
    text = good + "Gaem: block\nHand 1\nA: 66\n" + record("draw", DEAL)
    first, second, third = read_records(text)
    assert (first.headers, first.match.rules.target) == ({"Event": "Cup"}, 7)
    assert (second.line, second.message) == (11, 'unknown header "Gaem": did you mean Game?')
    assert (third.headers, third.match.rules.target, third.line) == ({}, 100, 14)


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        ("# nothing\n", 1, "no match here"),
        (PLAYERS, 1, '"Game:"'),
        ("Game: block\nFormat: 2\n", 2, "Format"),
        ("Game: block\nGame: draw\n", 2, "already given"),
        ("Game: block\nPlayer A: Ana\nPlayer C: Cy\n", 3, "no Player B"),
        (f"Game: block\n{PLAYERS}Reserve: 2\n", 4, "no option 'reserve'"),
        (f"Game: block\n{PLAYERS}A: 66\n", 4, '"Hand 1"'),
        (f"Game: block\n{PLAYERS}Note: {'x' * 6000}\n", 4, "at most 5,000"),
        (f"Game: block\n{PLAYERS}Hand 1\n" + "A: pass\n" * 3000, 5, "had to lead"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_faults_outside_the_play(text, line, message):
    [error] = read_records(text)
    assert error.line == line
    assert message in error.message


def test_names_cannot_forge_lines_or_drive_a_terminal():
    names = ["Ana\nTarget: 1\u2028Hand 1", "#Peña, José: \x1b[2J<b>"]
    match = read(record("block", DEAL)).match
    again = read(write_record(Record(names, match, {"Note": "a\r\nGame: draw"})))
    assert again.players == ("Ana Target: 1 Hand 1", "#Peña, José:  [2J<b>")
    assert (again.headers, again.match.rules) == ({"Note": "a Game: draw"}, match.rules)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_as_editors_save_it(encoding, newline):
    text = (
        record("block", "6–6 / 1–1", "A:\t6–6").replace("Ben", "J.\xa0Peña").replace("\n", newline)
    )
    found = read(decode(text.encode(encoding)))
    assert (found.players, found.match.scores) == (("Ana", "J. Peña"), [2, 0])


@pytest.mark.parametrize("name", ["José", "Peña", "JOÃO", "O’Neil", "François"])
def test_one_accent_from_windows_among_many_moves(name):
    text = record("block", DEAL, *["A: 6-6@L", "B: 6-3@R"] * 40).replace("Ana", name)
    assert decode(text.encode("cp1252")) == text


def test_an_encoding_may_be_given():
    data = "Game: block\nPlayer A: Peña".encode("mac-roman")
    assert decode(data, "mac-roman").endswith("Peña")
    with pytest.raises(RecordError, match="line 2: this line is in another encoding"):
        decode(data, "utf-8")
    with pytest.raises(RecordError, match="unknown encoding: runes"):
        decode(data, "runes")


@pytest.mark.parametrize(("data", "message"), [(b"PK\0\0", "not a text"), (None, "at most 64 MB")])
def test_what_is_not_a_record_file(data, message):
    with pytest.raises(RecordError, match=message):
        decode(data or bytes(MAX_BYTES + 1))
