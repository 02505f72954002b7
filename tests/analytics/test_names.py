import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from analytics.names import clean_name, name_key, near_matches


def test_a_name_is_cleaned_of_what_cannot_be_seen():
    assert clean_name("\ufeff Pen\u0303a,\u00a0\t Jo\x00s\u202eé\n") == "Peña, José"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Peña", "PEÑA"),
        ("Peña", "pen\u0303a"),
        ("Los  Peña ", "los peña"),
        ("Straße", "STRASSE"),
        ("Ａｎａ", "Ana"),
        ("O’Neil", "O'Neil"),
    ],
)
def test_one_name_has_one_key(one, other):
    assert name_key(one) == name_key(other)


def test_a_very_long_text_is_cut_but_stays_longer_than_any_limit():
    assert 1_000 < len(clean_name("a" + "\u0301\u0316" * 30_000)) < 3_000
    assert clean_name("Ana" + " " * 60_000 + "Ruiz") == "Ana Ruiz"


def test_accents_matter():
    assert name_key("Peña") != name_key("Pena")


@pytest.mark.slow
@settings(derandomize=True, database=None)
@given(st.text())
def test_cleaning_is_done_once_and_keeps_the_key(text):
    assert clean_name(clean_name(text)) == clean_name(text)
    assert name_key(clean_name(text)) == name_key(text)


@pytest.mark.parametrize(
    "pair",
    [
        ("Peña", "Pena"),
        ("Peña, José", "José Peña"),
        ("St. Mary's", "St Marys"),
        ("Jonathan", "Jonathon"),
        ("Phillip", "Philip"),
        ("Micheal", "Michael"),
        ("Player1", "Player 1"),
    ],
)
def test_near(pair):
    assert near_matches(["Someone Else", *pair]) == [pair]


@pytest.mark.parametrize(
    "pair",
    [
        ("Player 1", "Player 2"),
        ("Player 12", "Player 21"),
        ("Player 1", "Player 11"),
        ("Red Lion A", "Red Lion B"),
        ("Swan II", "Swan III"),
        ("Iran", "Iraq"),
        ("Ana", "ANA"),
        ("🁣", "🁤"),
    ],
)
def test_not_near(pair):
    assert near_matches(pair) == []


def test_one_slip_is_found_among_thousands():
    names = [f"Player {number}" for number in range(5000)]
    assert near_matches([*names, "Playr 77"]) == [("Player 77", "Playr 77")]
