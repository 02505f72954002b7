"""Turns a role for each column into the reader's options, and back.

| role | the column holds |
| --- | --- |
| `side1` to `side10` | A name on that side. Several columns are partners |
| `score1` to `score10` | That side's score. Several columns are games |
| `scores` | Every side's score, like 200-150. Several columns are games |
| `player_score` | The score of the player whom its heading names |
| `match`, `player`, `team`, `score` | Those of a row for each player |
| `winner`, `date`, `round`, `division` | What it says |
| empty | Nothing that is used |
"""

from collections.abc import Sequence
from dataclasses import replace

from analytics.files.headings import heading_key
from analytics.files.model import MAX_SIDES, Columns

_SIDES = tuple(f"side{number}" for number in range(1, MAX_SIDES + 1))
_SCORES = tuple(f"score{number}" for number in range(1, MAX_SIDES + 1))
_SINGLE = ("winner", "date", "round", "match", "team", "division")


def columns_for(headings: Sequence[str], roles: Sequence[str], given: Columns) -> Columns:
    """Return `given` with the columns that the roles name. Blocks side by side stay blocks."""

    def named(*wanted: str, joiner: str = "+") -> str:
        pairs = list(zip(headings, roles, strict=False))
        groups = (joiner.join(name for name, role in pairs if role == each) for each in wanted)
        return ",".join(filter(None, groups))

    sides, scores = named(*_SIDES), named(*_SCORES, "scores", "score")
    layout = "blocks" if given.layout == "blocks" else None
    players = not_players = None
    if "player_score" in roles:
        # As `scores`, these would leave out the players that only another sheet has.
        players, not_players = named("player_score", joiner=","), named("", joiner=",") or None
        layout, sides, scores = "player-columns", "", ""
    elif "player" in roles:
        layout, sides = "player-rows", named("player")
    elif given.layout == ("games" if "+" in scores else "match-rows") or (
        given.layout == "winners" and not scores
    ):
        layout = given.layout
    by_player = layout == "player-rows"
    return replace(
        given,
        layout=layout,
        sides=sides or None,
        scores=scores or None,
        winner=named("winner") or ("" if given.winner == "" else None),
        date=named("date"),
        round=named("round"),
        division=named("division"),
        match=named("match") or None,
        team=named("team") if by_player else None,
        players=players,
        not_players=not_players,
    )


def roles_of(headings: Sequence[str], columns: Columns) -> list[str]:
    players = columns.players if columns.layout == "player-columns" else None
    sides, scores = (
        flag.split(",") if flag else [] for flag in (columns.sides, columns.scores or players)
    )
    side_roles, score_roles = {
        "player-columns": ((), ("player_score",) * len(scores)),
        "player-rows": (("player",), ("score",)),
    }.get(columns.layout or "", (_SIDES, ("scores",) if len(scores) == 1 else _SCORES))
    groups = [
        *((getattr(columns, role) or "", role) for role in _SINGLE),
        *zip(sides, side_roles, strict=False),
        *zip(scores, score_roles, strict=False),
    ]
    found = {heading_key(name): role for group, role in groups for name in group.split("+") if name}
    return [found.get(heading_key(name), "") for name in headings]
