"""Covers what an import needs of a file besides its results."""

from datetime import date, time
from pathlib import Path

import pytest

from analytics.files import (
    Columns,
    ResultsFileError,
    has_headings,
    load_file,
    read_loaded,
    read_results,
)
from tests.analytics.files.test_layouts import read, refusal, typed

CASES = Path(__file__).parents[1] / "results" / "imports"


def case(name):
    return (CASES / f"{name}.csv").read_bytes()


def imported(data, **flags):
    return read_results(data, "r", Columns(**flags), fixtures=True)


def test_a_schedule_is_a_list_of_fixtures():
    found = imported(case("schedule"))
    assert [(each.round, each.day.day, each.time) for each in found.fixtures] == [
        (1, 19, time(20)),
        (2, 26, time(20)),
        (3, 2, time(20)),
    ]
    assert not found.results
    assert "list of fixtures" in (message := str(refusal(case("schedule"))))
    assert "doublesix import" in message
    assert [each.round for each in imported(case("schedule-results")).results] == [1, 2]


def test_dates_without_a_year_are_a_question_for_an_import():
    with pytest.raises(ResultsFileError, match="--year 2027") as caught:
        imported(case("no-year-fixtures"))
    assert caught.value.readings[0] == Columns(year=2027)
    found = imported(case("no-year-fixtures"), year=2027)
    assert [each.day for each in (*found.results, *found.fixtures)] == [
        date(2027, 1, 19),
        date(2027, 1, 26),
        date(2027, 2, 2),
    ]
    with pytest.raises(ResultsFileError, match='Row 2: there is no "Tue 19th January"'):
        imported(case("no-year-fixtures"), year=2026)


def test_a_season_runs_into_the_next_year_and_each_division_starts_afresh():
    text = "Division,Date,Home,Away,Score|1,14 Sep,A,B,2-1|1,9 Feb,B,A,2-0|2,14 Sep,C,D,3-1"
    found = read(typed(text), year=2025)
    assert [each.day.year for each in found.results] == [2025, 2026, 2025]
    assert found.divisions == ["1", "1", "2"]
    assert read(typed(text), division="").divisions == []


@pytest.mark.parametrize(
    ("day", "clock", "expected"),
    [
        ("2027-01-19", "8pm", time(20)),
        ("2027-01-19", "20h30", time(20, 30)),
        ("2027-01-19 19:45", "", time(19, 45)),
        ("2027-01-19 00:00:00", "", None),
    ],
)
def test_the_time_of_a_fixture(day, clock, expected):
    assert imported(typed(f"Date,Time,Home,Away|{day},{clock},Ada,Bo")).fixtures[0].time == expected


def test_venues_undated_fixtures_and_the_names_in_skipped_rows():
    text = (
        "Date,Home,Away,Score,Venue|2026-03-14,Ada,Bo,2-1,Swan|,Bo,Cy,,Bell"
        "|2026-03-21,Di,Ed,2-,Swan|2026-03-28,Flo,Gus,cancelled,"
    )
    found = imported(typed(text), skip_bad_rows=True)
    assert found.venues == ["Swan"]
    assert [(each.day, each.venue) for each in found.fixtures] == [(None, "Bell")]
    assert found.skipped_names >= {"di", "ed", "flo", "gus"}
    assert found.skipped_names.isdisjoint({"ada", "bo", "cy"})


def test_a_draw_in_the_future_is_a_fixture():
    found = imported(typed("Date,Home,Away,Score|2099-03-14,Ada,Bo,0-0"))
    assert (found.results, found.fixtures[0].sides) == ([], (("Ada",), ("Bo",)))
    past = typed("Date,Home,Away,Score|2020-03-14,Ada,Bo,0-0")
    with pytest.raises(ResultsFileError, match="--nil-nil unplayed"):
        imported(past)
    assert imported(past, nil_nil="unplayed").fixtures[0].day == date(2020, 3, 14)


def test_numbered_teams_are_not_taken_for_granted():
    data = typed("Date,Home,Away|2027-01-19,1,2|2027-01-26,3,1")
    with pytest.raises(ResultsFileError, match="may be scores") as caught:
        imported(data)
    found = read_results(data, "r", caught.value.readings[0], fixtures=True)
    assert found.fixtures[1].sides == (("3",), ("1",))


def test_a_loaded_file_is_read_in_several_ways_and_known_by_its_headings():
    loaded = load_file(typed("Cup|Home,Away,Score|Ada,Bo,2-1"), "r")
    found = read_loaded(loaded, Columns())
    assert read_loaded(loaded, Columns(lowest_wins=True)).results != found.results
    assert read_loaded(loaded, Columns()) == found
    assert has_headings(load_file(typed("HOME,away,Score|Cy,Di,0-1"), "s"), found.headings)
    assert not has_headings(load_file(typed("Away,Home,Score|Cy,Di,0-1"), "s"), found.headings)
    numbered = read(typed("Ada,Bo,2,1")).headings
    assert has_headings(load_file(typed("Cy,Di,0,1"), "s"), numbered)
    assert not has_headings(loaded, numbered)
