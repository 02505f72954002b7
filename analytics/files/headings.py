"""Works out what an English, Spanish or Portuguese heading says about its column.

A heading is read word by word, and only understood if every word is: "Home score" is, while
"Home half-time score" is left alone.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from analytics.names import clean_name, plain


class Kind(Enum):
    TEAM = auto()
    PLAYER = auto()
    PARTNER = auto()
    BARE = auto()  # Only a mark, as in "Home" or "A1": its cells tell names from scores.
    SCORE = auto()
    DATE = auto()
    TIMESTAMP = auto()
    ROUND = auto()
    UNNAMED = auto()
    OTHER = auto()


class Mark(NamedTuple):
    """Tells one side or seat from another. For example, "away" is number 1 of the family "home"."""

    family: str
    number: int


@dataclass(frozen=True)
class Meaning:
    """Describes a heading. If `sure`, the first mark names the side. `unit` is a score's word."""

    kind: Kind
    marks: tuple[Mark, ...] = ()
    sure: bool = False
    unit: str = ""


_WORDS = {
    Kind.SCORE: "score scores scored point points pts pt pnts result results ft goal goals total "
    "totals games legs frames sets chalks pips wins punto puntos ptos pto puntuacion puntaje "
    "tanto tantos tanteo marcador resultado resultados res gol goles anotacion juegos partidas "
    "ponto pontos pontuacao placar gols golos tentos jogos",
    Kind.PARTNER: "partner mate teammate companero companera socio socia acompanante "
    "parceiro parceira companheiro companheira",
    Kind.PLAYER: "player players name names member participant competitor entrant seat bot "
    "jugador jugadora jugadores jugadoras jug nombre nombres participante integrante atleta "
    "jogador jogadora jogadores jogadoras nome nomes",
    Kind.TEAM: "team teams side pair pairs couple partnership club pub squad equipo equipos "
    "pareja parejas dupla duo bando lado equipe equipes equipa equipas duplas clube",
    Kind.DATE: "date dates day when fecha dia data",
    Kind.TIMESTAMP: "timestamp datetime temporal",
    Kind.ROUND: "round rnd rd week wk matchday matchweek gameweek ronda jornada semana rodada",
}
_KINDS = {word: kind for kind, words in _WORDS.items() for word in words.split()}
_FAMILIES = {
    "home": (
        "home host hosts local locales casa anfitrion mandante mandantes visitado",
        "away visitor visitors visiting guest guests road visitante visitantes visita visit fuera "
        "fora",
    ),
    "winner": (
        "winner winners winning win ganador ganadora ganadores ganadoras vencedor vencedores "
        "vencedora vencedoras ganhador ganhadora ganhadores",
        "loser losers losing lose perdedor perdedora perdedores perdedoras vencido vencidos "
        "derrotado derrotada derrotados",
    ),
    "us": (
        "us we our my for nosotros nos favor pro",
        "them they their against opponent opponents opposition opp ellos contra rival rivales "
        "oponente oponentes contrario contrarios contraria contrincante adversario eles "
        "adversaria adversarios",
    ),
    "compass": ("ns north south norte sur sul", "ew eo east west este leste oeste"),
    "white": ("white blancas blanco", "black negras negro"),
    "red": ("red rojo roja", "blue azul"),
    "left": ("left izquierda", "right derecha"),
    "letter": tuple("abcdefghij"),
    "number": (
        "1 one first uno primer primero primera um primeiro primeira",
        "2 two second dos ii segundo segunda dois",
        "3 three third tres iii tercer tercero tercera terceiro terceira",
        "4 four fourth cuatro iv cuarto cuarta quatro quarto quarta",
        *map(str, range(5, 11)),
    ),
}
_MARKS = {
    word: Mark(family, number)
    for family, members in _FAMILIES.items()
    for number, words in enumerate(members)
    for word in words.split()
}
HOME, AWAY, WINNER, LOSER, US, THEM = (
    _MARKS[word] for word in ("home", "away", "winner", "loser", "us", "them")
)
_COUNTING = ("letter", "number")
# "Game 1" and "Game 2" are parts of a match, not its sides.
_PART = re.compile(r"(game|match|partid[ao]|juego|jogo)\W*\d")
_FILLER = re.compile(
    r"of|the|s|de|del|la|el|los|las|en|y|and|final|full|time|hora|match|game|partido|partida|juego"
    r"|played|on|at|marca|st|nd|do|da|das|jogo"
)
_NUMBERING = ("no", "n", "num", "numero", "number", "nr", "#")
_SHORTHAND = {"t": "team", "j": "player", "s": "score", "p": "", "eq": "team", "sc": "score"}
_KNOWN = "|".join(word for word in (*_KINDS, *_MARKS) if len(word) > 1)
_RUN_TOGETHER = re.compile(rf"({_KNOWN})({_KNOWN}|[a-d])({_KNOWN})?")
_VERSUS = ("", "v", "vs", "versus", "x")
_LONGEST = 80


