"""Where a tournament's room stands in its match."""

from enum import StrEnum
from typing import NamedTuple

from engine.records import Record, write_record
from tournaments.models import Match, Result, Room
from tournaments.results import entering, records
from tournaments.rooms import playing


class Stage(StrEnum):
    IN_PLAY = "in play"
    BEING_ENTERED = "being entered"
    NEXT_GAME = "next game"
    ENTERED = "entered"
    FAILED = "failed"
    VOID = "void"


class Standing(NamedTuple):
    stage: Stage
    match: Match | None = None  # None once a void room has lost it.
    game: int = 1
    best_of: int = 1
    won: tuple[int, ...] = ()  # Each side's games, up to and with this one.

    @property
    def is_one_of_several(self) -> bool:
        return self.best_of > 1 or self.game > 1


def of(room: Room) -> Standing | None:
    """Say what the room means for its tournament's match. Any other room has no standing."""
    if not room.match_state:
        return None
    matches = Match.objects.select_related("tournament__league").detailed()
    match = matches.filter(pk=room.match_id).first() if room.match_id else None
    if match is None:
        return Standing(Stage.VOID)
    series = series_of(room)
    if (stage := _stage(room, match, series)) is Stage.VOID:
        return Standing(stage, match)
    earlier = [each for each in series if each.pk < room.pk]
    winners = [playing.outcome(each).winner for each in (*earlier, room)]
    won = tuple(winners.count(side) for side in range(len(room.rules.sides)))
    return Standing(stage, match, len(earlier) + 1, match.tournament.best_of, won)


def series_of(room: Room) -> list[Room]:
    """List the games of the room's match that the same players have had, in order."""
    rooms = Room.objects.filter(match=room.match_id, match_state=room.match_state)
    return list(rooms.order_by("pk"))


def games_that_count(series: list[Room], match: Match) -> list[Record]:
    """In a match of one game, any before the last were drawn and have been replayed."""
    counted = series if match.tournament.best_of > 1 else series[-1:]
    return [playing.record_of(room) for room in counted]


def result_of(games: list[Record], match: Match) -> Result:
    """Return what these games come to, unsaved."""
    result = Result(match=match, record="\n".join(map(write_record, games)))
    # By seat and not by name, since two players may share a name.
    records.fill(result, games, [range(len(match.sides))] * len(games))
    return result


def _stage(room: Room, match: Match, series: list[Room]) -> Stage:
    if not room.decides(match):
        return Stage.ENTERED if _stands(series, match) else Stage.VOID
    if not room.is_finished:
        return Stage.IN_PLAY
    if room.rematch_id:
        return Stage.NEXT_GAME
    return Stage.FAILED if match.error else Stage.BEING_ENTERED


def _stands(series: list[Room], match: Match) -> bool:
    """Say whether the match's result is the one that these rooms came to."""
    if not (series and match.result and series[-1].is_finished) or series[-1].rematch_id:
        return False
    return entering.same_outcome(result_of(games_that_count(series, match), match), match.result)
