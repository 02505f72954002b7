"""Reads sides that are named by colour, and partners that are named by position."""

import re

from analytics.files.header import Header
from analytics.files.headings import Kind, heading_words, meaning
from analytics.files.layout import Guess, Sureness
from analytics.files.layouts import games, match_rows, winners
from analytics.files.model import Columns

_COLOUR = re.compile(
    r"(red|blue|green|yellow|white|black|orange|purple|pink|gold|silver|gr[ae]y|brown|light|dark"
    r"|roj|azul|verd|amarill|blanc|negr|naranj|morad|ros|dorad|gris|top|bottom|near|far|left|right"
    r"|arriba|abajo|izquierd|derech)[aeo]?s?"
)
_POSITION = re.compile(
    r"attack(er)?|att|off(en[cs]e|ensive)?|def(en[cs]e|ensive|ender)?|front|back|forward|striker"
    r"|goalie|(goal)?keeper|captain|lead|skip|ataque|atacante|defensa|delanter[oa]|porter[oa]"
    r"|zaguer[oa]|capitan|salidor|mano|postre"
)


def guess(header: Header, columns: Columns) -> Guess | None:
    """Put the headings into words that the plain layouts know: "Blue back" is "Side A player 1"."""
    words = list(map(heading_words, header.names))
    colours = [next((m[1] for w in each if (m := _COLOUR.fullmatch(w))), "") for each in words]
    seated = [colour for i, colour in enumerate(colours) if colour and header.holds_names(i)]
    letters = dict(zip(dict.fromkeys(seated), "abcdefghij", strict=False))
    cells = list(header.written)
    for index, each in enumerate(words):
        rest = ["player 1" if _POSITION.fullmatch(word) else word for word in each]
        if len(letters) > 1 and colours[index] in letters:
            rest = [word for word in rest if not _COLOUR.fullmatch(word) and word != "team"]
            rest = ["score"] if not rest and header.holds_scores(index) else rest
            rest = ["side", letters[colours[index]], *rest]
        if rest != each and meaning(" ".join(rest)).kind is not Kind.OTHER:
            cells[index] = " ".join(rest)
    if cells == header.written:
        return None
    plain = header.reworded(cells)
    found = games.guess(plain, columns) or winners.guess(plain, columns)
    layout = found.found if found else match_rows.find(plain, columns)
    return Guess(Sureness.CERTAIN if len(letters) > 2 else Sureness.LIKELY, layout)
