"""An account's things as JSON, as its page's API and its download both give them."""

import datetime as dates

from pydantic import BaseModel, Field

from tournaments.models import Claim, Player, RoomSeat
from tournaments.rankings.appearances import Appearance
from tournaments.rooms import own_rooms


class OwnPlayerRef(BaseModel):
    id: int
    name: str
    club: str
    league: str

    @classmethod
    def of(cls, player: Player) -> "OwnPlayerRef":
        return cls(id=player.pk, name=player.name, club=player.club, league=player.league.slug)


class ClaimOut(BaseModel):
    id: int
    player: OwnPlayerRef
    username: str
    created_at: dates.datetime

    @classmethod
    def of(cls, claim: Claim) -> "ClaimOut":
        return cls(
            id=claim.pk,
            player=OwnPlayerRef.of(claim.player),
            username=claim.user.username,
            created_at=claim.created_at,
        )


class OpponentOut(BaseModel):
    names: list[str]
    score: int | None


class OwnMatchOut(BaseModel):
    match: int = Field(description="The match's id. That of a leg is its fixture's.")
    tournament: str
    date: dates.date | None
    outcome: str
    score: int | None
    partners: list[str]
    opponents: list[OpponentOut]

    @classmethod
    def of(cls, played: Appearance) -> "OwnMatchOut":
        return cls(
            match=played.match.pk,
            tournament=played.match.tournament.name,
            date=played.match.day,
            outcome=played.outcome.name.lower(),
            score=played.score,
            partners=[each.name for each in played.partners],
            opponents=[
                OpponentOut(names=[each.name for each in side.players], score=side.score)
                for side in played.opponents
            ],
        )


class OwnRoomOut(own_rooms.RoomOutcomeOut):
    id: int
    game: str
    name: str = Field(description="Your name in that room.")
    is_finished: bool
    moved_at: dates.datetime

    @classmethod
    def of(cls, seat: RoomSeat) -> "OwnRoomOut":
        room = seat.room
        return cls(
            id=room.pk,
            game=room.game,
            name=seat.name,
            is_finished=room.is_finished,
            moved_at=room.moved_at,
            **own_rooms.of(seat).as_dict(),
        )
