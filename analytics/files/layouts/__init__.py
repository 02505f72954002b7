"""Asks every layout how sure it is of a row of headings, and takes the surest.

A layout is a module with `guess(header, columns)`, which returns None if the sheet is not its kind.
"""

from collections.abc import Callable

from analytics.files.header import Header, NotUnderstood
from analytics.files.layout import Guess, Sureness
from analytics.files.layouts import (
    blocks,
    games,
    match_rows,
    named_sides,
    one_side,
    placings,
    player_columns,
    player_rows,
    standings,
    winners,
)
from analytics.files.model import LAYOUTS, Columns, ResultsFileError, quoted
from analytics.translation import _

Guesser = Callable[[Header, Columns], Guess | None]
# Each with its name for --layout. Of two that have one name and are equally sure, the first wins.
_GUESSERS: tuple[tuple[str, Guesser], ...] = (
    ("match-rows", match_rows.guess),
    ("match-rows", named_sides.guess),
    ("match-rows", placings.guess),
    ("games", games.guess),
    ("winners", winners.guess),
    ("blocks", blocks.guess),
    ("player-columns", player_columns.guess),
    ("player-rows", player_rows.guess),
    ("standings", standings.guess),
    ("one-side", one_side.guess),
)


def best_guess(header: Header, columns: Columns) -> Guess:
    if columns.layout and columns.layout not in LAYOUTS:
        cause = _("There is no layout {name}.", name=quoted(columns.layout))
        raise header.error(cause, f" Give one of {', '.join(LAYOUTS)}.")
    guesses: list[tuple[str, Guess]] = []
    failures: list[ResultsFileError] = []
    for name, guesser in _GUESSERS:
        try:
            if (columns.layout or name) == name and (guess := guesser(header, columns)):
                guesses.append((name, guess))
        except NotUnderstood as error:
            failures.append(error)
        except ResultsFileError as error:
            guesses.append((name, Guess(Sureness.LIKELY, error)))
    if not guesses:
        cause = _("The columns do not fit the layout {name}.", name=quoted(columns.layout or ""))
        raise failures[0] if failures else header.error(cause, kind=NotUnderstood)
    surest = max(guess.sureness for _name, guess in guesses)
    best = {name: guess for name, guess in reversed(guesses) if guess.sureness == surest}
    readable = [name for name in LAYOUTS if name in best and not _refuses(best[name])]
    if len(readable) > 1:
        readings = (Columns(layout=name) for name in readable)
        return Guess(surest, header.choice(_("The sheet can be read in two layouts"), readings))
    return (
        next((guess for guess in reversed(best.values()) if _refuses(guess)), None)
        or best[readable[0]]
    )


def fixture_list(header: Header, columns: Columns) -> Guess:
    return Guess(Sureness.LIKELY, match_rows.find_list_layout(header, columns))


def _refuses(guess: Guess) -> bool:
    return isinstance(guess.found, ResultsFileError)
