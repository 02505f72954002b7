"""Where the pips are on half a tile, from its centre. The half is 2 units square."""

_FACES = (
    "... ... ...",
    "... .o. ...",
    "..o ... o..",
    "..o .o. o..",
    "o.o ... o.o",
    "o.o .o. o.o",
    "ooo ... ooo",
    "ooo .o. ooo",
    "ooo o.o ooo",
    "ooo ooo ooo",
    "oooo o..o oooo",
    "oooo ooo oooo",
    "oooo oooo oooo",
)


def _pips(face: str) -> list[tuple[float, float, float]]:
    rows = face.split()
    reach, radius = (0.6, 0.155) if len(rows[0]) > 3 else (0.52, 0.185)
    return [
        (round(reach * (2 * column / (len(row) - 1) - 1), 2), round(0.52 * (index - 1), 2), radius)
        for index, row in enumerate(rows)
        for column, mark in enumerate(row)
        if mark == "o"
    ]


PIPS = [_pips(face) for face in _FACES]
"""For each number, the x, y and radius of its pips."""