def column_names(cells: Sequence[str]) -> list[str]:
    """Give each column a unique name that can be written in `--sides`."""
    names: list[str] = []
    seen: Counter[str] = Counter()
    for number, cell in enumerate(cells, 1):
        name = _tidy(cell) or f"Column {number}"
        while seen[key := heading_key(name)]:
            seen[key] += 1
            name = f"{name} ({seen[key]})"
        seen[key] += 1
        names.append(name)
    return names


def heading_key(text: str) -> str:
    return re.sub(r"[\s_]", "", plain(_tidy(text)))


def meanings(cells: Sequence[str]) -> list[Meaning]:
    cells = _spelt_out(cells)
    # Data tools write a second "Score" as "Score.1".
    bases = [re.sub(r"[._]\d$", "", cell) for cell in cells]
    return [
        meaning(base if cell.startswith(f"{base}.") and base in cells else cell)
        for cell, base in zip(cells, bases, strict=True)
    ]


def _spelt_out(cells: Sequence[str]) -> list[str]:
    """Put "GF" and "GA" into words. Such initials mean something only beside each other."""
    keys = [cell.strip().lower() for cell in cells]
    for ours, theirs in (("gf", "ga"), ("gf", "gc"), ("pf", "pa"), ("pf", "pc")):
        if ours in keys and theirs in keys:
            words = {ours: "scored for", theirs: "scored against"}
            return [words.get(key, cell) for key, cell in zip(keys, cells, strict=True)]
    return list(cells)


def meaning(cell: str) -> Meaning:
    return _meaning(cell[:_LONGEST])


@lru_cache(maxsize=4096)
def _meaning(cell: str) -> Meaning:
    text = clean_name(cell)
    if plain(text).strip(" .-–:") in _VERSUS:
        return Meaning(Kind.UNNAMED)
    if _PART.search(plain(text).replace("_", " ")):
        return Meaning(Kind.OTHER)
    found = _understand(_words(text))
    if found.kind is Kind.OTHER:
        return _understand(_words(re.sub(r"[(\[].*", "", text)))
    return found


def heading_words(cell: str) -> list[str]:
    return _words(clean_name(cell[:_LONGEST]))


def letter(text: str) -> Mark:
    return _MARKS[text]


def _tidy(cell: str) -> str:
    return clean_name(re.sub(r"[,+]", " ", cell[:_LONGEST]))


def _words(text: str) -> list[str]:
    text = plain(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text))
    text = re.sub(r"\b(n)[-/]?(s)\b|\b(e)[-/]?([wo])\b", r"\1\2\3\4", text)
    text = re.sub(r"\ba (?=favor)|(?<=or)(\(a\)|/a\b)|^#\s+|(?<=[a-z] )dos (?=[a-z]{3})", "", text)
    text = re.sub(r"(?<=\d)(rd|th)\b", "", text)
    words: list[str] = []
    for word in re.findall(r"[^\W\d_]+|\d+|#", text):
        parts = None if word in _KINDS or word in _MARKS else _RUN_TOGETHER.fullmatch(word)
        words += filter(None, parts.groups()) if parts else [word]
    for index, word in enumerate(words[:-1]):
        if words[index + 1].isdecimal():
            words[index] = "" if word in _NUMBERING else _SHORTHAND.get(word, word)
    return [word for word in words if word and not _FILLER.fullmatch(word)]


def _understand(words: list[str]) -> Meaning:
    kinds = {_KINDS[word] for word in words if word in _KINDS}
    if kinds == {Kind.ROUND}:
        words = [word for word in words if word not in _NUMBERING]
    if Kind.SCORE in kinds:  # "Pts L" and "Pts V" are local and visitante.
        words = [{"l": "local", "v": "visitante", "w": "winner"}.get(w, w) for w in words]
    if not words or not all(word in _KINDS or word in _MARKS for word in words):
        return Meaning(Kind.OTHER)
    marks = [_MARKS[word] for word in words if word in _MARKS]
    named = list(dict.fromkeys(mark for mark in marks if mark.family not in _COUNTING))
    marks = named + [mark for mark in marks if mark.family in _COUNTING]
    for kind in (Kind.ROUND, Kind.DATE, Kind.TIMESTAMP):
        if kind in kinds:
            alone = not marks and not kinds - {Kind.ROUND, Kind.DATE, Kind.TIMESTAMP}
            return Meaning(Kind.OTHER if not alone else Kind.DATE if Kind.DATE in kinds else kind)
    kind = next((kind for kind in _WORDS if kind in kinds), Kind.BARE)
    if kind is Kind.PLAYER and Kind.TEAM in kinds and len(marks) < 2:
        kind = Kind.TEAM
    after_team = [
        _MARKS[following]
        for word, following in pairwise(words)
        if _KINDS.get(word) is Kind.TEAM and following in _MARKS
    ]
    if after_team and not named:
        marks.sort(key=lambda mark: mark != after_team[0])
    unit = " ".join(word for word in words if _KINDS.get(word) is Kind.SCORE)
    return Meaning(kind, tuple(marks), bool(named or after_team), unit)
