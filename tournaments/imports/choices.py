"""Defines an organiser's choices of how to read an uploaded file."""

from dataclasses import fields
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from analytics.files import LAYOUTS, NIL_NILS, ROW_KINDS, Columns
from tournaments import limits
from tournaments.imports.changes import Policy

_Text = Annotated[str, Field(max_length=100_000, pattern=r"^[^\x00]*$")]  # To name every column.
_Layout = Annotated[str, Field(pattern=f"^({'|'.join(LAYOUTS)})$")]
_RowKind = Annotated[str, Field(pattern=f"^({'|'.join(ROW_KINDS)})$")]
_NilNil = Annotated[str, Field(pattern=f"^({'|'.join(NIL_NILS)})$")]
_Name = Annotated[_Text, Field(max_length=limits.NAME_LENGTH)]


class Choices(BaseModel):
    """Says how to read the file, as the flags of `doublesix import` do. All are optional."""

    model_config = ConfigDict(extra="forbid")

    tournament: _Name = ""
    season: _Name = ""
    game: _Name = ""
    sides: _Text | None = None
    scores: _Text | None = None
    date: _Text | None = None
    day_first: bool | None = None
    split: _Name | None = None
    encoding: _Name | None = Field(
        default=None, description="Give a name such as windows-1252 if the guess is wrong."
    )
    lowest_wins: bool | None = Field(
        default=None, description="The lowest score wins. A game in which it does needs no telling."
    )
    winner: _Text | None = Field(
        default=None, description="The column that names the winner, whatever the scores are."
    )
    skip_bad_rows: bool | None = Field(
        default=None, description="Go on without the rows that cannot be read."
    )
    layout: _Layout | None = Field(default=None, description="Give it if the guess is wrong.")
    round: _Text | None = None
    match: _Text | None = Field(
        default=None, description="With a row for each player, the column that numbers the matches."
    )
    team: _Text | None = Field(
        default=None, description="With a row for each player, the column that joins partners."
    )
    year: int | None = Field(default=None, description="That of the first date which has none.")
    division: _Text | None = Field(default=None, description="The column that names divisions.")
    row_is: _RowKind | None = Field(default=None, description="Where rows join into one match.")
    skip_sheets: _Text | None = None
    nil_nil: _NilNil | None = Field(default=None, description="What a score of 0–0 stands for.")
    nearest_winner: bool | None = Field(
        default=None, description="Take a misspelt winner for the side with the nearest name."
    )
    players: _Text | None = Field(
        default=None, description="With a column for each player, headings in doubt that are names."
    )
    not_players: _Text | None = Field(default=None, description="Those that are not names.")
    fresh: bool = Field(default=False, description="Ignore how earlier files were read.")
    guess_split: bool = Field(
        default=True, description="Without `split`, read names that join two players as pairs."
    )
    skip_repeats: bool = Field(
        default=True, description="Leave out the matches that the league already has."
    )
    replace: bool = Field(default=False, description="Remove the matches that are `absent`.")
    overwrite: bool = Field(default=False, description="Take the file's side in all `conflicts`.")
    overwrite_matches: list[int] = Field(
        default=[], max_length=1_000, description="Take the file's side for these matches."
    )

    @property
    def policy(self) -> Policy:
        return Policy(self.replace, self.overwrite, set(self.overwrite_matches), self.skip_repeats)

    @property
    def columns(self) -> Columns:
        return Columns(**{field.name: getattr(self, field.name) for field in fields(Columns)})
