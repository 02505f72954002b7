from datetime import date

import pytest

from analytics.files import ResultsFileError, read_results

HEAD = "kind,a1,b1,score_a,score_b,a1_id,b1_id,games,forfeit,penalty,date,month,scoring,doublesix_version\n"  # noqa: E501
ANAS = "match,Ana,Ana,100,50,1,2,,,,,,,1\n"


def read(rows):
    return read_results((HEAD + rows).encode(), "out.csv")


def test_namesakes_have_keys_of_their_own_and_show_one_name():
    assert read(ANAS).names == {"Ana #1": "Ana", "Ana #2": "Ana"}


def test_a_row_typed_in_finds_its_players_by_name():
    found = read("match,Ana,Ben,100,50,1,2,,,,,,,1\n,ANA,Cleo,100,0\n")
    assert [side.players for side in found.results[1].sides] == [("Ana",), ("Cleo",)]


def test_a_total_a_remark_and_other_spellings_of_numbers_change_nothing():
    dressed = "match,Ana,Ana,1.00E+02,50.0,1,2,,,,,,,1\n,Total,,100,50\nChecked on Friday\n"
    assert read(dressed).results == read(ANAS).results


@pytest.mark.parametrize("text", ["3/4/2026", "4/3/26", "46115"])
def test_the_month_settles_a_date_that_a_spreadsheet_rewrote(text):
    assert read(f"match,Ana,Ben,100,50,1,2,,,,{text},4,,1").results[0].day == date(2026, 4, 3)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("match,Ben,Cleo,100,50,3,4,,,,,,,2", "version 2"),
        ("match,Ben,Cleo,100,50,3,4,,,,,,,3", "version 3, and this program reads 1–2"),
        ("match,Ben,Cleo,100,50,1,4,,,,,,,1", '"Ben" has the id 1, which is "Ana"'),
        ("match,Ana,Cleo,100,50,,4,,,,,,,1", "could be several players"),
        ("match,Ben,Ben,100,50,3,3,,,,,,,1", "twice"),
        ("match,Ben,Cleo,100,,3,4,,,,,,,1", 'score of "Cleo" is missing'),
        ("match,Ben,Cleo,100,1.5,3,4,,,,,,,1", '"score_b", "1.5" is not a whole number'),
        ("match,Ben,Cleo,100,50,3,4,[1 2 3],,,,,,1", "a score for each side"),
        ("match,Ben,Cleo,100,50,3,4,,c,,,,,1", "forfeit"),
        ("match,Ben,Cleo,100,50,3,4,,,,,,points=3,1", "scoring"),
        ("penalty,Ben,,,,3,,,,,,,,1", "its points"),
        ("bye,Ben,Cleo,,,3,4,,,,,,,1", "any other kind of row has one"),
        ("draw,Ben,Cleo,1,1,3,4,,,,,,,1", "one of match, bye"),
    ],
)
def test_a_bad_row_is_refused_by_number(row, cause):
    with pytest.raises(ResultsFileError, match=f"Row 3: .*{cause}"):
        read(ANAS + row)


def test_a_rewritten_date_that_no_month_settles_is_not_guessed():
    head = "kind,a1,b1,score_a,score_b,date,month,held_on,doublesix_version\n"
    data = f"{head}match,Ana,Ben,100,50,3/3/2026,3,3/4/2026,1".encode()
    with pytest.raises(ResultsFileError, match="could be 2026-04-03 or 2026-03-04"):
        read_results(data, "out.csv")
