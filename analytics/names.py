"""Decides when two texts name the same player, and when they only look alike."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

_JOINERS = "\u200c\u200d"  # Invisible, but part of the spelling in Persian and in emoji.
_KEY_FORMS = str.maketrans("‘’ʼ", "'''", _JOINERS)
_WORD = re.compile(r"[^\W\d_]+|\d+")
# A typo is looked for only inside a real word: "Team A" and "Team B" differ on purpose, and so
# do "Swan II" and "Swan III".
_LONG_WORD = re.compile(r"\b(?![ivx]+\b)[^\W\d_]{4,}")
_SHORTEST_WITH_A_TYPO = 5
# Normalising a run of accents takes time by the square of its length. Every limit on a name or a
# line is far below this one, so a text that was cut is still refused as too long.
_MOST_CHARACTERS = 2_048


def clean_name(text: str) -> str:
    """Return the name as it is stored and shown: NFC, single spaces, no control characters.

    Of a very long text, only the start is read.
    """
    if len(text) > _MOST_CHARACTERS:
        text = " ".join(text.split(maxsplit=_MOST_CHARACTERS))[:_MOST_CHARACTERS]
    if not text.isprintable():
        text = "".join(filter(_belongs_in_a_name, text))
    return " ".join(unicodedata.normalize("NFC", text).split())


def name_key(text: str) -> str:
    """Return a key that is equal for names that differ only in case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKD", clean_name(text).translate(_KEY_FORMS)).casefold()
    return " ".join(unicodedata.normalize("NFKC", folded).split())


def plain(text: str) -> str:
    """Return the name's key without accents. Use it to sort and search, never to identify."""
    if text.isascii():
        return clean_name(text).lower()
    letters = unicodedata.normalize("NFD", name_key(text))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def near_matches(names: Iterable[str]) -> list[tuple[str, str]]:
    """Find pairs that look like two spellings of one name, in the order given.

    They differ in accents, punctuation or the order of words, or by one typing mistake. Where
    several are alike in one way, each is paired with the first, so the work is linear.
    """
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(name_key(name), name)
    distinct = list(spellings.values())
    words = [_WORD.findall(plain(name)) for name in distinct]
    texts = [" ".join(each) for each in words]
    pairs = {
        *_alike(enumerate(map(_run_together, words))),
        *_alike(enumerate(map(_in_any_order, words))),
        *_one_typo_apart(texts),
    }
    ordered = sorted({(min(pair), max(pair)) for pair in pairs})
    return [(distinct[first], distinct[second]) for first, second in ordered]


def tags(namesakes: Sequence[Sequence[str]]) -> list[str]:
    """Return a different tag for each of several people of one name, given their public details.

    It is their first detail that nobody else has, and otherwise the first with the person's place.
    """
    uses = Counter(name_key(detail) for details in namesakes for detail in details)
    return [
        next((each for each in details if each and uses[name_key(each)] == 1), "")
        or f"{details[0]} #{place}".lstrip()
        for place, details in enumerate(namesakes, 1)
    ]


def _belongs_in_a_name(letter: str) -> bool:
    hidden = unicodedata.category(letter) in ("Cc", "Cf", "Cs") or letter in "\ufffe\uffff"
    return not hidden or letter.isspace() or letter in _JOINERS


def _run_together(words: list[str]) -> str:
    return "".join(f" {word} " if word.isdigit() else word for word in words)


def _in_any_order(words: list[str]) -> str:
    return " ".join(sorted(words, key=lambda word: "" if word.isdigit() else word))


def _alike(forms: Iterable[tuple[int, str]]) -> Iterator[tuple[int, int]]:
    first: dict[str, int] = {}
    for index, form in forms:
        if form and first.setdefault(form, index) != index:
            yield first[form], index


def _one_typo_apart(texts: list[str]) -> Iterator[tuple[int, int]]:
    """Find texts that differ by one letter that is added, changed or swapped with the next."""
    known = {text: index for index, text in enumerate(texts)}
    with_a_letter_at: dict[int, list[int]] = {}
    for text, index in known.items():
        if len(text) < _SHORTEST_WITH_A_TYPO:
            continue
        for word in _LONG_WORD.finditer(text):
            for at in range(*word.span()):
                with_a_letter_at.setdefault(at, []).append(index)
                dropped = text[:at] + text[at + 1 :]
                swapped = text[:at] + text[at + 1 : at + 2] + text[at] + text[at + 2 :]
                for typo in (dropped, swapped):
                    if known.get(typo, index) != index:
                        yield known[typo], index
    for at, indexes in with_a_letter_at.items():
        yield from _alike((i, texts[i][:at] + texts[i][at + 1 :]) for i in indexes)
