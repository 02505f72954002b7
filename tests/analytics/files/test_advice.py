"""Follows every flag that the reader advises, on sheets that are damaged at random."""

import argparse
import random
import re
import shlex
from dataclasses import fields
from inspect import signature
from pathlib import Path

import pytest

import doublesix
from analytics.files import Columns, ResultsFileError, load_file, read_loaded
from doublesix.commands.results_file import add_column_arguments
from tests.analytics.files.test_doubts import MISLEADING
from tests.analytics.files.test_layouts import as_csv
from tournaments.imports.web.upload_words import in_words

RESULTS = Path(__file__).parents[1] / "results"
SHEETS = [
    *(
        [re.split("[,;]", line) for line in path.read_text("utf-8", "replace").splitlines()]
        for path in sorted(RESULTS.rglob("*.csv"))
    ),
    *([line.split(",") for line in text.split("|")] for text, *_rest in MISLEADING),
    [["Date", "Home", "Away", "Score"], ["01/02/2026", "Oda / Hal", "Sia / Tom", "5-4"]],
]
CELLS = ["", "0", "0-0", "7", "6:2", "Oda", "Team A", "Total", "DQ", "03/04/2026", "14 May", "#N/A"]
HEADINGS = ["", "Date", "Score", "Winner", "Player", "Home", "Round", "Game", "-x", "a, b", "it's"]
PARSER = argparse.ArgumentParser()
add_column_arguments(PARSER)


def damaged(lots):
    rows = lots.choice(SHEETS)
    width = max(map(len, rows))
    rows = [row + [""] * (width - len(row)) for row in rows]
    for _ in range(lots.randint(0, 3)):
        row, column = lots.choice(rows), lots.randrange(len(rows[0]))
        match lots.randrange(7):
            case 0:
                row[column] = lots.choice(CELLS)
            case 1:
                rows[0][column] = lots.choice(HEADINGS)
            case 2:
                rows = [[*each, each[column]] for each in rows]
            case 3:
                order = lots.sample(range(len(row)), len(row) - lots.randint(0, len(row) > 2))
                rows = [[each[index] for index in order] for each in rows]
            case 4:
                rows = rows[1:] or rows
            case 5:
                rows.append(list(row))
            case 6:
                rows[0] = [cell[::-1] for cell in rows[0]]
    return as_csv(rows)


def advised(advice):
    """Find the flags as a person would copy them from the message."""
    offers = re.findall(r"(?m)^  (--.*)", advice) + re.findall(r"give (--split .*)", advice)
    return offers + re.findall(r"--(?:day-first|month-first|skip-bad-rows)(?=[. ])", advice)


def parsed(flags):
    given = vars(PARSER.parse_args(shlex.split(flags)))
    return Columns(**given)


def check_wording(error, offers):
    assert error.cause.removeprefix("r: ")
    assert set(error.readings) <= set(map(parsed, offers))
    words = set(map(in_words, error.readings)) - {""}
    assert len(words) == len(error.readings)


def follow(loaded, flags, fixtures, seen, depth=0):
    """Read with these flags, and then with each that is advised. Say whether any gave a table."""
    assert depth < 8, flags
    try:
        offers, is_read = (
            advised(read_loaded(loaded, parsed(flags), fixtures=fixtures).advice),
            True,
        )
    except ResultsFileError as error:
        offers, is_read = advised(error.advice), False
        check_wording(error, offers)
    for offer in offers:
        seen.update(re.findall(r"--[a-z-]+", offer))
        assert follow(loaded, f"{flags} {offer}", fixtures, seen, depth + 1), (flags, offer)
    return is_read or bool(offers)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2))
def test_every_advised_flag_leads_to_a_table(seed):
    lots, seen = random.Random(seed), set()
    for _ in range(400):
        data = damaged(lots)
        try:
            follow(load_file(data, "r"), "", lots.random() < 0.3, seen)
        except AssertionError as error:
            error.add_note(data.decode())
            raise
    assert seen >= {"--sides", "--scores", "--winner", "--row-is", "--split", "--skip-bad-rows"}


def test_every_option_is_a_flag_and_a_keyword():
    names = {each.name for each in fields(Columns)}
    assert names == set(vars(PARSER.parse_args([])))
    assert names == set(signature(doublesix.read_results).parameters) - {"path"}
