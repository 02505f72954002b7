"""Rooms: matches that are played on the site, by whoever holds a seat's token."""

from typing import Any, Literal

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from ninja import Query, Router, Status
from ninja.errors import HttpError
from ninja.security import HttpBearer
from pydantic import BaseModel, Field, StrictBool, StrictInt

from tournaments import access
from tournaments.models import Role, Room, RoomSeat, User
from tournaments.rooms import (
    clocks,
    guests,
    leaving,
    matches,
    names,
    open_tables,
    opening,
    own_rooms,
    playing,
    reviews,
    stored_rooms,
)
from tournaments.web import addresses
from tournaments.web.api.requests import Body, Page, Request, TokenAuth, Window, account_of

router = Router(tags=["rooms"])

RoomStatus = Literal["waiting", "playing", "finished", "void"]


class SeatRequest(HttpRequest):
    auth: RoomSeat


class SeatAuth(HttpBearer):
    """Takes the token of a seat in the room that the path names."""

    def __call__(self, request: HttpRequest) -> RoomSeat:
        stored_rooms.check_enabled()
        seat: RoomSeat | None = super().__call__(request)
        if seat is None:
            raise HttpError(401, _("Send your seat's token: Authorization: Bearer TOKEN"))
        return seat

    def authenticate(self, request: HttpRequest, token: str) -> RoomSeat | None:
        assert request.resolver_match
        return access.seat_in_room(token, request.resolver_match.kwargs["id"])


class ClockIn(Body):
    seconds: StrictInt = Field(description="The time for each move.")
    reserve: StrictInt = Field(0, description="Each seat's extra seconds, for the whole match.")

    def as_clock(self) -> clocks.Clock:
        return clocks.Clock(self.seconds, self.reserve)


class RoomIn(Body):
    game: str
    seats: list[str] = Field(
        max_length=100, description="Each is `person`, `open` (for anyone) or a house bot's name."
    )
    rules: dict[str, bool | int | str] = Field({}, description="The game's options.")
    names: list[str] = Field([], max_length=100, description="What to call each seat.")
    clock: ClockIn | None = Field(None, description="Open and rated tables have 30 and 120.")
    rated: StrictBool = Field(False, description="It needs an account's token.")


class MatchRoomIn(Body):
    clock: ClockIn | None = Field(None, description="Whoever runs out of time forfeits the match.")


class MoveIn(Body):
    step: StrictInt = Field(description="The room's `step` when the move was chosen.")
    move: dict[str, Any] | str = Field(description="One of the view's `legal`, or text: `6-3@L`.")


class RoomSeatOut(BaseModel):
    seat: int
    name: str
    bot: str | None
    token: str | None
    url: str | None = Field(description="The page at which a person plays this seat.")


class RoomOut(BaseModel):
    id: int
    seats: list[RoomSeatOut]


class OwnSeatOut(RoomSeatOut):
    id: int = Field(description="The room's id.")
    game: str
    status: RoomStatus


class ListedSeatOut(OwnSeatOut, own_rooms.RoomOutcomeOut):
    pass


class ClockOut(BaseModel):
    seconds: int
    reserve: int
    has_started: bool = Field(description="False while the clock waits for people to come.")
    reserves: list[float] = Field(description="What each seat has left of its reserve.")
    left: float | None = Field(
        description="The seconds for this move, with the reserve. Null while the clock stands."
    )


class RoomForfeitOut(BaseModel):
    seat: int
    reason: Literal["resigned", "time"]


class PublicRoomStateOut(BaseModel):
    id: int
    status: RoomStatus
    turn: int | None = Field(description="The seat that moves next.")
    step: int = Field(description="How many moves have been made.")
    revision: int = Field(description="Rises with each change of any kind.")
    scores: list[int]
    winner: int | None = Field(description="The side that won. Null until the end, or for a tie.")
    names: list[str]
    clock: ClockOut | None
    stand_ins: list[int] = Field(description="The people's seats that a bot is playing.")
    may_hand_over_in: float | None = Field(
        description="The seconds until the seat in turn may be handed to a bot, if it ever may."
    )
    forfeit: RoomForfeitOut | None


class RoomStateOut(PublicRoomStateOut):
    view: dict[str, Any] | None = Field(
        description="What a bot in this seat would be sent. Null while the room is waiting."
    )
    rematch: OwnSeatOut | None = Field(description="Your seat in the next room, if there is one.")


class RoomDecisionOut(BaseModel):
    seat: int
    hand: int = Field(description="Counted from 0.")
    move: int = Field(description="An index into that hand's history.")
    best: str
    cost: float = Field(description="The points that the move is expected to lose against `best`.")
    is_mistake: bool


class RoomReviewOut(BaseModel):
    status: Literal["none", "waiting", "done"]
    loss_per_decision: list[float | None] = Field(description="For each seat.")
    decisions: list[RoomDecisionOut]


@router.post("/rooms", auth=None, response={201: RoomOut})
def open_room(request: HttpRequest, body: RoomIn) -> Status[dict[str, Any]]:
    """Open a room. It needs no account; with an account's token, the first seat is remembered."""
    room = opening.open_room(
        body.game,
        body.seats,
        body.rules,
        address=request.META["REMOTE_ADDR"],
        user=account_if_any(request),
        names=body.names,
        clock=body.clock.as_clock() if body.clock else None,
        is_rated=body.rated,
    )
    return Status(201, _room(request, room))


@router.post("/matches/{int:id}/room", response={201: RoomOut})
def open_match_room(
    request: Request, id: int, body: MatchRoomIn | None = None
) -> Status[dict[str, Any]]:
    """Let a tournament's match be played in a room. Asking again gives the same room."""
    match = access.match(request.auth, id, Role.ORGANISER)
    clock = body.clock.as_clock() if body and body.clock else None
    return Status(201, _room(request, matches.open_for(match, clock)))


