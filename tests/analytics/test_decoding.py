from encodings.aliases import aliases

import pytest

from analytics.decoding import UNICODE, decode

SPANISH = "José Muñoz,María Peña,100,20\nRamón Núñez,Inés Ibáñez,35,100\n"


@pytest.mark.parametrize(
    ("text", "encoding", "is_legacy"),
    [
        ("Ana,Luis,100,20\n", "ascii", False),
        ("", "utf-8", False),
        *((SPANISH, each, False) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
        *((SPANISH, each, False) for each in ("utf-16-le", "utf-16-be")),
        *((SPANISH, each, True) for each in ("cp1252", "mac-roman", "cp850")),
        ("Иван Петров,Мария Смирнова,100,20\n", "cp1251", True),
        ("山田太郎,佐藤さくら,100,20\n", "cp932", True),
    ],
)
def test_the_encoding_is_guessed(text, encoding, is_legacy):
    assert decode(text.encode(encoding)) == (text, encoding)
    assert (encoding not in UNICODE) == is_legacy


def test_an_accent_at_the_end_of_a_long_file_is_read():
    text = "Ana,Luis,100,20\n" * 20_000 + SPANISH
    assert decode(text.encode()) == (text, "utf-8")


def test_a_given_encoding_is_used():
    assert decode("Łukasz".encode("cp1250"), "cp1250") == ("Łukasz", "cp1250")
    assert decode(SPANISH.encode("utf-8-sig"), "utf-8") == (SPANISH, "utf-8")


@pytest.mark.parametrize(
    ("data", "encoding", "message"),
    [
        (bytes(range(256)), None, "not text"),
        (b"Ana", "klingon", "unknown encoding"),
        (b"Ana", "base64", "not a text encoding"),
        (b"Ana-", "punycode", "not an encoding for files"),
        (b"Ana", "idna", "not an encoding for files"),
        (b"Jos\xe9,", "utf-8", "position 3"),
    ],
)
def test_what_cannot_be_read_is_refused(data, encoding, message):
    with pytest.raises((LookupError, UnicodeDecodeError), match=message):
        decode(data, encoding)


def test_no_encoding_of_a_script_is_refused():
    names = {
        name for name in aliases.values() if name.startswith(("cp", "iso", "utf", "euc", "mac"))
    }
    assert len(names) > 60
    assert {decode("Ana".encode(name), name)[0] for name in names} == {"Ana"}