@router.delete("/matches/{int:id}/room", response={204: None})
def close_match_room(request: Request, id: int) -> Status[None]:
    """Remove the room of a match that has no result."""
    matches.close_for(access.match(request.auth, id, Role.ORGANISER))
    return Status(204, None)


@router.get("/rooms", response=Page[ListedSeatOut])
def list_rooms(request: Request, window: Query[Window]) -> dict[str, Any]:
    """List your account's seats, with those of unfinished rooms first."""
    stored_rooms.check_enabled()
    return window.page(opening.seats_of(account_of(request)), lambda seat: _listed(request, seat))


@router.get("/rooms/{int:id}", auth=SeatAuth(), response=RoomStateOut)
def get_room(request: SeatRequest, response: HttpResponse, id: int) -> dict[str, Any]:
    """Read the room as your seat sees it."""
    response["Cache-Control"] = "no-store"
    return seat_state(request)


@router.post("/rooms/{int:id}/moves", auth=SeatAuth(), response=RoomStateOut)
def make_move(request: SeatRequest, id: int, body: MoveIn) -> dict[str, Any] | HttpResponse:
    """Make a move. The same request twice is one move.

    With the header `Prefer: return=minimal`, the answer is an empty 204.
    """
    playing.play(request.auth, body.step, body.move)
    if request.headers.get("Prefer") == "return=minimal":
        return HttpResponse(status=204)
    return seat_state(request)


@router.post(
    "/rooms/{int:id}/resignation", auth=SeatAuth(), response={200: RoomStateOut, 204: None}
)
def resign(request: SeatRequest, id: int) -> Status[dict[str, Any] | None]:
    """Give the match up for your side, in or out of turn. A repeat changes nothing.

    A room that is still waiting is left with no result. That answers 204, and ends your token.
    """
    if request.auth.room.is_waiting:
        open_tables.leave(request.auth)
        return Status(204, None)
    leaving.resign(request.auth)
    return Status(200, seat_state(request))


@router.post("/rooms/{int:id}/stand-in", auth=SeatAuth(), response=RoomStateOut)
def hand_over_seat(request: SeatRequest, id: int) -> dict[str, Any]:
    """Have a bot play for the person in turn, once `may_hand_over_in` is 0."""
    leaving.hand_over(request.auth)
    return seat_state(request)


@router.delete("/rooms/{int:id}/stand-in", auth=SeatAuth(), response=RoomStateOut)
def take_seat_back(request: SeatRequest, id: int) -> dict[str, Any]:
    """Take your seat back from the bot that is playing for you."""
    leaving.come_back(request.auth)
    return seat_state(request)


@router.get("/rooms/{int:id}/record", auth=SeatAuth())
def get_room_record(request: SeatRequest, id: int) -> HttpResponse:
    """Download the record of the hands that are over."""
    text, kind = playing.record_text(request.auth.room), "text/plain; charset=utf-8"
    return HttpResponse(text, content_type=kind, headers={"Cache-Control": "no-store"})


@router.post("/rooms/{int:id}/rematch", auth=SeatAuth(), response=OwnSeatOut)
def open_rematch(request: SeatRequest, id: int) -> dict[str, Any]:
    """Take the same seat in a new room. Everyone who asks comes to the same one."""
    return own_seat(request, guests.ask_for_rematch(request.auth, request.META["REMOTE_ADDR"]))


@router.post("/rooms/{int:id}/review", auth=SeatAuth(), response={202: RoomReviewOut})
def ask_for_room_review(request: SeatRequest, id: int) -> Status[dict[str, Any]]:
    """Ask for a review of a finished room."""
    reviews.ask(request.auth, request.META["REMOTE_ADDR"])
    return Status(202, get_room_review(request, id))


@router.get("/rooms/{int:id}/review", auth=SeatAuth(), response=RoomReviewOut)
def get_room_review(request: SeatRequest, id: int) -> dict[str, Any]:
    """Read what each decision cost."""
    room = request.auth.room
    status = "done" if room.decisions is not None else "waiting" if room.wants_review else "none"
    return {"status": status, "loss_per_decision": room.losses, "decisions": room.decisions or []}


def _listed(request: HttpRequest, seat: RoomSeat) -> dict[str, Any]:
    return own_seat(request, seat) | own_rooms.of(seat).as_dict()


def account_if_any(request: HttpRequest) -> User | None:
    """Return the account whose token was sent, on a route that needs none."""
    user = TokenAuth()(request) if "Authorization" in request.headers else None
    return user if isinstance(user, User) else None


def seat_state(request: SeatRequest) -> dict[str, Any]:
    seat = request.auth
    following = opening.next_seat(seat.room, seat.number)
    return playing.state(seat) | {"rematch": following and own_seat(request, following)}


def _room(request: HttpRequest, room: Room) -> dict[str, Any]:
    return {"id": room.pk, "seats": [seat_out(request, seat) for seat in room.seated]}


def seat_out(request: HttpRequest, seat: RoomSeat) -> dict[str, Any]:
    url = addresses.public(request, seat.get_absolute_url()) if seat.token else None
    who = {"seat": seat.number, "name": names.of(seat.room)[seat.number], "bot": seat.bot or None}
    return who | {"token": seat.token, "url": url}


def own_seat(request: HttpRequest, seat: RoomSeat) -> dict[str, Any]:
    room = seat.room
    return seat_out(request, seat) | {"id": room.pk, "game": room.game, "status": room.status}
